"""What a dialog or a prompt shows of a roll or a purchase before it is made."""

from collections.abc import Callable, Mapping
from typing import Any

from campaigns.screens.asking import objection
from forcerules.cast import in_play
from forcerules.d6 import advancement, odds, pools, rolls, skills
from forcerules.d6.codes import Code
from forcerules.d6.records import Purpose
from forcerules.d6.table import Character, Table
from forcerules.refusal import Refusal

Asked = Mapping[str, Any]


def of_pool(character: Character, build: Callable[[], pools.Pool], difficulty: int | None) -> dict[str, Any]:
    try:
        pool = build()
    except Refusal as refusal:
        return {"objection": str(refusal)}
    chance = odds.chance(pool.code, difficulty, character.table.wild_one) if difficulty else None
    return {"pool": pool, "cap": rolls.cap_for(character, pool), "chance": chance}


def roll(character: Character, asked: Asked) -> dict[str, Any]:
    trait = asked.get("trait", "")
    manner = asked.get("purpose", Purpose.ACTION), asked.get("actions", 1), asked.get("physical", False)
    unlearned = [name for name in skills.USUAL_SKILLS.get(trait, ()) if name not in character.skills]
    return {
        "title": skills.title(trait),
        "can_defend": rolls.can_defend(trait),
        "unlearned": [name for name in unlearned if not skills.is_advanced(name)],
    } | of_pool(character, lambda: rolls.chosen_pool(character, trait, *manner), asked.get("difficulty"))


def roll_damage(character: Character, asked: Asked) -> dict[str, Any]:
    def build() -> pools.Pool:
        return pools.damage_pool(character, rolls.weapon_for(character, weapon=asked["weapon"]))

    return of_pool(character, build, None) if "weapon" in asked else {}


def free_roll(table: Table, asked: Asked) -> dict[str, Any]:
    code, difficulty = asked.get("code", Code(0)), asked.get("difficulty")
    return {"chance": odds.chance(code, difficulty, table.wild_one) if code.dice and difficulty else None}


def hit(character: Character, asked: Asked) -> dict[str, Any]:
    """The other side first, then those outside the fight, then friends."""
    others = [Character(character.draft, who) for who in in_play(character.draft) if who != character.id]
    living = [each for each in others if not each.dead]
    turns = character.table.turns
    fighting = (*turns.to_act, *turns.acted) if turns else ()
    return {"targets": sorted(living, key=lambda each: (each.npc == character.npc, each.id not in fighting))}


def improve(character: Character, asked: Asked) -> dict[str, Any]:
    if "trait" in asked:
        return _step(character, asked)
    held = (*character.skills, *skills.FORCE_SKILLS, *skills.ATTRIBUTES)
    traits = [name for name in held if character.force_sensitive or name not in skills.FORCE_SKILLS]
    return {
        "steps": [offer for name in traits if "step" in (offer := _step(character, {"trait": name}))],
        "usual": sorted(skills.USUAL_ATTRIBUTE.keys() - set(held)),
        "attributes": skills.ATTRIBUTES,
        "power_cost": advancement.POWER,
        "sensitivity_cost": advancement.SENSITIVITY,
    }


def _step(character: Character, asked: Asked) -> dict[str, Any]:
    trait = asked["trait"]
    try:
        step = advancement.step_for(character, trait, asked.get("teacher", False), asked.get("attribute", ""))
    except Refusal as refusal:
        return {"objection": str(refusal)}
    return {
        "step": step,
        "objection": objection(advancement.check, character, step, asked.get("out_of_turn", False)),
        "needs_approval": trait in skills.ATTRIBUTES,
        "can_be_taught": trait in character.force_skills,
    }


BY_ACTION: dict[str, Callable[[Character, Asked], dict[str, Any]]] = {
    "roll": roll,
    "roll_damage": roll_damage,
    "free_roll": lambda character, asked: free_roll(character.table, asked),
    "hit": hit,
    "improve": improve,
}
