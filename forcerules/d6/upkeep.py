"""What must follow when a value is set by hand, so that no state is impossible."""

from forcerules.d6 import atonement, dark_side, toll
from forcerules.d6.table import Character

# The tracks that say who a character is, and not what is happening to them. A copy takes only these.
SHEET = (
    *("attributes", "skills", "skill_attributes", "force_skills", "powers", "credits"),
    *("character_points", "force_points", "dark_side_points"),
    *("force_sensitive", "believes", "fallen", "redeemed"),
)


def mend(character: Character) -> None:
    if character.dead:
        toll.die(character)
    if character.fallen or not character.dark_side_points:
        character.fall_dice.clear()
    if not (character.atoning and atonement.can_atone(character)):
        dark_side.end_atonement(character)
