"""W1, W8, W17: how many dice a roll takes."""

from dataclasses import dataclass

from forcerules.d6.codes import Code, Damage
from forcerules.d6.records import Purpose
from forcerules.d6.skills import title
from forcerules.d6.table import Character, StackedPoints
from forcerules.d6.traits import code_of
from forcerules.refusal import Refusal


@dataclass(frozen=True)
class Pool:
    trait: str
    purpose: Purpose
    code: Code
    working: str

    def __post_init__(self) -> None:
        if self.code.dice < 1:
            raise Refusal(f"No dice are left to roll: {self.working}.")


def multiplier(character: Character) -> int:
    """What the points in force do to the character's own codes."""
    points = character.force_point_in_force + character.dark_point_in_force
    if points == 2 and character.table.stacked_points is StackedPoints.DOUBLE_AGAIN:
        return 4
    return 1 + points


def trait_pool(character: Character, trait: str, purpose: Purpose = Purpose.ACTION, actions: int = 1) -> Pool:
    """Double first, then take off penalties. Resisting damage is no action, and takes none."""
    if purpose is Purpose.RESIST and trait != "strength":
        purpose = Purpose.ACTION
    code, working = _in_force(character, trait)
    if actions > 1 and purpose is not Purpose.RESIST:
        code = code.less(actions - 1)
        working += f", −{actions - 1}D for {actions} actions"
    return Pool(trait, purpose, code, working)


def damage_pool(character: Character, damage: Damage) -> Pool:
    """A weapon is never doubled; the Strength behind it is."""
    if not damage.adds_strength:
        return Pool("damage", Purpose.DAMAGE, damage.code, f"weapon {damage.code}")
    strength, working = _in_force(character, "strength")
    return Pool("damage", Purpose.DAMAGE, strength + damage.code, f"{working}, weapon +{damage.code}")


def _in_force(character: Character, trait: str) -> tuple[Code, str]:
    code, times = code_of(character, trait), multiplier(character)
    return code * times, f"{title(trait)} {code}" + (f", ×{times} by the Force" if times > 1 else "")
