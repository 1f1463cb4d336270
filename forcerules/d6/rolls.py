"""W1, W5, W6: making a roll, its cap on Character Points, and the window in which to spend them."""

from dataclasses import replace

from forcerules.cast import Role, say, say_of_npc
from forcerules.d6 import wild_die
from forcerules.d6.codes import Damage
from forcerules.d6.pools import Pool, damage_pool, trait_pool
from forcerules.d6.records import Purpose, Roll
from forcerules.d6.skills import base_skill, is_specialization, title
from forcerules.d6.table import Character, Table, WildOne
from forcerules.dice import Dice
from forcerules.refusal import Refusal

ALWAYS_A_DEFENCE = ("dodge", "melee parry", "brawling parry")


def roll(
    character: Character,
    trait: str,
    dice: Dice,
    purpose: Purpose = Purpose.ACTION,
    actions: int = 1,
    difficulty: int | None = None,
) -> None:
    character.must_be_alive()
    make_roll(character, trait_pool(character, trait, purpose, actions), dice, difficulty)
    character.times_rolled[trait] = character.times_rolled.get(trait, 0) + 1


def roll_damage(character: Character, damage: Damage, dice: Dice) -> None:
    character.must_be_alive()
    make_roll(character, damage_pool(character, damage), dice)


def make_roll(character: Character, pool: Pool, dice: Dice, difficulty: int | None = None) -> Roll:
    made = Roll(
        trait=pool.trait,
        purpose=pool.purpose,
        code=pool.code,
        working=pool.working,
        dice=wild_die.throw(pool.code, dice),
        round=character.round,
        cap=cap_for(character, pool),
        difficulty=difficulty,
    )
    if made.wild_one and character.table.wild_one is WildOne.DROP_HIGHEST:
        made = wild_die.with_wild_one(made, dropped=True)
    if character.role is not Role.HIDDEN:
        close_rolls(character.table)
    character.roll, character.open_roll = made, made.id
    text = f"{character} rolls {title(made.trait)} {made.code}: {outcome(made)}."
    say(character, text, working=made.working, dice=made.dice)
    say_of_npc(character, f"{character} rolls {title(made.trait)}.")
    return made


def outcome(made: Roll) -> str:
    text = str(made.total)
    if made.difficulty is not None:
        text += f" against {made.difficulty}, {'a success' if made.success else 'a failure'}"
    return text + (", with a complication" if made.complication else "")


def cap_for(character: Character, pool: Pool) -> int:
    """W5: the highest cap that applies, never a sum."""
    specialized = is_specialization(pool.trait) and pool.trait in character.skills
    defending = base_skill(pool.trait) in ALWAYS_A_DEFENCE or (
        pool.purpose is Purpose.DEFENCE and can_defend(pool.trait)
    )
    return 5 if specialized or defending or pool.purpose is Purpose.RESIST else 2


def can_defend(trait: str) -> bool:
    """Whether a trait parries with a lightsaber, or dodges with a vehicle or a ship."""
    skill = base_skill(trait)
    return skill in ("lightsaber", "space transports") or skill.endswith(("piloting", "operation"))


def open_roll(character: Character) -> Roll | None:
    made = character.roll
    return made if made and character.open_roll == made.id and made.round == character.round else None


def last_roll(character: Character) -> Roll:
    if character.roll is None:
        raise Refusal(f"{character} has not rolled yet.")
    return character.roll


def close_rolls(table: Table) -> None:
    for who in Character.open_roll.holders(table.draft):
        Character(table.draft, who).open_roll = ""


def done(character: Character) -> None:
    character.must_be_alive()
    made = open_roll(character)
    if made is None:
        raise Refusal(f"{character} has no open roll.")
    character.open_roll = ""
    say(character, f"{character} stands on {made.total}.")


def reopen(character: Character) -> None:
    character.must_be_alive()
    if open_roll(character):
        raise Refusal("That roll is still open.")
    made = replace(last_roll(character), round=character.round)
    if made.purpose is Purpose.CALL:
        raise Refusal("Character Points can’t help a call on the dark side, so there is nothing to reopen.")
    character.roll, character.open_roll = made, made.id
    say(character, f"The GM reopens {character}’s {title(made.trait)} roll.")
