from zlib import crc32

from campaigns.actions.action import Action, By
from campaigns.actions.fields import PROMPT, ForEach, Ticked, choice, flag, number, text
from characters.forms.fields import ParsedField, code_field
from characters.sizes import LONGEST_TERM
from forcerules.d6 import (
    advancement,
    adventure,
    atonement,
    called_rolls,
    calling,
    character_points,
    clock,
    corrections,
    dark_side,
    deeds,
    encounters,
    favors,
    force_points,
    free_rolls,
    hits,
    redemption,
    rolls,
    toll,
    verdicts,
    wounds,
)
from forcerules.d6.codes import Damage
from forcerules.d6.difficulty import HIGHEST
from forcerules.d6.records import Injury, Purpose, Side, Verdict
from forcerules.d6.skills import skill_name
from forcerules.d6.table import Character, Table


def _risk(character: Character) -> object:
    return character.dark_side_points, character.fallen


def _call_terms(character: Character) -> object:
    return _risk(character), [calling.difficulty_of(character, harm).number for harm in (True, False)]


def _roll_in_view(character: Character) -> object:
    return character.roll and character.roll.id


def _round(table: Table) -> object:
    return table.rounds_ended


def _turn(table: Table) -> object:
    turns = encounters.turns_now(table)
    return table.rounds_ended, turns and turns.acting


def _wound(character: Character) -> object:
    return character.wound


def _codes(character: Character) -> object:
    """What the cost of improving a trait rests on."""
    return crc32(
        str(
            [dict(each) for each in (character.attributes, character.skills, character.force_skills)]
        ).encode()
    )


def _standing(table: Table) -> object:
    """What the preview of an adventure's end rests on."""
    return table.adventure, [
        (each.force_points, each.fallen, each.tainted, list(map(verdicts.return_for, each.spends.values())))
        for each in table.characters
        if not each.npc
    ]


TRAIT = {"trait": ParsedField(skill_name, LONGEST_TERM, label="Trait")}
DIFFICULTY = {"difficulty": number("Difficulty", 1, HIGHEST)}
MANNER = {
    "actions": number("Actions this round", 1, 20),
    "purpose": choice("Purpose", Purpose, required=False),
}
PHYSICAL = {"physical": flag("Physical, not energy")}
CODE = {"code": code_field(label="Dice")}
CALL = TRAIT | {"harm": flag("Meant to harm")}
VERDICT = {
    "spend": text("Force Point", required=True, longest=12),
    "verdict": choice("Verdict", Verdict),
    "dramatic": flag("At a dramatic moment"),
}

ACTIONS = {
    # Rolls
    "roll": Action(
        rolls.roll, By.OWNER, TRAIT | DIFFICULTY | MANNER | PHYSICAL, {"secret": flag("In secret")}
    ),
    "roll_damage": Action(
        rolls.roll_damage,
        By.OWNER,
        {"damage": ParsedField(Damage.parse, label="Damage", required=False), "weapon": text("Weapon")},
    ),
    "free_roll": Action(free_rolls.roll, By.OWNER, CODE | DIFFICULTY),
    "gm_roll": Action(
        free_rolls.roll_for_gm,
        By.GM,
        CODE | DIFFICULTY | {"about": text("What for? (optional)"), "secret": flag("In secret")},
    ),
    "call_for_roll": Action(
        called_rolls.call_for,
        By.GM,
        TRAIT | DIFFICULTY | {"heroes": Ticked(), "secret": flag("Keep the difficulty secret")},
    ),
    "answer_call": Action(called_rolls.answer, By.OWNER, PROMPT | MANNER),
    "skip_call": Action(called_rolls.skip, By.OWNER, PROMPT),
    "done": Action(rolls.done, By.OWNER, price=_roll_in_view),
    "reopen": Action(rolls.reopen, By.GM, price=_roll_in_view),
    "switch_wild_one": Action(corrections.switch_wild_one, By.GM, price=_roll_in_view),
    "set_difficulty": Action(
        corrections.set_difficulty,
        By.GM,
        {"difficulty": number("Difficulty", 1, HIGHEST, required=True)},
        price=_roll_in_view,
    ),
    # Points
    "spend_character_point": Action(character_points.spend_on_roll, By.OWNER, price=_roll_in_view),
    "spend_at_table": Action(character_points.spend_at_table, By.OWNER, {"points": number("Points", 1, 99)}),
    "spend_force_point": Action(force_points.spend, By.OWNER, {"deed": text("What for? (optional)")}),
    "grant_force_point": Action(force_points.grant, By.GM),
    "judge": Action(verdicts.judge, By.GM, VERDICT | {"aloud": flag("I warned them aloud")}),
    "rejudge": Action(verdicts.rejudge, By.GM, VERDICT | {"reason": text("Reason", required=True)}),
    # Advancement
    "improve": Action(
        advancement.improve,
        By.OWNER,
        TRAIT | {"teacher": flag("With a teacher"), "attribute": text("Attribute", longest=12)},
        {"out_of_turn": flag("Waive the wait for an adventure’s end")},
        price=_codes,
    ),
    "approve_advance": Action(advancement.approve, By.GM, PROMPT),
    "decline_advance": Action(advancement.decline, By.OWNER, PROMPT),
    "learn_power": Action(
        advancement.learn_power,
        By.OWNER,
        {"power": text("A new Force power", required=True, longest=LONGEST_TERM)},
    ),
    "become_sensitive": Action(advancement.become_sensitive, By.OWNER),
    # Harm
    "hit": Action(
        hits.hit,
        By.OWNER,
        {"target": text("Target", required=True, longest=12)},
        {"by_gm": flag(), "shown": flag("Tell the table the total")},
        price=_roll_in_view,
    ),
    "deal_damage": Action(
        hits.deal,
        By.GM,
        {"damage": number("Damage", 0, HIGHEST, required=True), "secret": flag("Keep it secret")} | PHYSICAL,
    ),
    "resist": Action(hits.resist, By.OWNER, PROMPT),
    "take_hit": Action(hits.take, By.OWNER, PROMPT),
    "waive_hit": Action(hits.waive, By.GM, PROMPT),
    "suffer": Action(wounds.suffer, By.OWNER, {"injury": choice("Injury", Injury)}, price=_wound),
    "heal": Action(wounds.heal, By.GM, price=_wound),
    "recover": Action(wounds.recover, By.GM),
    # Encounters
    "start_encounter": Action(encounters.start, By.GM, {"heroes": Ticked(), "foes": Ticked()}),
    "end_encounter": Action(encounters.end, By.GM),
    "join_encounter": Action(encounters.join, By.GM, {"side": choice("Side", Side)}),
    "leave_encounter": Action(encounters.leave, By.GM),
    "roll_initiative": Action(encounters.roll_initiative, By.GM),
    "swap_sides": Action(encounters.swap_sides, By.GM, price=_turn),
    "next_turn": Action(encounters.next_turn, By.GM, price=_turn),
    "end_turn": Action(encounters.end_turn, By.OWNER),
    # The dark side
    "warn": Action(
        deeds.warn, By.GM, {"deed": text("The deed (optional)"), "aloud": flag(), "backs_down": flag()}
    ),
    "answer_warning": Action(deeds.answer_warning, By.OWNER, PROMPT | {"backs_down": flag()}, price=_risk),
    "roll_for_fall": Action(dark_side.roll_for_fall, By.OWNER, PROMPT),
    "call": Action(calling.call, By.OWNER, CALL, DIFFICULTY, price=_call_terms),
    "call_and_roll": Action(calling.call_and_roll, By.OWNER, CALL, DIFFICULTY, price=_call_terms),
    "roll_call": Action(calling.roll_call, By.OWNER, PROMPT),
    "offer_favor": Action(favors.offer, By.GM, {"text": text("What the dark side whispers (optional)")}),
    "answer_favor": Action(favors.answer, By.OWNER, PROMPT | {"accepts": flag()}, price=_risk),
    "roll_toll": Action(toll.roll_toll, By.OWNER, PROMPT),
    "pay_toll": Action(
        toll.pay, By.OWNER, PROMPT | {"pay_with": text("Payment", required=True), "accepts_death": flag()}
    ),
    # The way back
    "start_atonement": Action(atonement.start, By.OWNER),
    "tempt": Action(atonement.tempt, By.GM, {"text": text("What the dark side whispers (optional)")}),
    "answer_temptation": Action(
        atonement.answer_temptation, By.OWNER, PROMPT | {"gives_in": flag()}, price=_risk
    ),
    "redeem": Action(redemption.redeem, By.GM),
    # Time
    "next_round": Action(clock.next_round, By.GM, price=_round),
    "end_own_round": Action(clock.end_own_round, By.OWNER),
    "end_session": Action(clock.end_session, By.GM, backs_up=True),
    "start_session": Action(clock.start_session, By.GM, bounds_undo=True),
    "end_adventure": Action(
        adventure.end,
        By.GM,
        {
            "awards": ForEach(number("Character Points", 0, 999)),
            "marks": ForEach(choice("Atonement", atonement.Mark, required=False)),
            "grants": Ticked(),
        },
        price=_standing,
        bounds_undo=True,
    ),
}
