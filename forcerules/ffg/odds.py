"""Exact odds for checks, and for the Force house rules."""

from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import product

from forcerules.ffg import faces, force_die
from forcerules.ffg.disturbance_table import effect_of, row_for
from forcerules.ffg.gifts import SHADOW_IN_THE_FORCE, is_reprimand
from forcerules.ffg.pools import Pool
from forcerules.ffg.records import Effect
from forcerules.ffg.sessions import rolled_pool
from forcerules.ffg.table import Character, Table


def chance(pool: Pool) -> Fraction:
    """The chance of at least one net success, counted die by die."""
    ways = Counter({0: 1})
    for kind in pool.kinds:
        before, ways = ways, Counter()
        for step, sides in Counter(map(faces.net_successes, faces.FACES[kind])).items():
            for net, throws in before.items():
                ways[net + step] += throws * sides
    return Fraction(sum(throws for net, throws in ways.items() if net > 0), ways.total())


def disturbance_chances(table: Table) -> dict[Effect, Fraction]:
    rows = Counter(row_for(table, first, second) for first, second in product(range(1, 7), repeat=2))
    ways: Counter[Effect] = Counter()
    for row, throws in rows.items():
        ways[effect_of(table, row)] += throws
    return {effect: Fraction(ways[effect], 36) for effect in Effect if ways[effect]}


def chance_of_reprimand(character: Character) -> Fraction:
    return Fraction(sum(is_reprimand(character, die) for die in range(1, 7)), 6)


def chance_of_force_conflict(table: Table, spent: int) -> Fraction:
    """For the pool to come, if all who haven't rolled yet do. A Shadow in the Force never rolls Light."""
    to_roll = [each for each in table.party if not (table.gathering and each.destiny_dice)]
    showing = rolled_pool(table)[0] if table.gathering else 0
    dice = sum(each.gifts < SHADOW_IN_THE_FORCE for each in to_roll)
    return chance_of_light_at_most(dice, spent - showing) if spent else Fraction(0)


@cache
def chance_of_light_at_most(dice: int, light: int) -> Fraction:
    """The chance that so many Force dice show no more than so many light pips."""
    if light < 0 or dice == 0:
        return Fraction(light >= 0)
    rest = (chance_of_light_at_most(dice - 1, light - face.count("L")) for face in force_die.FACES)
    return sum(rest, Fraction(0)) / len(force_die.FACES)
