"""What the three formats of FFG characters have in common."""

import re
from collections.abc import Iterable
from dataclasses import replace

from characters.importers.builder import Builder
from characters.importers.node import Node, fold
from characters.importers.plain import one_line, quoted
from forcerules.ffg.lists import Armor, Tie, Weapon
from forcerules.ffg.records import Kind
from forcerules.ffg.skills import CHARACTERISTICS, USUAL_CHARACTERISTIC, Characteristic, usual_name

KINDS = {kind.value: kind for kind in Kind}
_KNOWLEDGE = re.compile(r"knowledge\b", re.IGNORECASE)
_WITH_CHARACTERISTIC = re.compile(rf"(.+?) ?[(:] ?({'|'.join(CHARACTERISTICS)})\)?", re.IGNORECASE)
_SPELLINGS = {"skullduggery": "Skulduggery", "lightsabre": "Lightsaber", "negotiate": "Negotiation"}


def read_skill(written: str) -> tuple[str, str]:
    """The name here of “Knowledge: Lore” or “Lightsaber (Cunning)”, and the characteristic that it gives."""
    name, characteristic = one_line(written), ""
    if found := _WITH_CHARACTERISTIC.fullmatch(name):
        name, characteristic = found[1], found[2].lower()
    if _KNOWLEDGE.match(name):
        field = usual_name(_KNOWLEDGE.sub("", name, count=1))
        return field if field in USUAL_CHARACTERISTIC else name, characteristic or "intellect"
    return _SPELLINGS.get(fold(name)) or usual_name(name), characteristic


def _without_commas(name: str) -> str:
    """Commas part the fields of a weapon's or an armor's line."""
    return one_line(name.replace(",", " "))


class FfgBuilder(Builder):
    def __init__(self, source: Node, name: str, kind: Kind | None) -> None:
        """A player character is of no kind."""
        super().__init__("ffg", source, name, npc=kind is not None)
        self.kind = kind
        self.set("adversary", kind)

    def skill(self, written: str, rank: int | None, *, career: bool = False, under: str = "") -> None:
        name, implied = read_skill(written)
        characteristic = under if under in CHARACTERISTICS else implied
        if characteristic and characteristic != USUAL_CHARACTERISTIC.get(name):
            self.set(f"linked:{name}", Characteristic(characteristic))
        self.set(f"skills:{name}", rank or None)
        self.set(f"career:{name}", (career and not self.npc) or None)

    def thresholds(self, wounds: int | None, strain: int | None) -> None:
        self.set("wound_threshold", wounds)
        if self.kind in (None, Kind.NEMESIS):
            self.set("strain_threshold", strain)

    def soak(self, total: int | None) -> None:
        """Files count worn armor in, and a sheet adds it by itself. So the armor is read first."""
        worn = max((armor.soak for armor in self.values.get("armor", ())), default=0)
        self.set("soak", None if total is None else max(0, total - worn))

    def armor(self, name: str, soak: int | None, defence: int | None) -> None:
        self.append("armor", Armor(_without_commas(name), soak or 0, defence or 0))

    def weapon(
        self, name: str, skill: str, damage: int | None, *, adds_brawn: bool, qualities: Iterable[str]
    ) -> None:
        about = ", ".join(filter(None, qualities))
        if damage is None or not skill:
            self.list_item("gear", name, about)
            self.note(f"The file lacks the skill or the damage of {quoted(name)}, so it is listed as gear.")
            return
        weapon = Weapon(_without_commas(name), read_skill(skill)[0], damage, adds_brawn, about)
        held = self.values.get("weapons", ())
        if any(other.name == weapon.name for other in held):
            weapon = replace(weapon, name=f"{weapon.name} ({len(held) + 1})")
        self.append("weapons", weapon)

    def tie(self, track: str, name: str, size: int | None) -> None:
        if name or size:
            self.append(track, Tie(name.rstrip(":,- ") or "Unnamed", size or 0))

    def power(self, name: str) -> None:
        if name and name not in self.values.get("powers", ()):
            self.append("powers", name)


def labelled(label: str, value: object) -> str:
    return f"{label} {value}" if value else ""
