"""A character's coming and going, in either game."""

from characters.games import AnyCharacter
from forcerules.cast import Role, say, say_of_npc
from forcerules.refusal import Refusal


def reveal(character: AnyCharacter) -> None:
    if character.role is not Role.HIDDEN:
        raise Refusal(f"The table knows of {character} already.")
    character.role = Role.NPC
    say_of_npc(character, f"{character} enters the story.")


def hide(character: AnyCharacter) -> None:
    if character.role is not Role.NPC:
        raise Refusal("Only a revealed NPC can be hidden.")
    character.role = Role.HIDDEN
    say(character, f"{character} is hidden from the table again.")
