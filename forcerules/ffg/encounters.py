"""B8: an encounter's start, who is in it, and the recovery after it."""

from collections.abc import Sequence

from forcerules.cast import Role, say, say_of_npc
from forcerules.dice import Dice
from forcerules.ffg import calls, checks, turns
from forcerules.ffg.pools import Pool
from forcerules.ffg.records import Call, Purpose
from forcerules.ffg.table import Character, Table
from forcerules.refusal import Refusal


def initiative_call(character: Character) -> Call | None:
    return next((call for call in character.calls if call.purpose is Purpose.INITIATIVE), None)


def is_in(character: Character) -> bool:
    return character.initiative is not None or initiative_call(character) is not None


def start(
    table: Table, dice: Dice, among: Sequence[str] = (), ready: bool = False, by_hand: bool = False
) -> None:
    """Also brings latecomers into one under way. The NPCs roll at once, unless the GM rolls `by_hand`."""
    joining = [each for each in table.characters if each.id in among and not is_in(each)]
    if not joining:
        raise Refusal("Tick who joins the encounter.")
    if not table.fighting:
        table.fighting, table.round = True, 1
        say(table, "An encounter begins.", moment="chapter")
    skills = ("Cool", "Vigilance") if ready else ("Vigilance", "Cool")
    for character in joining:
        if character.role is Role.HIDDEN:
            character.role = Role.NPC
            say_of_npc(character, f"{character} enters the story.")
        say(table, f"{character} joins the encounter.")
        calls.withdraw(character, Purpose.RECOVERY)
        call = character.calls.ask(Call(skills=skills, against=Pool(), purpose=Purpose.INITIATIVE))
        if character.npc and not by_hand:
            checks.roll(character, dice, prompt=call.id)


def roll_for_the_rest(table: Table, dice: Dice) -> None:
    owed = [(each, call) for each in table.characters if (call := initiative_call(each))]
    if not owed:
        raise Refusal("Everyone has rolled for initiative.")
    for character, call in owed:
        checks.roll(character, dice, prompt=call.id)


def drop(character: Character) -> None:
    calls.withdraw(character, Purpose.INITIATIVE)
    if character.initiative is not None:
        turns.remove_slot(character)


def leave(character: Character) -> None:
    if not is_in(character):
        raise Refusal(f"{character} is not in an encounter.")
    drop(character)
    say(character.table, f"{character} leaves the encounter.")


def end(table: Table) -> None:
    """Each player character with strain may catch their breath: a success recovers 1."""
    if not table.fighting:
        raise Refusal("No encounter is under way.")
    say(table, "The encounter ends.", moment="chapter")
    for character in filter(is_in, table.characters):
        drop(character)
        if character.strain and not character.npc:
            skills = sorted(("Discipline", "Cool"), key=lambda s: _size(character.pool_for(s)), reverse=True)
            character.calls.ask(Call(skills=tuple(skills), against=Pool(), purpose=Purpose.RECOVERY))
    table.fighting, table.round = False, 1


def _size(pool: Pool) -> tuple[int, int]:
    return pool.ability + pool.proficiency, pool.proficiency
