"""B9 and B10: Obligation, Duty and XP."""

import pytest

from forcerules.draft import TABLE
from forcerules.ffg.lists import Tie
from forcerules.ffg.records import Bond
from forcerules.refusal import Refusal
from tests.pages import address


def party(ffg, track):
    ffg.set(TABLE, uses_obligation=True, uses_duty=True)
    return ffg.add("A", {track: (Tie("Debt", 10),)}), ffg.add("B", {track: (Tie("Oath", 15),)})


@pytest.mark.parametrize(
    ("digits", "limits"),
    [
        ("01", [10, 11]),
        ("10", [10, 11]),
        ("11", [10, 8]),
        ("25", [11, 10]),
        ("26", [12, 12]),
        ("00", [12, 12]),
    ],
)
def test_obligation_lowers_strain_thresholds_for_one_session(ffg, digits, limits):
    heroes = party(ffg, "obligations")
    ffg.act("roll_tie", bond=Bond.OBLIGATION, dice=digits)
    assert [ffg[who].strain_limit for who in heroes] == limits
    ffg.act("end_session")
    ffg.act("start_session")
    assert {(ffg[who].strain_limit, ffg[who].strain_threshold) for who in heroes} == {(12, 12)}


def test_duty_raises_wound_thresholds_once_a_session(ffg):
    heroes = party(ffg, "duties")
    ffg.act("roll_tie", bond=Bond.DUTY, dice="22")
    assert [ffg[who].wound_limit for who in heroes] == [14, 16]
    with pytest.raises(Refusal, match="once a session"):
        ffg.act("roll_tie", bond=Bond.DUTY)


@pytest.mark.parametrize("bond", Bond)
def test_both_are_off_by_default(ffg, bond):
    with pytest.raises(Refusal):
        ffg.act("roll_tie", bond=bond)


def test_a_force_conflict_is_tied_to_what_was_rolled(ffg):
    party(ffg, "obligations")
    ffg.act("end_session")
    ffg.set(TABLE, conflict=1)
    ffg.act("start_session")
    ffg.act("open_pool")
    ffg.act("roll_tie", bond=Bond.OBLIGATION, dice="12")
    assert "B’s Oath</b> came up as Obligation" in ffg.laptop().get(address(ffg, "gm", "table")).text


def test_at_100_duty_the_contribution_rank_rises(ffg):
    a, b = party(ffg, "duties")
    ffg.set(a, duties=(Tie("Debt", 84),))
    assert ffg[TABLE].contribution_rank == 0
    ffg.set(a, duties=(Tie("Debt", 85),))
    assert (ffg[TABLE].contribution_rank, ffg[a].duties, ffg[b].duties) == (
        1,
        (Tie("Debt", 0),),
        (Tie("Oath", 0),),
    )


def test_obligation_over_100_blocks_spending(ffg):
    a, _ = party(ffg, "obligations")
    ffg.set(a, xp=50, obligations=(Tie("Debt", 85),))
    ffg.act("buy", a, what="a talent", cost=5)
    ffg.set(a, obligations=(Tie("Debt", 86),))
    with pytest.raises(Refusal, match="over 100"):
        ffg.act("buy_rank", a, skill="Cool")


def test_a_rank_costs_five_times_itself_and_five_more_outside_the_career(ffg):
    ana = ffg.add("Ana", {"skills:Cool": 2, "career:Cool": True, "skills:Charm": 2}, xp=40)
    ffg.act("buy_rank", ana, skill="Cool")
    assert ffg[ana].xp == 25
    ffg.act("buy_rank", ana, skill="Charm")
    assert (ffg[ana].xp, dict(ffg[ana].skills)) == (5, {"Charm": 3, "Cool": 3})
    with pytest.raises(Refusal, match="costs 10 XP"):
        ffg.act("buy_rank", ana, skill="Lore")


def test_a_mistyped_award_is_undone_and_both_entries_stay(ffg):
    ana = ffg.add("Ana", xp=5)
    ffg.undo(ffg.act("award_xp", amount=150))
    assert (ffg[ana].xp, ffg[ana].xp_earned) == (5, 0)
    log = ffg.phone(ana).get(address(ffg, "play", "log")).text
    assert (log.count("Ana earns 150 XP"), log.count("Undone: Ana earns 150 XP")) == (2, 1)


def test_what_is_bought_by_name_reaches_the_sheet(ffg):
    ana = ffg.add("Ana", xp=20)
    ffg.act("buy", ana, what="Grit", cost=5)
    ffg.act("buy", ana, what="Move", cost=10, power=True)
    with pytest.raises(Refusal, match="has move already"):
        ffg.act("buy", ana, what="move", cost=5, power=True)
    assert (ffg[ana].talents, ffg[ana].powers, ffg[ana].xp) == (("Grit",), ("Move",), 5)
