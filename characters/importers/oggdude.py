"""A character saved by OggDude's generator.

The file names most things by a key into the generator's own data, which it doesn't include.
"""

from characters.importers import xml_tree
from characters.importers.ffg_builder import KINDS, FfgBuilder, labelled
from characters.importers.node import Node, fold
from characters.importers.pictures import read_portrait
from characters.importers.plain import quoted
from characters.importers.reading import Reading
from forcerules.ffg.records import Kind
from forcerules.ffg.skills import CHARACTERISTICS
from forcerules.refusal import Refusal

FORMAT = "OggDude character"
_CHARACTERISTICS = dict(zip(("br", "ag", "int", "cun", "wil", "pr"), CHARACTERISTICS, strict=True))
_SKILLS = dict(
    pair.strip().split("=")
    for pair in """astro=Astrogation, athl=Athletics, brawl=Brawl, charm=Charm, coerc=Coercion,
    comp=Computers, cool=Cool, coord=Coordination, core=Core Worlds, decep=Deception, disc=Discipline,
    edu=Education, gunn=Gunnery, lead=Leadership, ltsaber=Lightsaber, lore=Lore, mech=Mechanics, med=Medicine,
    melee=Melee, neg=Negotiation, out=Outer Rim, perc=Perception, pilotpl=Piloting (Planetary),
    pilotsp=Piloting (Space), ranghvy=Ranged (Heavy), ranglt=Ranged (Light), resil=Resilience,
    skul=Skulduggery, steal=Stealth, sw=Streetwise, surv=Survival, und=Underworld, vigil=Vigilance,
    warf=Warfare, xen=Xenology, cybernetics=Cybernetics (Intellect)""".split(",")  # noqa: SIM905
)
_LOOKS = ("Gender", "Age", "Height", "Build", "Hair", "Eyes", "OtherFeatures")
_NO_PLACE = {
    "Vehicles": "a vehicle",
    "NPCs": "a companion",
    "Schematics": "a schematic",
    "Rewards": "a reward",
}


def read(text: str) -> Reading:
    tag, root = xml_tree.parse(text)
    name = (root["Description.CharName"] or root["Name"]).line
    if "vehicle" in fold(tag):
        raise Refusal(f"{quoted(name) if name else 'This'} is a vehicle, not a character.")
    if fold(tag) not in ("character", "adversary") or not root["Characteristics"]:
        raise Refusal(f"This XML holds {quoted(tag)} with no characteristics: it is no OggDude character.")
    kind = KINDS.get(root["Type"].word, Kind.NEMESIS) if fold(tag) == "adversary" else None
    sheet = FfgBuilder(root, name, kind)
    for part in (_traits, _talents, _equipment, _numbers, _background):
        part(sheet, root)
    sheet.portrait = read_portrait(root["Portrait"])
    return Reading(FORMAT, [sheet.finish()])


def _total(ranks: Node) -> int | None:
    """`NonCareerRanks` repeats purchased ranks, for pricing."""
    if not ranks.is_record:
        return ranks.number
    parts = [part for part in ranks.entries if fold(part.key).endswith("ranks")]
    return sum(part.number or 0 for part in parts if fold(part.key) != "noncareerranks")


def _title(entry: Node) -> str:
    """Its name, or else the key that stands for it."""
    custom = (each["Name"] for each in entry.entries if fold(each.key).startswith("custom"))
    key = (part for part in entry.entries if fold(part.key).endswith("key") and fold(part.key) != "key")
    names = (entry["Rename"], entry["Name"], *custom, *key, entry["Key"])
    return next((name.line for name in names if name), "")


def _traits(sheet: FfgBuilder, root: Node) -> None:
    for trait in root["Characteristics"].entries:
        name = _CHARACTERISTICS.get(trait["Key"].word) or trait["Name"].word or trait["Key"].word
        sheet.set(f"characteristics:{name}", _total(trait["Rank"]) or 0)
    for skill in root["Skills"].entries:
        name = _SKILLS.get(skill["Key"].word) or (skill["Name"] or skill["Key"]).line
        rank, career = _total(skill["Rank"]), bool(skill["isCareer"].flag)
        if sheet.kind is Kind.MINION and career:
            rank = 1
        if rank or career:
            under = _CHARACTERISTICS.get((skill["CharKeyOverride"] or skill["CharKey"]).word, "")
            sheet.skill(name, rank, career=career, under=under)


def _bought(cells: Node) -> list[str]:
    return [_title(cell) for cell in cells.entries if cell["Purchased"].flag]


def _talents(sheet: FfgBuilder, root: Node) -> None:
    for tree in root["Specializations"].entries:
        sheet.list_talents(_title(tree), _bought(tree["Talents"]))
    for power in root["ForcePowers"].entries:
        if upgrades := _bought(power["ForceAbilities"]):
            sheet.power(_title(power))
            sheet.list_talents(_title(power), upgrades)
    for ability in root["SigAbilities"].entries:
        sheet.list_talents(_title(ability), (name for cells in ability.entries for name in _bought(cells)))
    for own in (*root["Talents"].entries, *root["Abilities"].entries):
        name = labelled(_title(own), own["Ranks"].number) or _title(own)
        sheet.list_item("abilities", name, own["Description"].text)


def _equipment(sheet: FfgBuilder, root: Node) -> None:
    for part in ("Weapons", "Armor", "Gear", "Items"):
        for item in root[part].entries:
            if item["Key"].word == "unarmed":
                continue
            sheet.list_item("gear", _title(item), item["Notes"].text, item["Count"].number)
            if part in ("Weapons", "Armor"):
                sheet.note(f"The file only names {quoted(_title(item))}, so it is listed as gear.")
    for weapon in root["SpecialWeapons"].entries:
        bonus = weapon["DamageAdd"].number
        qualities = [labelled("Crit", weapon["Crit"].number), weapon["Range"].line]
        qualities += [
            f"{_title(each)} {each['Count'].line}".strip() for each in weapon["Descriptors"].entries
        ]
        skill, damage = _SKILLS.get(weapon["SkillKey"].word, ""), bonus or weapon["Damage"].number
        sheet.weapon(_title(weapon), skill, damage, adds_brawn=bool(bonus), qualities=qualities)
    for armor in root["SpecialArmor"].entries:
        sheet.armor(_title(armor), armor["Soak"].number, armor["Defense"].number)


def _numbers(sheet: FfgBuilder, root: Node) -> None:
    stats = root["Attributes"]
    sheet.thresholds(_total(stats["WoundThreshold"]), _total(stats["StrainThreshold"]))
    sheet.soak(_total(stats["SoakValue"]))
    for side in ("melee", "ranged"):
        sheet.set(f"{side}_defence", _total(stats[f"Defense{side}"]))
    sheet.set("bought_rating", _total(stats["ForceRating"]))
    sheet.set("credits", root["Credits"].number)
    if not sheet.npc and (earned := _total(root["Experience.ExperienceRanks"])) is not None:
        sheet.set("xp_earned", earned)
        sheet.set("xp", earned - (root["Experience.UsedExperience"].number or 0))
    for track in ("obligations", "duties"):
        for tie in root[track].entries:
            sheet.tie(track, _title(tie), tie["Size"].number)
            sheet.write("notes", tie["Notes"].text, _title(tie))


def _background(sheet: FfgBuilder, root: Node) -> None:
    trees = (_title(tree) for tree in root["Specializations"].entries)
    sheet.describe(root["Species.SpeciesKey"].line.title(), *trees)
    for field in _LOOKS:
        sheet.write("notes", root["Description"][field].text, field.removeprefix("Other"))
    for field in ("Career", "Class", "Hook", "Attitude"):
        sheet.write("notes", root[field][f"{field}Key"].line, field)
    for motive in root["Motivations"].entries:
        sheet.list_item("notes", f"Motivation: {_title(motive)}", motive["Notes"].text)
    sheet.write("notes", root["Story"].text)
    sheet.no_place_for("Morality", root["Morality.MoralityValue"].number)
    for part, what in _NO_PLACE.items():
        for entry in root[part].entries:
            sheet.no_place_for(what, _title(entry))
