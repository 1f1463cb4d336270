"""An entry of the Star Wars Adversaries site's JSON."""

import re

from characters.importers.ffg_builder import KINDS, FfgBuilder, labelled
from characters.importers.node import Node, fold
from characters.importers.plain import quoted
from characters.importers.reading import Imported
from forcerules.ffg.skills import CHARACTERISTICS
from forcerules.refusal import Refusal

FORMAT = "Star Wars Adversaries"
_READ = {
    *("id", "name", "type", "description", "notes", "tags", "characteristics", "derived"),
    *("skills", "talents", "abilities", "weapons", "gear"),
}
_RATING = re.compile(r"force rating\W{0,3}(\d{1,3})\b.*", re.IGNORECASE)
_POWER = re.compile(r"force powers? ?[:(–—-] ?(.+)", re.IGNORECASE)
_SOAK = re.compile(r"\+(\d\d?) soak|soak \+?(\d\d?)\b", re.IGNORECASE)
_DEFENCE = re.compile(r"\+(\d\d?) defen[cs]e", re.IGNORECASE)
_SYMBOL = re.compile(r":([a-z]{3,12}):")


def recognises(entry: Node) -> bool:
    return entry["characteristics"].is_record


def read(entry: Node) -> Imported:
    if not any(entry["characteristics"][name] for name in CHARACTERISTICS):
        raise Refusal("It has no Brawn, Agility or other characteristic, so it is not a character.")
    kind = KINDS.get(entry["type"].word)
    sheet = FfgBuilder(entry, entry["name"].line, kind)
    sheet.npc = True
    if kind is None:
        entry["type"].puzzles("Minion, Rival or Nemesis")
    for name in CHARACTERISTICS:
        sheet.set(f"characteristics:{name}", entry["characteristics"][name].number)
    _skills(sheet, entry["skills"])
    for talent in (*entry["talents"].entries, *entry["abilities"].entries):
        _talent(sheet, *_named(talent))
    for weapon in entry["weapons"].entries:
        _weapon(sheet, weapon)
    for gear in entry["gear"].entries:
        _gear(sheet, *_named(gear), soak=entry["derived.soak"].number or 0)
    _derived(sheet, entry["derived"])
    _background(sheet, entry)
    return sheet.finish()


def _named(entry: Node) -> tuple[str, str]:
    if not entry.is_record:
        return entry.line, ""
    return entry["name"].line, _SYMBOL.sub(r"[\1]", entry["description"].text)


def _skills(sheet: FfgBuilder, skills: Node) -> None:
    """A minion's are a list of names, which a sheet marks with one rank."""
    for skill in skills.entries:
        if skill.key:
            sheet.skill(skill.key, skill.number)
        elif skill.line:
            sheet.skill(skill.line, 1)


def _talent(sheet: FfgBuilder, name: str, about: str) -> None:
    if rating := _RATING.fullmatch(name):
        sheet.set("bought_rating", int(rating[1]))
        return
    if power := _POWER.fullmatch(name):
        sheet.power(power[1] if "(" in power[1] else power[1].rstrip(")"))
    if about or not power:
        sheet.list_item("abilities", name, about)


def _weapon(sheet: FfgBuilder, weapon: Node) -> None:
    name, _ = _named(weapon)
    bonus = weapon["plus-damage"].number
    qualities = [labelled("Crit", weapon["critical"].line), weapon["range"].line]
    qualities += [quality.line for quality in weapon["qualities"].entries]
    damage = weapon["damage"].number if bonus is None else bonus
    sheet.weapon(name, weapon["skill"].line, damage, adds_brawn=bonus is not None, qualities=qualities)
    sheet.write("gear", weapon["notes"].line, name)


def _gear(sheet: FfgBuilder, name: str, about: str, *, soak: int) -> None:
    """Armor is gear with a remark, “Padded vest (+1 soak)”."""
    sheet.list_item("gear", name, about)
    armor, _, remark = name.partition("(")
    if (found := _SOAK.search(remark)) and armor and (bonus := int(found[1] or found[2])) <= soak:
        defence = _DEFENCE.search(remark)
        sheet.armor(armor, bonus, int(defence[1]) if defence else 0)


def _derived(sheet: FfgBuilder, derived: Node) -> None:
    sheet.thresholds(derived["wounds"].number, derived["strain"].number)
    sheet.soak(derived["soak"].number)
    defence = derived["defence"] or derived["defense"]
    if isinstance(defence.raw, list) and len(defence.raw) == 2:
        for track, raw in zip(("melee_defence", "ranged_defence"), defence.raw, strict=True):
            sheet.set(track, Node(raw, "", defence).number)
    else:
        defence.puzzles("two numbers, for melee and ranged")


def _background(sheet: FfgBuilder, entry: Node) -> None:
    tags = [tag.line for tag in entry["tags"].entries]
    sheet.describe(*(tag.partition(":")[2] for tag in tags if tag.lower().startswith("species:")))
    sheet.write("notes", entry["description"].text)
    sheet.write("notes", entry["notes"].text)
    sheet.write("notes", ", ".join(tags), "Tags")
    for other in entry.entries:
        if fold(other.key) not in _READ:
            sheet.no_place_for(quoted(other.key), other.raw)
