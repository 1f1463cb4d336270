"""B8: initiative slots. Each belongs to a side, and any member who hasn't acted may take it.

The slots are public, so they hold no numbers and no hidden NPC. What ranks them stays with each character.
"""

from dataclasses import replace

from forcerules.cast import say
from forcerules.ffg import gifts
from forcerules.ffg.faces import Result
from forcerules.ffg.records import Slot
from forcerules.ffg.table import Character, Table
from forcerules.refusal import Refusal


def current(table: Table) -> Slot | None:
    return next((slot for slot in table.slots if not slot.done), None)


def _rank(table: Table, slot: Slot) -> tuple[int, int, bool]:
    successes, advantages = Character(table.draft, slot.rolled_by).initiative or (0, 0)
    return -successes, -advantages, slot.npc


def add_slot(character: Character, result: Result) -> None:
    """A latecomer's slot that the round has passed already waits for the next."""
    table = character.table
    character.initiative = (result.successes, result.advantages)
    new = Slot(rolled_by=character.id, npc=character.npc)
    ranked = sorted((*table.slots, new), key=lambda slot: _rank(table, slot))
    place = ranked.index(new)
    ranked[place] = replace(new, done=any(slot.done or slot.taken_by for slot in ranked[place:]))
    table.slots = tuple(ranked)


def remove_slot(character: Character) -> None:
    table = character.table
    character.initiative = None
    kept = (slot for slot in table.slots if slot.rolled_by != character.id)
    table.slots = tuple(replace(s, taken_by="") if s.taken_by == character.id else s for s in kept)


def candidates(table: Table, slot: Slot) -> list[Character]:
    acted = {each.taken_by for each in table.slots}
    side = (Character(table.draft, each.rolled_by) for each in table.slots if each.npc == slot.npc)
    return [each for each in side if each.id not in acted and not each.incapacitated]


def check_take(character: Character) -> Slot:
    table, slot = character.table, current(character.table)
    if slot is None or character.initiative is None:
        raise Refusal(f"{character} has no slot to take yet.")
    if slot.taken_by:
        raise Refusal(f"It is {table.draft.names[slot.taken_by]}’s turn.")
    if slot.npc != character.npc:
        raise Refusal(f"This slot is for {'an NPC' if slot.npc else 'a player character'}.")
    if character.incapacitated:
        raise Refusal(f"{character} is incapacitated.")
    if any(each.taken_by == character.id for each in table.slots):
        raise Refusal(f"{character} has acted this round.")
    return slot


def take(character: Character) -> None:
    """Outside an encounter a turn is whenever the player says so."""
    table = character.table
    if table.fighting:
        slot = check_take(character)
        _swap(table, slot, replace(slot, taken_by=character.id))
    say(table if table.fighting else character, f"It is {character}’s turn.")
    gifts.spread_despair(character)


def end(character: Character) -> None:
    slot = current(character.table)
    if slot is None or slot.taken_by != character.id:
        raise Refusal(f"It is not {character}’s turn.")
    say(character.table, f"{character}’s turn ends.")
    _move_on(character.table, slot)


def skip(table: Table) -> None:
    """The GM moves on, so that nobody absent holds the table up."""
    slot = current(table)
    if slot is None:
        raise Refusal("No slot is open.")
    say(table, f"{table.draft.names[slot.taken_by]}’s turn ends." if slot.taken_by else "The slot passes.")
    _move_on(table, slot)


def next_round(table: Table) -> None:
    table.round += 1
    say(table, f"Round {table.round} begins.")
    reopen(table)
    _find_next(table)


def reopen(table: Table) -> None:
    table.slots = tuple(replace(slot, taken_by="", done=False) for slot in table.slots)


def _move_on(table: Table, slot: Slot) -> None:
    _swap(table, slot, replace(slot, done=True))
    _find_next(table)
    if current(table) is None:
        next_round(table)


def _find_next(table: Table) -> None:
    """A slot that nobody can take passes, and one that only one can take is theirs."""
    while slot := current(table):
        able = candidates(table, slot)
        if len(able) == 1:
            take(able[0])
        if able:
            return
        _swap(table, slot, replace(slot, done=True))


def _swap(table: Table, old: Slot, new: Slot) -> None:
    table.slots = tuple(new if slot == old else slot for slot in table.slots)
