"""Equipment, special abilities and Force powers. What no track can hold stays as prose."""

from collections.abc import Callable
from typing import TypeVar

from characters.importers.d6_text.found import Found
from characters.importers.d6_text.pieces import Piece
from characters.importers.d6_text.words import CODE, items, pattern, says_something, trimmed
from forcerules.d6.gear import Ability, Armor, Weapon
from forcerules.refusal import Refusal

Item = TypeVar("Item")

LONGEST_ITEM = 300
_BONUS = rf"\+ ?(?:{CODE}|\d\b)"
_DAMAGE = rf"(str(?:ength)? ?(?:{_BONUS})(?: ?\+ ?\d\b)?|{CODE})"
_NAME = r"([^():+]{1,70}?)"
_WEAPON = pattern(rf"{_NAME}(?: ?[(:] ?| [–—-] |,? )(?:(?:damage|dmg):? )?{_DAMAGE}(.*)")
_LATER_DAMAGE = pattern(rf"{_NAME} ?\(.*?(?:damage|dmg):? {_DAMAGE}(.*)")
_ARMOR = pattern(rf"{_NAME} ?(?:[(:] ?)?(?=\+)(.*)")
_PROTECTION = pattern(rf"({_BONUS}) ?(?:(?:vs\.?|against|to|from) )?\(?(phys|en(?:ergy|g)?\b|p\b|e\b)")
_BOTH = pattern(rf"({_BONUS}) ?(?:(?:vs\.?|against|to) )?phys\w{{0,4}}(?: and | ?[/&] ?)en")
_PLAIN_PROTECTION = pattern(
    rf"({_BONUS})(?: ?/ ?({_BONUS}))?(?:[),;]|$| (?:to )?(?:str|resist|soak|armou?r|all))"
)
_WORN = pattern(r"armou?r|vest|helmet|suit|plat(?:e|ing)|jacket|hide")
_ABILITY = pattern(rf"([a-z][a-z' -]{{0,40}}?):? \(?({CODE})\)?")
_POWER_GROUP = pattern(r"(?:(?:control|sense|alter)(?:,? and |, | ?[&/+] ?)?){1,3}(?: powers)? ?:")
_SKILL_OF_WEAPON = {
    pattern(r"lightsab"): "lightsaber",
    pattern(r"bowcaster"): "bowcaster",
    pattern(r"grenade\b(?! launcher)|grenades|detonator"): "grenade",
    pattern(r"slugthrower"): "firearms",
    pattern(r"blaster|hold-?out"): "blaster",
    pattern(r"vibro|knife|sword|dagger|\bpike|staff|baton|\bclub|\baxe?\b|spear"): "melee combat",
    pattern(r"claw|teeth|bite|tail|tusk|horn"): "brawling",
}


def read_gear(pieces: list[Piece], found: Found) -> None:
    kind = pieces[0].kind
    for line in _paragraphs(pieces):
        for item in filter(says_something, items(line, r"[;•·|]|,(?!\d{3}\b| ?[-+]\d| \d{1,2}[dD]\b)")):
            if armor := _armor(item, worn=kind == "armor"):
                found.add("armor", armor)
            elif weapon := _weapon(item, sure=kind == "weapons"):
                found.add("weapons", weapon)
            found.prose["gear"].append(item)  # ranges, ammunition and penalties have no track


def lists_arms(text: str) -> bool:
    return any(_armor(item, worn=False) or _weapon(item, sure=False) for item in items(text))


def read_abilities(pieces: list[Piece], found: Found) -> None:
    if pieces[0].label.lower().startswith("story"):
        found.prose["abilities"].append("Story factors:")
    for line in filter(says_something, _paragraphs(pieces)):
        rated = [_ability(item) for item in items(line)]
        if not (rated and all(rated) and all(found.add("special_abilities", each) for each in rated)):
            found.prose["abilities"].append(line)
            if weapon := _weapon(line, sure=False):
                found.add("weapons", weapon)


def read_powers(pieces: list[Piece], found: Found) -> None:
    for line in _paragraphs(pieces, listed=True):
        for power in filter(says_something, items(_POWER_GROUP.sub(";", line), r"[,;•·|]|\. ")):
            if not found.add("powers", trimmed(power).strip('[]"') or power):
                found.not_understood(pieces[0].line.number, power, "doesn’t fit the list of Force powers")


def _paragraphs(pieces: list[Piece], *, listed: bool = False) -> list[str]:
    """Lines that were wrapped at the margin, joined again."""
    groups: list[list[str]] = []
    for piece in pieces:
        above = groups[-1][-1] if groups else ""
        running = "," in above or (len(above) > 30 and not listed)
        wrapped = running and (piece.text[:1].islower() or piece.text[:1] in "(+-0123456789")
        unclosed = above.endswith(",") or above.count("(") > above.count(")")
        if above and not piece.line.bullet and (wrapped or unclosed):
            groups[-1].append(piece.text)
        else:
            groups.append([piece.text])
    return [" ".join(group) for group in groups]


def _weapon(item: str, *, sure: bool) -> Weapon | None:
    item = item[:LONGEST_ITEM]
    if not (read := _WEAPON.fullmatch(item) or _LATER_DAMAGE.fullmatch(item)):
        return None
    name = trimmed(read[1]).removeprefix("and ")
    skill = next((skill for words, skill in _SKILL_OF_WEAPON.items() if words.search(name)), "")
    bare = read[3][:1] in ("", ")", ",", ";") and "(" in item
    harms = "damage" in item.lower() or "stun" in item.lower() or read[2][0].isalpha()
    if len(name.split()) > 6 or not (sure or skill or harms or bare):
        return None
    return _as_typed(Weapon.parse, f"{name} {read[2]}, {skill}")


def _armor(item: str, *, worn: bool) -> Armor | None:
    if not (read := _ARMOR.fullmatch(item[:LONGEST_ITEM])):
        return None
    name, rest = trimmed(read[1]), read[2]
    if both := _BOTH.search(rest):
        return _as_typed(Armor.parse, f"{name} {both[1]}")
    if against := {kind[0].lower(): bonus for bonus, kind in reversed(_PROTECTION.findall(rest))}:
        physical, energy = against.get("p", "+0"), against.get("e", "+0")
        return _as_typed(Armor.parse, f"{name} {physical} physical, {energy} energy")
    if (plain := _PLAIN_PROTECTION.match(rest)) and (worn or _WORN.search(name)):
        return (
            None
            if name.lower().endswith("str")
            else _as_typed(Armor.parse, f"{name} {plain[1]} {plain[2] or ''}")
        )
    return None


def _ability(item: str) -> Ability | None:
    read = _ABILITY.fullmatch(item)
    if not read or len(read[1].split()) > 3 or "damage" in read[1].lower():
        return None
    return _as_typed(Ability.parse, f"{read[1]} {read[2]}")


def _as_typed(parse: Callable[[str], Item], line: str) -> Item | None:
    """Only an item that the sheet's form would read back the same."""
    try:
        item = parse(line)
        return item if parse(str(item)) == item else None
    except Refusal:
        return None
