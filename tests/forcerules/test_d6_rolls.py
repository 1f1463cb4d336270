import pytest

from forcerules.cast import Role
from forcerules.d6.codes import Code
from forcerules.d6.records import Purpose
from forcerules.d6.rolls import open_roll
from forcerules.draft import TABLE
from forcerules.refusal import Refusal


def test_the_gm_switches_a_wild_one_and_back(d6):
    ana = d6.add("Ana", {"skills:blaster": Code(3, 2)})
    d6.act("roll", ana, trait="blaster", dice=[5, 3, 1])
    d6.act("spend_character_point", ana, dice=[6, 1])
    d6.act("switch_wild_one", ana)
    assert (d6[ana].roll.total, d6[ana].roll.complication) == (3 + 2 + 7, False)
    d6.act("switch_wild_one", ana)
    assert (d6[ana].roll.total, d6[ana].roll.complication) == (9 + 2 + 7, True)


def test_a_one_after_a_six_is_no_wild_one(d6):
    ana = d6.add("Ana")
    d6.act("roll", ana, trait="search", dice=[1, 6, 1])
    with pytest.raises(Refusal, match="didn’t show a 1"):
        d6.act("switch_wild_one", ana)


def test_the_gm_changes_one_rolls_difficulty(d6):
    ana = d6.add("Ana")
    d6.act("roll", ana, trait="search", difficulty=10, dice=[4, 5])
    assert d6[ana].roll.success is False
    d6.act("set_difficulty", ana, difficulty=9)
    assert d6[ana].roll.success is True


def test_reopening_keeps_the_cap(d6):
    ana = d6.add("Ana")
    d6.act("roll", ana, trait="search", dice=[2, 2])
    d6.act("spend_character_point", ana, dice=[1])
    d6.act("next_round")
    d6.act("reopen", ana)
    d6.act("spend_character_point", ana, dice=[3])
    assert d6[ana].roll.total == 8
    with pytest.raises(Refusal, match="at most 2"):
        d6.act("spend_character_point", ana)


@pytest.mark.parametrize(("role", "stays_open"), [(Role.HIDDEN, True), (Role.NPC, False)])
def test_a_secret_roll_closes_nothing(d6, role, stays_open):
    ana, spy = d6.add("Ana"), d6.add("Spy", role=role)
    d6.act("roll", ana, trait="search")
    d6.act("roll", spy, trait="sneak")
    assert bool(open_roll(d6[ana])) is stays_open


@pytest.mark.parametrize(
    ("trait", "purpose", "cap"),
    [
        ("starfighter piloting", Purpose.DEFENCE, 5),
        ("starfighter piloting", Purpose.ACTION, 2),
        ("melee parry", Purpose.ACTION, 5),
        ("blaster", Purpose.DEFENCE, 2),
        ("stamina", Purpose.RESIST, 2),
        ("blaster: unlearned", Purpose.ACTION, 2),
    ],
)
def test_caps(d6, trait, purpose, cap):
    ana = d6.add("Ana")
    d6.act("roll", ana, trait=trait, purpose=purpose)
    assert d6[ana].roll.cap == cap


def test_resisting_takes_no_action_penalty(d6):
    ana = d6.add("Ana")
    d6.act("roll", ana, trait="strength", purpose=Purpose.RESIST, actions=3)
    assert d6[ana].roll.code == Code(2)


def test_spending_at_the_table_has_no_cap_but_keeps_the_force_away(d6):
    ana = d6.add("Ana", character_points=9)
    d6.act("spend_at_table", ana, points=7)
    with pytest.raises(Refusal, match="has 2 Character Points"):
        d6.act("spend_at_table", ana, points=3)
    with pytest.raises(Refusal, match="spent a Character Point"):
        d6.act("spend_force_point", ana)
    d6.act("next_round")
    d6.act("spend_force_point", ana)
    with pytest.raises(Refusal, match="in a round with a Force Point"):
        d6.act("spend_at_table", ana)


def test_ending_ones_own_round_moves_nobody_else(d6):
    ana, bex = d6.add("Ana"), d6.add("Bex")
    for who in (ana, bex):
        d6.act("spend_force_point", who)
        d6.act("offer_favor", who)
    d6.act("end_own_round", ana)
    assert (d6[ana].force_point_in_force, len(d6[ana].favors)) == (False, 0)
    assert (d6[bex].force_point_in_force, len(d6[bex].favors)) == (True, 1)
    assert d6[TABLE].round == 1


def test_a_sessions_end_ends_the_round_and_not_the_adventure(d6):
    ana = d6.add("Ana")
    d6.act("spend_force_point", ana)
    d6.act("end_session")
    d6.act("start_session")
    assert not d6[ana].force_point_in_force
    assert (len(d6[ana].spends), d6[TABLE].adventure, d6[TABLE].session) == (1, 1, 2)
