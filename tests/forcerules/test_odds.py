from fractions import Fraction

import icepool
import pytest

from forcerules.d6 import odds as d6_odds
from forcerules.d6.codes import Code
from forcerules.d6.table import WildOne
from forcerules.draft import TABLE
from forcerules.ffg import odds as ffg_odds
from forcerules.ffg.records import Effect
from forcerules.words import percent


def test_fallen_by_each_dark_side_point():
    chances = [d6_odds.chance_fallen_by(points) for points in range(1, 8)]
    assert chances == [
        0,
        Fraction(1, 6),
        Fraction(4, 9),
        Fraction(13, 18),
        Fraction(49, 54),
        Fraction(319, 324),
        1,
    ]


def test_mean_of_a_character_point():
    assert d6_odds.mean_of_character_point() == Fraction(21, 5)


@pytest.mark.parametrize(
    ("code", "difficulty", "wild_one", "chance"),
    [
        (Code(3), 10, WildOne.COMPLICATION, Fraction(827, 1296)),
        (Code(3), 15, WildOne.COMPLICATION, Fraction(221, 1296)),
        (Code(3), 20, WildOne.COMPLICATION, Fraction(301, 7776)),
        (Code(4, 2), 15, WildOne.COMPLICATION, Fraction(1757, 2592)),
        (Code(4, 2), 15, WildOne.DROP_HIGHEST, Fraction(1595, 2592)),
    ],
)
def test_known_chances_of_a_roll(code, difficulty, wild_one, chance):
    assert d6_odds.chance(code, difficulty, wild_one) == chance


@pytest.mark.parametrize("wild_one", WildOne)
@pytest.mark.parametrize("code", [Code(1), Code(1, 2), Code(2), Code(3, 1), Code(6, 4)], ids=str)
def test_chances_agree_with_icepool(code, wild_one):
    plain = code.dice - 1
    others = plain @ icepool.d6

    def total(wild):
        if wild > 1 or wild_one is WildOne.COMPLICATION:
            return others + wild
        return icepool.d6.lowest(plain, plain - 1) if plain > 1 else 0

    # Nine sixes pass every difficulty asked about, so stopping there loses nothing.
    totals = icepool.d6.explode(depth=9).map(total) + code.pips
    for difficulty in range(1, 51):
        assert d6_odds.chance(code, difficulty, wild_one) == totals.probability(">=", difficulty)


def test_the_usual_disturbance_table(ffg):
    assert ffg_odds.disturbance_chances(ffg[TABLE]) == {
        Effect.NOTHING: Fraction(1, 2),
        Effect.POWER_TAX: Fraction(1, 3),
        Effect.GIFT: Fraction(1, 18),
        Effect.OVERLOAD: Fraction(1, 18),
        Effect.TEMPEST: Fraction(1, 18),
    }


def test_a_table_of_ones_own(ffg):
    ffg.set(TABLE, {"own_table": True, "row_effects:7": Effect.TEMPEST})
    assert ffg_odds.disturbance_chances(ffg[TABLE]) == {
        Effect.NOTHING: Fraction(5, 6),
        Effect.TEMPEST: Fraction(1, 6),
    }


def test_force_conflict_with_four_players(ffg):
    for name in ("Ana", "Bex", "Cade", "Dara"):
        ffg.add(name)
    chances = [ffg_odds.chance_of_force_conflict(ffg[TABLE], spent) for spent in range(5)]
    assert chances == [
        0,
        Fraction(1715, 6912),
        Fraction(3479, 6912),
        Fraction(14189, 20736),
        Fraction(5953, 6912),
    ]


def test_force_conflict_counts_dice_on_the_table_and_shadows(ffg):
    ana, _, _ = ffg.add("Ana"), ffg.add("Bex"), ffg.add("Cade", gifts=3)
    ffg.act("end_session")
    ffg.act("start_session")
    ffg.act("roll_destiny", ana, dice=["LL"])
    chances = [ffg_odds.chance_of_force_conflict(ffg[TABLE], spent) for spent in range(1, 5)]
    assert chances == [0, Fraction(7, 12), Fraction(3, 4), 1]


@pytest.mark.parametrize("gifts", range(7))
def test_each_gift_makes_a_reprimand_likelier(ffg, gifts):
    assert ffg_odds.chance_of_reprimand(ffg[ffg.add("Ana", gifts=gifts)]) == Fraction(gifts, 6)


def test_a_risk_is_never_rounded_away():
    shown = [
        percent(chance)
        for chance in (Fraction(0), Fraction(1, 1000), Fraction(1, 6), Fraction(999, 1000), Fraction(1))
    ]
    assert shown == ["0%", "<1%", "17%", ">99%", "100%"]
