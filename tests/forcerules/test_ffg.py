import pytest

from forcerules.cast import Role
from forcerules.draft import TABLE
from forcerules.ffg.records import Alignment, Effect, Stage
from forcerules.refusal import Refusal
from tests.books import told


def disturb(ffg, who, dice, then=(), **choices):
    ffg.act("roll_disturbance", who, dice=dice)
    [rolled] = ffg[who].disturbances
    return ffg.act("apply_disturbance", who, prompt=rolled.id, dice=then, **choices)


def pool(ffg):
    return ffg[TABLE].light, ffg[TABLE].dark


def test_a_row_replaced_by_another_effect(ffg):
    ana = ffg.add("Ana")
    ffg.set(TABLE, {"row_effects:odd": Effect.POWER_TAX})
    disturb(ffg, ana, [1, 2])
    assert ffg[ana].strain == 1


def test_a_row_replaced_by_a_text_has_no_effect_but_its_conflict(ffg):
    ana = ffg.add("Ana")
    ffg.set(TABLE, {"row_effects:even": Effect.TEXT, "row_texts:even": "The lamps go out."})
    assert "The lamps go out." in told(disturb(ffg, ana, [1, 3], reveal=True))
    assert (ffg[ana].strain, ffg[TABLE].conflict) == (0, 2)


@pytest.mark.parametrize("dice", [[3, 3], [1, 5]])
def test_a_table_of_ones_own_goes_by_the_total(ffg, dice):
    ffg.set(TABLE, {"own_table": True, "row_effects:6": Effect.OVERLOAD})
    disturb(ffg, ffg.add("Ana"), dice)
    assert pool(ffg) == (0, 4)


def test_the_gms_own_overload_feeds_a_use_and_leaves_its_draw(ffg):
    ana = ffg.add("Ana")
    ffg.act("roll_force", ana, dice=["D"])
    disturb(ffg, ana, [2, 2])
    assert (ffg[ana].use.dark, ffg[ana].use.stage, ffg[ana].strain) == (3, Stage.ROLLED, 2)


def test_a_bystander_who_passes_out_loses_their_power(ffg):
    ana, bex = ffg.add("Ana"), ffg.add("Bex", strain=12)
    ffg.act("roll_force", bex)
    disturb(ffg, ana, [2, 4], near=[bex])
    assert ffg[bex].use is None


@pytest.mark.parametrize(("gifts", "die", "after"), [(5, 1, (6, 0)), (5, 2, (0, 7)), (6, 1, (0, 7))])
def test_the_last_gifts(ffg, gifts, die, after):
    ana = ffg.add("Ana", gifts=gifts, strain=7)
    disturb(ffg, ana, [1, 1], then=[die])
    [rolled] = ffg[ana].gift_rolls
    ffg.act("accept_gift", ana, prompt=rolled.id)
    assert (ffg[ana].gifts, ffg[ana].strain) == after


def test_a_late_die_joins_the_pool_untouched_by_conflict(ffg):
    ana = ffg.add("Ana")
    ffg.act("add_conflict", ana, amount=3)
    ffg.act("roll_destiny", ana, dice=["LL"])
    assert (pool(ffg), ffg[TABLE].conflict) == ((4, 2), 3)
    with pytest.raises(Refusal, match="rolled already"):
        ffg.act("roll_destiny", ana)


def test_npcs_roll_no_destiny(ffg):
    with pytest.raises(Refusal, match="NPCs roll no Destiny"):
        ffg.act("roll_destiny", ffg.add("Vex", role=Role.NPC))


def test_more_than_is_banked_is_not_spent(ffg):
    ffg.set(TABLE, conflict=2)
    ffg.act("end_session")
    ffg.act("start_session")
    with pytest.raises(Refusal, match="Only 2"):
        ffg.act("open_pool", spend=3)


def test_a_sessions_end_closes_a_use_and_keeps_committed_dice(ffg):
    ana = ffg.add("Ana", bought_rating=2)
    ffg.act("commit_die", ana)
    ffg.act("roll_force", ana, dice=["L"])
    ffg.act("end_session")
    ffg.act("start_session")
    assert (ffg[ana].use, ffg[ana].committed) == (None, 1)
    ffg.act("release_die", ana)
    assert ffg[ana].force_dice == 2


def test_the_neutral_point_goes_by_the_first_one_colour_use(ffg):
    ffg.set(TABLE, multiply_by_rating=True)
    ana = ffg.add("Ana", chosen_alignment=Alignment.NEUTRAL)
    for rating in (2, 3):
        ffg.set(ana, bought_rating=rating)
        ffg.act("roll_force", ana, dice=["D"] * rating)
        ffg.act("spend", ana, dark=1)
    ffg.act("end_session")
    assert ffg[TABLE].conflict == 2


@pytest.mark.parametrize(("npc_conflict", "banked"), [(False, 0), (True, 2)])
def test_npc_conflict(ffg, npc_conflict, banked):
    ffg.set(TABLE, npc_conflict=npc_conflict, multiply_by_rating=True)
    disturb(ffg, ffg.add("Vex", role=Role.NPC, bought_rating=0), [1, 2])
    assert ffg[TABLE].conflict == banked
