"""F4, B7: wounds, strain, and passing out."""

from forcerules.cast import say, say_of_npc
from forcerules.ffg.records import Injury, Kind, Stage
from forcerules.ffg.table import Character
from forcerules.refusal import Refusal
from forcerules.words import count


def suffer_strain(character: Character, amount: int) -> None:
    """Soak never stops strain of this kind."""
    if not character.has_strain:
        suffer_wounds(character, amount)
        return
    character.strain += amount
    say(character, f"{character} suffers {amount} strain: {character.strain} of {character.strain_limit}.")


def suffer_wounds(character: Character, amount: int) -> None:
    was_within = character.wounds <= character.wound_limit
    character.wounds += amount
    total = f"{character.wounds} of {character.wound_limit}"
    say(character, f"{character} suffers {count(amount, 'wound')}: {total}.")
    if character.kind is Kind.MINION:
        say(character, f"{character.standing} of {character.group_size} still stand.")
    elif was_within and character.wounds > character.wound_limit:
        character.injuries.ask(Injury())
        say(character, f"{character} is past the wound threshold, which brings a critical injury.")


def check_still_standing(character: Character) -> None:
    """A use that waits for its Disturbance is checked once that is resolved: a Gift may yet save it."""
    use = character.use
    if use and use.stage is not Stage.DISTURBED and character.incapacitated:
        character.use = None
        say(character, f"{character} is incapacitated, and the power is lost.")
        say_of_npc(character, f"{character} collapses.")


def suffer(character: Character, wounds: int = 0, strain: int = 0) -> None:
    if not wounds and not strain:
        raise Refusal("Give a number of wounds or of strain.")
    if wounds:
        suffer_wounds(character, wounds)
    if strain:
        suffer_strain(character, strain)
    check_still_standing(character)


def recover(character: Character, wounds: int = 0, strain: int = 0) -> None:
    wounds, strain = min(wounds, character.wounds), min(strain, character.strain)
    if not wounds and not strain:
        raise Refusal(f"{character} has none of that to recover from.")
    character.wounds -= wounds
    character.strain -= strain
    healed = ([count(wounds, "wound")] if wounds else []) + ([f"{strain} strain"] if strain else [])
    say(character, f"{character} recovers from {' and '.join(healed)}.")


def rest(character: Character) -> None:
    character.wounds = character.strain = 0
    say(character, f"{character} rests, and is free of all wounds and strain.")
