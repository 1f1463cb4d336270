from campaigns.actions.action import Action, By
from campaigns.actions.fields import PROMPT, Ticked, choice, flag, number, text
from characters.forms.fields import LONGEST_TERM
from forcerules.ffg import clock, conflict, destiny, disturbance, gifts, harm, powers, sessions
from forcerules.ffg.records import Side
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


HARM = {"wounds": number("Wounds", 0, 999), "strain": number("Strain", 0, 999)}

ACTIONS = {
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
    "take_turn": Action(gifts.take_turn, By.OWNER),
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
    # Time
    "start_session": Action(sessions.start, By.GM, bounds_undo=True),
    "roll_destiny": Action(sessions.roll_destiny, By.OWNER),
    "open_pool": Action(
        sessions.open_pool, By.GM, {"spend": number("Conflict to spend", 0, 9999)}, price=_pool_and_bank
    ),
    "end_session": Action(sessions.end, By.GM),
    "next_round": Action(clock.next_round, By.GM, price=lambda table: table.round),
    "end_adventure": Action(
        clock.end_adventure, By.GM, price=lambda table: table.adventure, bounds_undo=True
    ),
}
