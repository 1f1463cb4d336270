from django import forms

from campaigns.actions.action import Action, By
from campaigns.actions.fields import PROMPT, Ticked, choice, flag, number, text
from characters.sizes import LONGEST_TERM
from forcerules.ffg import (
    advancement,
    calls,
    checks,
    clock,
    conflict,
    criticals,
    destiny,
    disturbance,
    encounters,
    free_rolls,
    gifts,
    harm,
    hits,
    powers,
    sessions,
    ties,
    turns,
)
from forcerules.ffg.faces import FACES
from forcerules.ffg.records import Bond, Side
from forcerules.ffg.table import Character, Table


def _draw_terms(character: Character) -> object:
    """The strain that a draw costs, and whether the character could bear it."""
    use, table = character.use, character.table
    bearable = [powers.can_bear(character, powers.strain_price(character, flip)) for flip in (False, True)]
    return use and use.id, table.light > 0, table.dark, bearable


def _spend_terms(character: Character) -> object:
    use = character.use
    return use and (use.id, use.light, use.dark), character.alignment.value


def _disturbance_due(character: Character) -> object:
    """Or a second GM's tap, a moment late, would roll a Disturbance that nobody caused."""
    use = disturbance.due(character)
    return use and use.id


def _pool_and_bank(table: Table) -> object:
    return sessions.rolled_pool(table), table.conflict


def _open_slot(table: Table) -> object:
    """Or two taps at once would pass two slots."""
    return table.round, [(slot.done, slot.taken_by) for slot in table.slots if slot.done or slot.taken_by]


def _injuries_held(character: Character) -> object:
    return [each.roll for each in character.criticals], len(character.injuries)


def _ranks(character: Character) -> object:
    return sum(character.skills.values()), sum(character.career.values())


MOST_OF_A_KIND = 30
LONGEST_INJURY = 70


def _dice(**labels: str) -> dict[str, forms.Field]:
    return {name: number(label, 0, MOST_OF_A_KIND) for name, label in labels.items()}


SKILL = {"skill": text("Skill", required=True, longest=LONGEST_TERM)}
TARGET = {"target": text("Target", longest=12)}
SECRET = {"secret": flag("In secret")}
OPPOSITION = _dice(
    difficulty="Difficulty", boost="Boost", setback="Setback", difficulty_upgrades="Upgrade difficulty"
)
CHECK = {
    "skill": text("Skill", longest=LONGEST_TERM),
    "weapon": text("Weapon", longest=LONGEST_TERM),
    "prompt": text("Prompt", longest=12),
    **TARGET,
    **OPPOSITION,
    **_dice(
        upgrades="Upgrade ability",
        downgrades="Downgrade ability",
        difficulty_downgrades="Downgrade difficulty",
    ),
    "destiny": flag(),
    "force": flag(),
}
FREE_DICE = _dice(**{kind: kind.title() for kind in (*FACES, "force")}) | {"percentile": flag("d100")}
INJURY = {"number": number("Injury", 0, 999, required=True)}
HARM = {"wounds": number("Wounds", 0, 999), "strain": number("Strain", 0, 999)}

ACTIONS = {
    # Checks
    "check": Action(checks.roll, By.OWNER, CHECK, gm_fields=SECRET | {"dark_destiny": flag()}),
    "call_check": Action(
        calls.call, By.GM, SKILL | OPPOSITION | SECRET | {"among": Ticked(), "dark_destiny": flag()}
    ),
    "decline_call": Action(calls.decline, By.OWNER, PROMPT),
    "settle_outcome": Action(checks.settle_outcome, By.GM, PROMPT | {"reveal": flag()}),
    "free_roll": Action(free_rolls.roll, By.OWNER, FREE_DICE, gm_fields=SECRET),
    "gm_roll": Action(free_rolls.roll_as_gm, By.GM, FREE_DICE | SECRET),
    # Encounters
    "start_encounter": Action(
        encounters.start, By.GM, {"among": Ticked(), "ready": flag(), "by_hand": flag()}
    ),
    "roll_initiative": Action(encounters.roll_for_the_rest, By.GM),
    "take_turn": Action(turns.take, By.OWNER),
    "end_turn": Action(turns.end, By.OWNER, price=lambda character: character.table.round),
    "next_slot": Action(turns.skip, By.GM, price=_open_slot),
    "leave_encounter": Action(encounters.leave, By.GM),
    "end_encounter": Action(encounters.end, By.GM),
    # Powers
    "roll_force": Action(powers.roll, By.OWNER, {"power": text("Power", longest=LONGEST_TERM)}),
    "draw": Action(powers.draw, By.OWNER, {"flip": flag(), "strain": flag()}, price=_draw_terms),
    "spend": Action(
        powers.spend,
        By.OWNER,
        {
            "light": number("Light points", 0, 999),
            "dark": number("Dark points", 0, 999),
            "power_conflict": number("The power’s own Conflict", 0, 99),
        },
        price=_spend_terms,
    ),
    "commit_die": Action(powers.commit_die, By.OWNER),
    "release_die": Action(powers.release_die, By.OWNER),
    # Disturbances and Gifts
    "roll_disturbance": Action(disturbance.roll, By.GM, price=_disturbance_due),
    "apply_disturbance": Action(disturbance.apply, By.GM, PROMPT | {"near": Ticked(), "reveal": flag()}),
    "accept_gift": Action(gifts.accept, By.OWNER, PROMPT),
    "reroll_gift": Action(gifts.reroll, By.OWNER, PROMPT),
    # Destiny and Conflict
    "spend_destiny": Action(destiny.spend, By.OWNER),
    "flip_destiny": Action(destiny.spend_as_gm, By.GM, {"side": choice("Side", Side)}),
    "add_conflict": Action(
        conflict.add,
        By.GM,
        {"amount": number("Conflict", -999, 999, required=True), "reason": text("Reason (optional)")},
    ),
    "note_force_conflict": Action(sessions.note_force_conflict, By.GM, PROMPT),
    # Harm
    "suffer": Action(harm.suffer, By.OWNER, HARM),
    "recover": Action(harm.recover, By.OWNER, HARM),
    "rest": Action(harm.rest, By.GM),
    "apply_hit": Action(
        hits.apply, By.OWNER, PROMPT | TARGET | {"stun": flag()}, gm_fields={"anyone": flag()}
    ),
    "drop_hit": Action(hits.drop, By.OWNER, PROMPT),
    "take_damage": Action(
        hits.take_damage,
        By.OWNER,
        {
            "damage": number("Damage", 1, 999, required=True),
            "pierce": number("Pierce", 0, 999),
            "stun": flag(),
        },
    ),
    "roll_critical": Action(
        criticals.roll, By.OWNER, {"bonus": number("Modifier", -200, 200)}, price=_injuries_held
    ),
    "waive_critical": Action(criticals.waive, By.GM, PROMPT),
    "describe_critical": Action(
        criticals.describe,
        By.GM,
        INJURY | {"text": text("What it is", required=True, longest=LONGEST_INJURY)},
        price=_injuries_held,
    ),
    "heal_critical": Action(criticals.heal, By.OWNER, INJURY, price=_injuries_held),
    # XP, Obligation and Duty
    "award_xp": Action(
        advancement.award,
        By.GM,
        {
            "amount": number("XP", 1, 999, required=True),
            "among": Ticked(),
            "reason": text("Reason (optional)"),
        },
    ),
    "buy_rank": Action(advancement.buy_rank, By.OWNER, SKILL, price=_ranks),
    "buy": Action(
        advancement.buy,
        By.OWNER,
        {
            "what": text("What", required=True, longest=LONGEST_TERM),
            "cost": number("Its price in XP", 1, 999, required=True),
            "power": flag(),
        },
    ),
    "roll_tie": Action(ties.roll, By.GM, {"bond": choice("Roll", Bond)}),
    # Time
    "start_session": Action(sessions.start, By.GM, bounds_undo=True),
    "roll_destiny": Action(sessions.roll_destiny, By.OWNER),
    "open_pool": Action(
        sessions.open_pool, By.GM, {"spend": number("Conflict to spend", 0, 9999)}, price=_pool_and_bank
    ),
    "end_session": Action(sessions.end, By.GM, backs_up=True),
    "next_round": Action(turns.next_round, By.GM, price=lambda table: table.round),
    "end_adventure": Action(
        clock.end_adventure, By.GM, price=lambda table: table.adventure, bounds_undo=True
    ),
}
