"""Percentile dice: two ten-sided dice, the tens first."""

from forcerules.dice import Dice, Die

DIGITS = tuple("0123456789")


def throw(dice: Dice) -> tuple[int, tuple[Die, Die]]:
    tens, ones = dice.roll(DIGITS), dice.roll(DIGITS)
    return int(tens + ones) or 100, (Die(tens, "ten"), Die(ones, "ten"))
