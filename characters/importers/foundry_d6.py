"""An actor of Foundry VTT's OpenD6 Space system. It counts in pips, three to a die."""

from characters.importers.builder import Builder
from characters.importers.foundry import body, must_be_character
from characters.importers.node import Node
from characters.importers.plain import quoted
from characters.importers.reading import Imported
from forcerules.d6.codes import Code, Damage
from forcerules.d6.gear import Armor, Weapon
from forcerules.d6.skills import FORCE_SKILLS, USUAL_ATTRIBUTE, base_skill, skill_name

FORMAT = "Foundry VTT, OpenD6 Space"
_ATTRIBUTES = {
    "agi": "dexterity",
    "kno": "knowledge",
    "mec": "mechanical",
    "per": "perception",
    "str": "strength",
    "tec": "technical",
}
_KEYS = {attribute: key for key, attribute in _ATTRIBUTES.items()}
_POINTS = {
    "characterpoints": "character_points",
    "fatepoints": "force_points",
    "custom1": "dark_side_points",  # by the convention of Star Wars games
    "credits": "credits",
}
_BACKGROUND = ("move", "gender", "age", "height", "weight", "description", "personality", "background")


def recognises(actor: Node) -> bool:
    attributes = body(actor)["attributes"]
    return sum(bool(attributes[key]) for key in ("agi", "kno", "mec", "tec", "met")) >= 2


def read(actor: Node) -> Imported:
    must_be_character(actor, ("character", "npc", "creature"))
    system = body(actor)
    sheet = Builder("d6", actor, actor["name"].line, npc=actor["type"].word in ("npc", "creature"))
    pips = {key: _pips(system["attributes"][key]) for key in (*_ATTRIBUTES, "met")}
    for key, attribute in _ATTRIBUTES.items():
        sheet.set(f"attributes:{attribute}", None if (base := pips[key]) is None else _code(base))
    for field, track in _POINTS.items():
        sheet.set(track, system[field].inner.number)
    sheet.set("force_sensitive", system["metaphysicsextranormal"].inner.flag)
    for item in actor["items"].entries:
        if item["type"].word in ("skill", "specialization"):
            _skill(sheet, item, pips)
        else:
            _item(sheet, item)
    _background(sheet, system)
    _not_imported(sheet, actor)
    return sheet.finish()


def _pips(trait: Node) -> int | None:
    """The system's first versions have no `base`, and keep the number in `score`."""
    return (trait["base"] or trait["score"]).number if trait.is_record else trait.number


def _code(pips: int) -> Code:
    return Code(*divmod(pips, 3))


def _skill(sheet: Builder, item: Node, attributes: dict[str, int | None]) -> None:
    system, name = body(item), _skill_name(item)
    usual = USUAL_ATTRIBUTE.get(base_skill(name), "")
    key = system["attribute"].word or ("met" if name in FORCE_SKILLS else _KEYS.get(usual, ""))
    own = _pips(system) or 0
    if not own and item["type"].word == "skill" and (usual or key == "met"):
        return  # listed, but never learned
    total = _code(own if system["isAdvancedSkill"].flag else own + (attributes.get(key) or 0))
    if name in FORCE_SKILLS:
        sheet.set(f"force_skills:{name}", total)
    elif key in _ATTRIBUTES and attributes[key] is not None:
        sheet.set(f"skills:{name}", total)
        if _ATTRIBUTES[key] != usual:
            sheet.set(f"skill_attributes:{base_skill(name)}", _ATTRIBUTES[key])
    else:
        sheet.note(f"The skill {quoted(name)} (+{_code(own)}) adds to no attribute of this sheet.")


def _skill_name(item: Node) -> str:
    name, system = item["name"].line, body(item)
    skill = system["skill"].line if item["type"].word == "specialization" else ""
    if skill and base_skill(skill_name(name)) != skill_name(skill):
        name = f"{skill}: {name}"
    return skill_name(f"(A) {name}" if system["isAdvancedSkill"].flag else name)


def _item(sheet: Builder, item: Node) -> None:
    name, kind, system = item["name"].line, item["type"].word, body(item)
    match kind:
        case "weapon":
            _weapon(sheet, name, system)
        case "armor":
            armor = Armor(name, _code(system["pr"].number or 0), _code(system["er"].number or 0))
            if system["equipped"].inner.flag is False:
                sheet.list_item("gear", name, f"{armor.protection}, not worn")
            else:
                sheet.append("armor", armor)
        case "manifestation":
            sheet.append("powers", name)
        case "gear" | "cybernetic":
            sheet.list_item("gear", name, count=system["quantity"].inner.number)
        case "specialability" | "advantage" | "disadvantage":
            sheet.list_item("abilities", name, system["description"].text)
        case "charactertemplate" | "speciestemplate":
            sheet.write("notes", name, "Template")
        case _:
            sheet.no_place_for(f"an item of the type {quoted(kind)}", name or item.raw)


def _weapon(sheet: Builder, name: str, system: Node) -> None:
    damage = system["damage"]
    pips = damage["score"].number or 0
    adds_strength = damage["str"].flag
    if adds_strength is None:
        adds_strength = system["subtype"].word.endswith("melee")
    adds_strength = adds_strength or bool(damage["muscle"].flag)
    if not (pips or adds_strength):
        sheet.list_item("gear", name, count=system["quantity"].inner.number)
        sheet.note(f"The file gives {quoted(name)} no single damage code, so it is listed as gear.")
        return
    skill = skill_name(system["stats.skill"].line)
    sheet.append(
        "weapons", Weapon(name, Damage(_code(pips), adds_strength), skill, damage["type"].word == "p")
    )


def _background(sheet: Builder, system: Node) -> None:
    sheet.describe(system["species"].inner.line, system["chartype"].inner.line)
    for field in _BACKGROUND:
        sheet.write("notes", system[field].inner.text, field.capitalize())


def _not_imported(sheet: Builder, actor: Node) -> None:
    system = body(actor)
    for field in ("custom2", "custom3", "custom4"):
        sheet.no_place_for(f"the field {field}", system[field].inner.raw)
    if level := system["wounds"].inner.number:
        sheet.note(f"The state of play is not imported: wound level {level}.")
    for holder in (actor, *actor["items"].entries):
        for effect in holder["effects"].entries:
            if effect["changes"] and not effect["disabled"].flag:
                title = (effect["name"] or effect["label"]).line
                sheet.note(f"The effect {quoted(title)} is not counted in the die codes.")
