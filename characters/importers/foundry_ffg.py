"""An actor of Foundry VTT's StarWarsFFG system."""

from characters.importers.ffg_builder import KINDS, FfgBuilder, labelled
from characters.importers.foundry import body, must_be_character
from characters.importers.foundry_ffg_totals import Totals, is_stowed, learned
from characters.importers.node import Node
from characters.importers.plain import quoted
from characters.importers.reading import Imported
from forcerules.ffg.lists import Critical
from forcerules.ffg.records import Kind
from forcerules.ffg.skills import CHARACTERISTICS

FORMAT = "Foundry VTT, StarWarsFFG"
_CALLING = ("species", "career", "specialization")
_TIES = {"obligation": "obligations", "duty": "duties"}
_LOOKS = ("gender", "age", "height", "build", "hair", "eyes", "features", "notes")


def recognises(actor: Node) -> bool:
    return bool(body(actor)["characteristics"] or body(actor)["stats.hullTrauma"])


def read(actor: Node) -> Imported:
    must_be_character(actor, ("character", *KINDS))
    sheet = FfgBuilder(actor, actor["name"].line, KINDS.get(actor["type"].word))
    system, totals = body(actor), Totals(actor)
    for name in CHARACTERISTICS:
        score = system["characteristics"][name]
        sheet.set(
            f"characteristics:{name}", totals.number(score["value"] if score.is_record else score, name)
        )
    for skill in system["skills"].entries:
        _skill(sheet, skill, totals)
    for item in actor["items"].entries:
        _item(sheet, item)
    _stats(sheet, system, totals)
    _ties(sheet, system)
    _background(sheet, actor)
    return sheet.finish()


def _skill(sheet: FfgBuilder, skill: Node, totals: Totals) -> None:
    rank = totals.number(skill["rank"] if skill.is_record else skill, skill.key)
    if sheet.kind is Kind.MINION and skill["groupskill"].flag:
        rank = 1
    name = (skill["custom"].flag and skill["label"].line) or skill.key or skill["name"].line
    sheet.skill(name, rank, career=totals.flag(skill["careerskill"]), under=skill["characteristic"].word)


def _stats(sheet: FfgBuilder, system: Node, totals: Totals) -> None:
    stats = system["stats"]
    if sheet.kind is Kind.MINION:
        sheet.thresholds(totals.number(system["unit_wounds.value"]) or None, None)
        sheet.set("group_size", system["quantity.max"].number or system["quantity.value"].number or None)
    else:
        wounds, strain = (totals.number(stats[name]["max"], name) for name in ("wounds", "strain"))
        sheet.thresholds(wounds, strain)
    sheet.soak(totals.number(stats["soak.value"], "soak"))
    for side in ("melee", "ranged"):
        sheet.set(f"{side}_defence", totals.number(stats["defence"][side], f"defence {side}"))
    sheet.set("bought_rating", totals.number(stats["forcePool.max"], "forcePool"))
    sheet.set("credits", stats["credits"].inner.number)
    if not sheet.npc:
        sheet.set("xp", totals.number(system["experience.available"]))
        sheet.set("xp_earned", totals.number(system["experience.total"]))
    for name, words in (("wounds", "wounds"), ("strain", "strain"), ("forcePool", "committed Force dice")):
        if in_use := stats[name]["value"].number:
            sheet.note(f"The state of play is not imported: {words} {in_use}.")


def _item(sheet: FfgBuilder, item: Node) -> None:
    name, kind, system = item["name"].line, item["type"].word, body(item)
    match kind:
        case "weapon":
            _weapon(sheet, name, system)
        case "armour" | "armor" if not is_stowed(item):
            sheet.armor(name, _adjusted(system["soak"]), _adjusted(system["defence"]))
        case "gear" | "armour" | "armor" | "itemattachment":
            sheet.list_item("gear", name, count=system["quantity"].inner.number)
        case "talent" | "ability":
            rank = system["ranks.ranked"].flag and system["ranks.current"].number
            sheet.list_item("abilities", labelled(name, rank) or name, system["description"].text)
        case "forcepower" | "specialization" | "signatureability":
            _tree(sheet, item)
        case "species":
            sheet.list_talents(name, (ability["name"].line for ability in system["abilities"].entries))
        case "criticalinjury" if system["min"].number:
            sheet.append("criticals", Critical(system["min"].number or 0, name))
        case "obligation" | "duty" | "motivation" | "background":
            _history(sheet, item)
        case _ if kind != "career":
            sheet.no_place_for(f"an item of the type {quoted(kind)}", name or item.raw)


def _tree(sheet: FfgBuilder, item: Node) -> None:
    name, kind = item["name"].line, item["type"].word
    if kind == "forcepower":
        sheet.power(name)
    elif kind == "signatureability":
        sheet.write("abilities", name, "Signature ability")
    sheet.list_talents(name, (cell["name"].line for cell in learned(item)))


def _history(sheet: FfgBuilder, item: Node) -> None:
    kind = body(item)["type"].word if item["type"].word == "obligation" else ""
    track = _TIES.get(kind or item["type"].word)
    if track:
        sheet.tie(track, item["name"].line, body(item)["magnitude"].number)
    else:
        sheet.write("notes", item["name"].line, (kind or item["type"].word).capitalize())


def _adjusted(rating: Node) -> int | None:
    """With its attachments, where the file has worked that out."""
    return rating["adjusted"].number or rating.inner.number


def _weapon(sheet: FfgBuilder, name: str, system: Node) -> None:
    adds_brawn = system["characteristic"].inner.word == "brawn"
    # The adjusted damage of such a weapon has the Brawn in it already.
    damage = system["damage"].inner.number if adds_brawn else _adjusted(system["damage"])
    qualities = [labelled("Crit", _adjusted(system["crit"])), system["range"].inner.line]
    for quality in system["itemmodifier"].entries:
        title = quality["name"].line.removesuffix(" Quality")
        qualities.append(labelled(title, body(quality)["rank"].number) or title)
    if not system["itemmodifier"]:
        qualities.append(system["special"].inner.line)
    sheet.weapon(name, system["skill"].inner.line, damage, adds_brawn=adds_brawn, qualities=qualities)
    sheet.write("gear", ", ".join(each["name"].line for each in system["itemattachment"].entries), name)


def _ties(sheet: FfgBuilder, system: Node) -> None:
    for bond, track in _TIES.items():
        for tie in system[f"{bond}list"].entries:
            sheet.tie(track, tie["type"].line, tie["magnitude"].number)
        if track not in sheet.values and (size := system[bond]["value"].number):
            name = system[bond]["type"].line
            sheet.tie(track, bond.capitalize() if name in ("", "Number") else name, size)
    for score in ("morality", "conflict"):
        sheet.no_place_for(score.capitalize(), system[score].inner.number)


def _background(sheet: FfgBuilder, actor: Node) -> None:
    system, items = body(actor), actor["items"].entries
    named = [item["name"].line for kind in _CALLING for item in items if item["type"].word == kind]
    sheet.describe(*(system[field].inner.line for field in ("species", "career", "specialisation")), *named)
    for field in _LOOKS:
        sheet.write("notes", system["general"][field].text, field.capitalize())
    for motive in system["motivation"].entries:
        sheet.write("notes", motive.text, motive.key.capitalize())
    for motive in (system["general.motivation1"], system["general.motivation2"]):
        sheet.list_item("notes", motive["type"].line, motive["description"].text)
    sheet.write("notes", system["biography"].inner.text)
