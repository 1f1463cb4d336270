"""F2: the Force die."""

from collections.abc import Iterable

from forcerules.dice import Dice, Die

FACES = ("D",) * 6 + ("DD",) + ("L",) * 2 + ("LL",) * 3


def throw(dice: Dice) -> Die:
    return Die(dice.roll(FACES), "force")


def pips(thrown: Iterable[Die]) -> tuple[int, int]:
    """The light and the dark pips showing."""
    faces = "".join(die.face for die in thrown if die.kind == "force" and not die.dropped)
    return faces.count("L"), faces.count("D")
