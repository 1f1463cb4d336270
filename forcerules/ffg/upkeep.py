"""What must follow when a value is set by hand, so that no state is impossible."""

from forcerules.ffg import harm
from forcerules.ffg.table import Character

# The tracks that say who a character is, and not what is happening to them. A copy takes only these.
SHEET = (
    *("characteristics", "skills", "wound_threshold", "strain_threshold", "soak", "credits"),
    *("chosen_alignment", "bought_rating", "gifts", "powers"),
)


def mend(character: Character) -> None:
    character.lost_rating = min(character.lost_rating, character.bought_rating)
    character.committed = min(character.committed, character.force_rating)
    harm.check_still_standing(character)
