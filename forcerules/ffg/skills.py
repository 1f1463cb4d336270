"""The characteristics, and the skills that usually go with them."""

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
