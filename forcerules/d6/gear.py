"""B1, B2: weapons, armor and special abilities. Each is typed as one line, and prints as it is read."""

import re
from dataclasses import dataclass

from forcerules.d6.codes import Code, Damage
from forcerules.d6.skills import ATTRIBUTES, FORCE_SKILLS, base_skill, skill_name, title
from forcerules.refusal import Refusal

LONGEST_LINE = 80
_PHYSICAL_SKILLS = (
    "archaic guns",
    "bows",
    "brawling",
    "firearms",
    "grenade",
    "melee combat",
    "thrown weapons",
)
_DICE = r"\d+\s*D6?(?:\s*\+\s*\d+)?"
_BONUS = rf"\+\s*({_DICE}|\d+)"
_WEAPON = re.compile(
    rf"(.+?)[\s,:]+({_DICE}|STR(?:ENGTH)?(?:\s*\+\s*(?:{_DICE}|\d+))?)\s*(?:,(.*))?", re.IGNORECASE
)
_ARMOR = re.compile(
    rf"([^+]+?)[\s,:]*{_BONUS}\s*(physical|energy)?(?:[\s,/]+{_BONUS}\s*(physical|energy)?)?", re.IGNORECASE
)
_ABILITY = re.compile(rf"(.+?)[\s,:]+({_DICE})", re.IGNORECASE)


@dataclass(frozen=True)
class Weapon:
    name: str
    damage: Damage
    skill: str = ""
    physical: bool = False

    @classmethod
    def parse(cls, line: str) -> "Weapon":
        found = _WEAPON.fullmatch(line.strip())
        if not found:
            raise Refusal(f"“{line}” needs a name and its damage, as in “Hold-out 3D” or “Knife STR+1D”.")
        damage = Damage.parse(found[2])
        words = [skill_name(part) for part in (found[3] or "").split(",") if part.strip()]
        skills = [word for word in words if word not in ("physical", "energy")]
        if len(skills) > 1:
            raise Refusal(f"“{line}” can name one skill, and “physical” or “energy”.")
        skill = skills[0] if skills else ""
        physical = "physical" in words or ("energy" not in words and _usually_physical(damage, skill))
        weapon = cls(found[1], damage, skill, physical)
        _must_fit(weapon)
        return weapon

    def __str__(self) -> str:
        unusual = self.physical != _usually_physical(self.damage, self.skill)
        kind = ("physical" if self.physical else "energy") if unusual else ""
        return ", ".join(filter(None, (f"{self.name} {self.damage}", title(self.skill), kind)))


@dataclass(frozen=True)
class Armor:
    name: str
    physical: Code
    energy: Code

    @classmethod
    def parse(cls, line: str) -> "Armor":
        """One bonus holds against both kinds, unless it names one. Of two, the physical comes first."""
        found = _ARMOR.fullmatch(line.strip())
        name, first, kind, second, other = found.groups(default="") if found else [""] * 5
        kind, other = kind.lower(), other.lower()
        if not name or (kind and kind == other):
            raise Refusal(f"“{line}” needs a name and a bonus: “Vest +1D”, “Suit +2D physical, +1D energy”.")
        bonuses = [_bonus(first), _bonus(second or ("0" if kind else first))]
        if kind == "energy" or other == "physical":
            bonuses.reverse()
        armor = cls(name, *bonuses)
        _must_fit(armor)
        return armor

    def against(self, physical: bool) -> Code:
        return self.physical if physical else self.energy

    @property
    def protection(self) -> str:
        if self.physical == self.energy:
            return as_bonus(self.physical)
        return f"{as_bonus(self.physical)} physical, {as_bonus(self.energy)} energy"

    def __str__(self) -> str:
        return f"{self.name} {self.protection}"


@dataclass(frozen=True)
class Ability:
    """A special ability with a die code. It is rolled, and doubled, like a skill."""

    name: str
    code: Code

    @classmethod
    def parse(cls, line: str) -> "Ability":
        found = _ABILITY.fullmatch(line.strip())
        if not found or not base_skill(name := skill_name(found[1])):
            raise Refusal(f"“{line}” needs a name and a die code, as in “keen nose 2D”.")
        if name in (*ATTRIBUTES, *FORCE_SKILLS):
            raise Refusal(f"“{found[1]}” has a field of its own.")
        ability = cls(name, Code.parse(found[2]))
        _must_fit(ability)
        return ability

    def __str__(self) -> str:
        return f"{self.name} {self.code}"


def as_bonus(code: Code) -> str:
    return f"+{code}" if code.dice else f"+{code.pips}"


def _bonus(text: str) -> Code:
    return Code.parse(f"0D+{text}" if text.isdigit() else text)


def _usually_physical(damage: Damage, skill: str) -> bool:
    return damage.adds_strength or base_skill(skill) in _PHYSICAL_SKILLS


def _must_fit(item: object) -> None:
    """Written out in full it must still fit a line, or the sheet could not be saved again."""
    if len(str(item)) > LONGEST_LINE:
        raise Refusal(f"“{item}” is longer than {LONGEST_LINE} letters. Shorten its name.")
