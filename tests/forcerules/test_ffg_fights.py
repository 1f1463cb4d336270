"""B7 and B8: harm, adversaries and initiative."""

import pytest

from forcerules.cast import Role
from forcerules.draft import TABLE
from forcerules.ffg import turns
from forcerules.ffg.lists import Armor, Critical, Tie, Weapon
from forcerules.ffg.records import Kind
from forcerules.refusal import Refusal

KNIFE = Weapon.parse("Knife, melee, +1, Pierce 2")


def answer(ffg, action, who, prompts, **choices):
    return ffg.act(action, who, prompt=next(iter(getattr(ffg[who], prompts))).id, **choices)


def fight(ffg, faces):
    ffg.act("start_encounter", among=list(faces), by_hand=True)
    for who, shown in faces.items():
        answer(ffg, "check", who, "calls", dice=shown.split())


def acting(ffg):
    return turns.current(ffg[TABLE]).taken_by


@pytest.mark.parametrize(
    "item", [KNIFE, Armor("Vest", 2, 1), Critical(57, "a rib"), Tie("Debt 2", 10)], ids=str
)
def test_a_listed_item_reads_back_as_it_is_written(item):
    assert item.parse(str(item)) == item
    with pytest.raises(Refusal):
        item.parse(", nonsense")


@pytest.mark.parametrize(("damage", "pierce", "wounds"), [(7, 0, 4), (2, 0, 0), (7, 2, 6), (7, 10, 7)])
def test_soak_comes_off_each_hit(ffg, damage, pierce, wounds):
    ana = ffg.add("Ana", armor=(Armor("Vest", 1),))
    ffg.act("take_damage", ana, damage=damage, pierce=pierce)
    assert ffg[ana].wounds == wounds


def test_a_hit_lands_and_is_undone_with_its_roll(ffg):
    thug, ana = ffg.add("Thug", role=Role.NPC, weapons=(KNIFE,)), ffg.add("Ana", melee_defence=1)
    attack = ffg.act("check", thug, weapon="Knife", target=ana, dice=["SS", "S", "F"])
    answer(ffg, "apply_hit", thug, "hits", target=ana, anyone=True)
    assert ffg[ana].wounds == 2 + 1 + 2
    ffg.undo(attack)
    assert ffg[ana].wounds == 0


def test_a_player_cannot_hit_a_friend_or_a_hidden_npc(ffg):
    ana = ffg.add("Ana", weapons=(KNIFE,))
    ffg.act("check", ana, weapon="Knife", dice=["S", "S"])
    for target in (ffg.add("Bo"), ffg.add("Spy", role=Role.HIDDEN), "nobody"):
        with pytest.raises(Refusal, match="Pick a target"):
            answer(ffg, "apply_hit", ana, "hits", target=target)


def test_medicine_heals_by_its_symbols(ffg):
    ana, bo = ffg.add("Ana"), ffg.add("Bo", wounds=5, strain=3)
    ffg.act("check", ana, skill="Medicine", dice=["SS", "SA"])
    answer(ffg, "apply_hit", ana, "hits", target=bo)
    assert (ffg[bo].wounds, ffg[bo].strain) == (2, 2)


@pytest.mark.parametrize(("wounds", "standing"), [(5, 3), (6, 2), (10, 2), (11, 1), (15, 1), (16, 0)])
def test_a_minion_falls_when_a_threshold_is_exceeded(ffg, wounds, standing):
    group = ffg.add(
        "Group", {"skills:Melee": 1}, Role.NPC, adversary=Kind.MINION, group_size=3, wound_threshold=5
    )
    ffg.act("suffer", group, wounds=wounds)
    assert (ffg[group].standing, ffg[group].rank_in("Melee")) == (standing, max(0, standing - 1))


@pytest.mark.parametrize(("kind", "harm"), [(Kind.MINION, (3, 0)), (Kind.RIVAL, (3, 0)), (None, (0, 3))])
def test_only_a_nemesis_has_strain_and_that_is_the_default(ffg, kind, harm):
    foe = ffg.add("Foe", role=Role.NPC, adversary=kind)
    ffg.act("suffer", foe, strain=3)
    assert (ffg[foe].wounds, ffg[foe].strain) == harm


def test_minions_take_no_strain_by_choice(ffg):
    group = ffg.add("Acolytes", role=Role.NPC, adversary=Kind.MINION)
    ffg.act("roll_force", group)
    with pytest.raises(Refusal, match="by choice"):
        ffg.act("draw", group, strain=True)


def test_passing_the_threshold_brings_a_critical_injury(ffg):
    ana = ffg.add("Ana", criticals=(Critical(12),))
    ffg.act("suffer", ana, wounds=12)
    assert not ffg[ana].injuries
    ffg.act("suffer", ana, wounds=1)
    assert len(ffg[ana].injuries) == 1
    ffg.act("roll_critical", ana, dice=[4, 7])
    ffg.act("describe_critical", ana, number=1, text="a rib")
    ffg.act("heal_critical", ana, number=0)
    assert (ffg[ana].criticals, len(ffg[ana].injuries)) == ((Critical(57, "a rib"),), 0)


def test_slots_go_by_successes_then_advantages_then_side(ffg):
    ana, bo = ffg.add("Ana"), ffg.add("Bo")
    tied, keen = ffg.add("Tied", role=Role.NPC), ffg.add("Keen", role=Role.NPC)
    fight(ffg, {tied: "S -", ana: "S -", keen: "S A", bo: "SS -"})
    assert [slot.rolled_by for slot in ffg[TABLE].slots] == [bo, keen, ana, tied]


def test_any_member_takes_a_slot_once_a_round_and_despair_fires(ffg):
    ana, bo, foe = ffg.add("Ana"), ffg.add("Bo", gifts=4), ffg.add("Foe", role=Role.NPC)
    fight(ffg, {ana: "SS S", foe: "S -", bo: "- -"})
    with pytest.raises(Refusal, match="for a player character"):
        ffg.act("take_turn", foe)
    ffg.act("take_turn", bo)
    assert ffg[TABLE].light == 1
    ffg.act("end_turn", bo)
    assert acting(ffg) == foe
    ffg.act("next_slot")
    assert acting(ffg) == ana
    ffg.act("end_turn", ana)
    assert (ffg[TABLE].round, acting(ffg), ffg[TABLE].light) == (2, "", 1)


def test_hiding_an_npc_takes_its_slot_away(ffg):
    ana, foe = ffg.add("Ana"), ffg.add("Foe", role=Role.NPC)
    fight(ffg, {foe: "SS S", ana: "- -"})
    ffg.act("take_turn", foe)
    ffg.act("hide", foe)
    assert [(slot.rolled_by, slot.taken_by) for slot in ffg[TABLE].slots] == [(ana, "")]


def test_recovery_after_an_encounter(ffg):
    ana = ffg.add("Ana", strain=5)
    fight(ffg, {ana: "- -"})
    ffg.act("end_encounter")
    answer(ffg, "check", ana, "calls", dice=["SS", "S"])
    assert (ffg[ana].strain, ffg[TABLE].slots) == (2, ())
