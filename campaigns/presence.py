"""A character's coming and going, in either game."""

from characters.games import AnyCharacter, game_of
from forcerules.cast import Role, say, say_of_npc
from forcerules.prompts import waiting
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
    game_of(character).mend(character)


def retire(character: AnyCharacter) -> None:
    """The sheet and its history stay. Whatever waited for the character lapses."""
    character.retired = True
    for prompts in waiting(character):
        prompts.clear()
    say(character, f"{character} retires from the story.", moment="chapter")
    say_of_npc(character, f"{character} leaves the story.")
    game_of(character).mend(character)


def bring_back(character: AnyCharacter) -> None:
    if character.role is None or not character.retired:
        raise Refusal(f"{character} has not retired.")
    character.retired = False
    say(character, f"{character} returns to the story.", moment="chapter")
    say_of_npc(character, f"{character} returns to the story.")
