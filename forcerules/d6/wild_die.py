"""W2: the wild die."""

from dataclasses import replace

from forcerules.d6.codes import Code
from forcerules.d6.records import Roll
from forcerules.dice import Dice, Die


def throw(code: Code, dice: Dice) -> tuple[Die, ...]:
    """The plain dice, then the wild die and its rerolls."""
    plain = tuple(Die(str(dice.d6())) for _ in range(code.dice - 1))
    return plain + exploding(dice, "wild")


def exploding(dice: Dice, kind: str) -> tuple[Die, ...]:
    """A 6 is added and rolled again, without limit."""
    faces = [dice.d6()]
    while faces[-1] == 6:
        faces.append(dice.d6())
    return tuple(Die(str(face), kind) for face in faces)


def with_wild_one(roll: Roll, *, dropped: bool) -> Roll:
    """The roll with its wild 1 and the highest other die of the pool dropped, or counted again."""
    wild = roll.code.dice - 1
    highest = max(range(wild), key=lambda place: roll.dice[place].face, default=wild)
    dice = (replace(die, dropped=dropped and place in (wild, highest)) for place, die in enumerate(roll.dice))
    return replace(roll, dice=tuple(dice))
