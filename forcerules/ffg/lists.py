"""What a sheet lists, one to a line: weapons, armor, critical injuries, Obligation and Duty."""

import re
from dataclasses import dataclass

from forcerules.ffg.skills import CLOSE_COMBAT, usual_name
from forcerules.refusal import Refusal


def _rating(quality: str, text: str) -> int:
    found = re.search(rf"\b(?:{quality})\s*\+?([0-9]{{1,2}})\b", text, re.IGNORECASE)
    return int(found[1]) if found else 0


@dataclass(frozen=True)
class Weapon:
    name: str
    skill: str
    damage: int
    adds_brawn: bool = False
    qualities: str = ""

    @classmethod
    def parse(cls, text: str) -> "Weapon":
        found = re.fullmatch(r"([^,]+),([^,]+),\s*(\+?)([0-9]{1,3})\s*(?:,(.*))?", text.strip())
        if not found or not found[2].strip():
            raise Refusal(
                f"“{text}” needs a name, a skill and damage, as in “Vibroknife, Melee, +1, Crit 2, Pierce 2”."
            )
        name, skill, plus, damage, qualities = (part.strip() for part in found.groups(""))
        return cls(name, usual_name(skill), int(damage), bool(plus), qualities)

    def __str__(self) -> str:
        damage = f"{'+' * self.adds_brawn}{self.damage}"
        return ", ".join(filter(None, (self.name, self.skill, damage, self.qualities)))

    @property
    def pierce(self) -> int:
        """The soak that it ignores."""
        return _rating("pierce", self.qualities) + 10 * _rating("breach", self.qualities)

    @property
    def stuns(self) -> bool:
        return "stun damage" in self.qualities.lower()

    @property
    def is_close(self) -> bool:
        return self.skill in CLOSE_COMBAT or self.adds_brawn


@dataclass(frozen=True)
class Armor:
    name: str
    soak: int = 0
    defence: int = 0

    @classmethod
    def parse(cls, text: str) -> "Armor":
        name, *ratings = (part.strip() for part in text.split(","))
        if not name or not all(re.fullmatch(r"(?i)(soak|defen[cs]e)\s*\+?[0-9]{1,2}", r) for r in ratings):
            raise Refusal(f"“{text}” should read like “Padded vest, soak 2, defence 1”.")
        return cls(name, _rating("soak", ",".join(ratings)), _rating("defen[cs]e", ",".join(ratings)))

    def __str__(self) -> str:
        ratings = (("soak", self.soak), ("defence", self.defence))
        return ", ".join([self.name, *(f"{word} {rating}" for word, rating in ratings if rating)])


@dataclass(frozen=True)
class Critical:
    roll: int
    text: str = ""

    @classmethod
    def parse(cls, text: str) -> "Critical":
        found = re.fullmatch(r"([0-9]{1,4})\b[\s:,]*(.*)", text.strip())
        if not found:
            raise Refusal(f"“{text}” should start with its roll, as in “57: a cracked rib”.")
        return cls(int(found[1]), found[2])

    def __str__(self) -> str:
        return f"{self.roll}: {self.text}" if self.text else str(self.roll)


@dataclass(frozen=True)
class Tie:
    """One Obligation or Duty."""

    name: str
    size: int

    @classmethod
    def parse(cls, text: str) -> "Tie":
        found = re.fullmatch(r"(.*[^\s:,-])[\s:,]+([0-9]{1,3})", text.strip())
        if not found:
            raise Refusal(f"“{text}” needs a name and then a size, as in “Debt 10”.")
        return cls(found[1], int(found[2]))

    def __str__(self) -> str:
        return f"{self.name} {self.size}"
