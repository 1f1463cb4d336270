"""B1: the attributes, and the skills that usually stand under them."""

import re

ADVANCED = "(a) "
FORCE_SKILLS = ("control", "sense", "alter")

_LISTS = {
    "dexterity": """archaic guns, blaster, blaster artillery, bowcaster, bows, brawling parry, dodge,
        firearms, grenade, lightsaber, melee combat, melee parry, missile weapons, pick pocket, running,
        thrown weapons, vehicle blasters""",
    "knowledge": """alien species, bureaucracy, business, cultures, intimidation, languages, law enforcement,
        planetary systems, scholar, streetwise, survival, tactics, value, willpower""",
    "mechanical": """archaic starship piloting, astrogation, beast riding, capital ship gunnery,
        capital ship piloting, capital ship shields, communications, ground vehicle operation,
        hover vehicle operation, jet pack operation, powersuit operation, repulsorlift operation,
        rocket pack operation, sensors, space transports, starfighter piloting, starship gunnery,
        starship shields, swoop operation, walker operation""",
    "perception": "bargain, command, con, forgery, gambling, hide, investigation, persuasion, search, sneak",
    "strength": "brawling, climbing/jumping, lifting, stamina, swimming",
    "technical": """armor repair, blaster repair, capital ship repair, capital ship weapon repair,
        computer programming/repair, demolitions, droid programming, droid repair, first aid,
        ground vehicle repair, hover vehicle repair, (a) medicine, repulsorlift repair, security,
        space transports repair, starfighter repair, starship weapon repair, walker repair""",
}
USUAL_SKILLS = {attribute: tuple(re.split(r",\s+", names)) for attribute, names in _LISTS.items()}
ATTRIBUTES = tuple(USUAL_SKILLS)
USUAL_ATTRIBUTE = {skill: attribute for attribute, skills in USUAL_SKILLS.items() for skill in skills}


def skill_name(text: str) -> str:
    """The one spelling under which a skill is stored: "Blaster :Pistol" is "blaster: pistol"."""
    skill, _, specialization = (" ".join(part.split()) for part in text.lower().partition(":"))
    plain = " ".join(skill.replace("(a)", " ").split())
    if plain != skill or ADVANCED + plain in USUAL_ATTRIBUTE:
        skill = ADVANCED + plain
    return f"{skill}: {specialization}" if specialization else skill


def base_skill(name: str) -> str:
    return name.partition(":")[0]


def is_specialization(name: str) -> bool:
    return ":" in name


def is_advanced(name: str) -> bool:
    return name.startswith(ADVANCED)


def title(name: str) -> str:
    """A trait's name as a sheet prints it."""
    return name.capitalize() if name in ATTRIBUTES else name.replace(ADVANCED, "(A) ")
