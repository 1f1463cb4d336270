"""The characteristics, and the skills that usually go with them."""

from enum import StrEnum

USUAL_SKILLS = {
    "brawn": ("Athletics", "Resilience", "Brawl", "Lightsaber", "Melee"),
    "agility": (
        "Coordination",
        "Piloting (Planetary)",
        "Piloting (Space)",
        "Stealth",
        "Gunnery",
        "Ranged (Heavy)",
        "Ranged (Light)",
    ),
    "intellect": (
        "Astrogation",
        "Computers",
        "Mechanics",
        "Medicine",
        "Core Worlds",
        "Education",
        "Lore",
        "Outer Rim",
        "Underworld",
        "Warfare",
        "Xenology",
    ),
    "cunning": ("Deception", "Perception", "Skulduggery", "Streetwise", "Survival"),
    "willpower": ("Coercion", "Discipline", "Vigilance"),
    "presence": ("Charm", "Cool", "Leadership", "Negotiation"),
}
CHARACTERISTICS = tuple(USUAL_SKILLS)
USUAL_CHARACTERISTIC = {skill: name for name, skills in USUAL_SKILLS.items() for skill in skills}
CLOSE_COMBAT = ("Brawl", "Lightsaber", "Melee")


class Characteristic(StrEnum):
    BRAWN = "brawn"
    AGILITY = "agility"
    INTELLECT = "intellect"
    CUNNING = "cunning"
    WILLPOWER = "willpower"
    PRESENCE = "presence"


def _letters(name: str) -> str:
    return "".join(filter(str.isalnum, name.casefold()))


_BY_LETTERS = {_letters(skill): skill for skill in USUAL_CHARACTERISTIC}


def usual_name(typed: str) -> str:
    """Reads “ranged light” as Ranged (Light). A skill of the table's own stays as it was typed."""
    return _BY_LETTERS.get(_letters(typed), typed)
