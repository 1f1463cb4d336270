"""Exact odds for D6."""

from fractions import Fraction
from functools import lru_cache
from math import comb, prod

from forcerules.d6.codes import Code
from forcerules.d6.table import WildOne


def chance_to_fall(dark_side_points: int) -> Fraction:
    """The chance that one die is less than the new total."""
    return Fraction(min(max(dark_side_points - 1, 0), 6), 6)


def chance_fallen_by(dark_side_points: int) -> Fraction:
    """The chance of having fallen at any of the points from the first to this one."""
    return 1 - prod((1 - chance_to_fall(n) for n in range(1, dark_side_points + 1)), start=Fraction(1))


def mean_of_character_point() -> Fraction:
    """An exploding die's mean m solves m = 7/2 + m/6."""
    return Fraction(7, 2) / (1 - Fraction(1, 6))


@lru_cache(maxsize=4096)
def chance(code: Code, difficulty: int, wild_one: WildOne = WildOne.COMPLICATION) -> Fraction:
    """The chance that a roll reaches the difficulty, summed over what the wild die shows."""
    plain, needed = code.dice - 1, difficulty - code.pips
    total, sixes = Fraction(0), 0
    while True:
        for face in range(1, 6):
            if (sixes, face) == (0, 1) and wild_one is WildOne.DROP_HIGHEST:
                ways = _ways_without_highest(plain, needed)
            else:
                ways = _ways(plain, 6, needed - 6 * sixes - face)
            total += Fraction(ways, 6 ** (plain + sixes + 1))
        sixes += 1
        if 6 * sixes + plain >= needed:
            # This many sixes succeed whatever else shows, which ends the infinite sum.
            return total + Fraction(1, 6**sixes)


def _ways(dice: int, sides: int, needed: int) -> int:
    """How many throws of so many dice sum to at least `needed`, by inclusion and exclusion."""
    most = needed - 1
    if most < dice:
        return int(sides**dice)
    if most >= dice * sides:
        return 0
    terms = range((most - dice) // sides + 1)
    return int(sides**dice - sum((-1) ** k * comb(dice, k) * comb(most - k * sides, dice) for k in terms))


def _ways_without_highest(dice: int, needed: int) -> int:
    """The throws whose highest die is `top` are those of `top`-sided dice less those of one side fewer."""
    if dice == 0:
        return int(needed <= 0)
    return sum(_ways(dice, top, needed + top) - _ways(dice, top - 1, needed + top) for top in range(1, 7))
