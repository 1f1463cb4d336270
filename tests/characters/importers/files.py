"""Small files of each format, made up for the tests."""

import base64
import io
import json

from PIL import Image

from characters.importers import read

SCORES = {"Brawn": 3, "Agility": 2, "Intellect": 4, "Cunning": 2, "Willpower": 1, "Presence": 2}


def as_file(content):
    return content.encode() if isinstance(content, str) else json.dumps(content).encode()


def only(content):
    [character] = read(content if isinstance(content, bytes) else as_file(content)).characters
    return character


def lines(character, track):
    return list(map(str, character.sheet.values[track]))


def remarks(character):
    return " ".join(character.not_understood)


def picture():
    saved = io.BytesIO()
    Image.new("RGB", (30, 40), "teal").save(saved, "PNG")
    return base64.b64encode(saved.getvalue()).decode()


def item(item_type, name, **system):
    return {"type": item_type, "name": name, "system": system}


def effect(changes, **more):
    return {
        "changes": [{"key": f"system.{key}", "mode": 2, "value": by} for key, by in changes.items()]
    } | more


def ffg_actor(*more_items, **fields):
    system = {
        "characteristics": {name: {"value": score} for name, score in SCORES.items()},
        "skills": {
            "Ranged: Light": {"rank": 2, "characteristic": "Agility", "careerskill": True},
            "Knowledge: Lore": {"rank": 1, "characteristic": "Intellect"},
            "Cool": {"rank": 0, "characteristic": "Presence", "groupskill": True},
            "Sabacc": {"rank": 3, "characteristic": "Cunning"},
        },
        "stats": {
            "wounds": {"value": 4, "max": 13},
            "strain": {"value": 0, "max": 11},
            "soak": {"value": 3},
            "defence": {"melee": 0, "ranged": 1},
            "forcePool": {"max": 0},
            "credits": {"value": 1250},
        },
        "experience": {"available": 15, "total": 140},
        "quantity": {"value": 2, "max": 4},
        "unit_wounds": {"value": 5},
        "obligationlist": {"a": {"type": "Debt", "magnitude": 10}},
        "dutylist": {"b": {"type": "Sabotage", "magnitude": 5}},
        "biography": "<p>Born &amp; raised</p><p>on a barge.<script>alert(1)</script></p>",
    }
    items = [
        item("species", "Duros"),
        item("gear", "Stimpack", quantity={"value": 3}),
        item("talent", "Grit", ranks={"ranked": True, "current": 2}),
        item(
            "forcepower", "Move", upgrades={"a": {"name": "Range", "islearned": True}, "b": {"name": "Hurl"}}
        ),
        item(
            "weapon",
            "Knife, notched",
            skill={"value": "Melee"},
            characteristic={"value": "Brawn"},
            damage={"value": 1, "adjusted": 4},
            crit={"value": 2},
            itemmodifier=[item("itemmodifier", "Pierce Quality", rank=2)],
        ),
    ]
    return {"name": "Vessa", "type": "character", "system": system, "items": [*items, *more_items]} | fields


def d6_actor(*more_items, **fields):
    pips = {"agi": 11, "kno": 6, "mec": 7, "per": 9, "str": 8, "tec": 6, "met": 0}
    system = {
        "attributes": {key: {"base": base, "score": 0, "mod": -3} for key, base in pips.items()},
        "characterpoints": {"value": 7},
        "fatepoints": {"value": 2},
        "custom1": {"value": 1},
        "metaphysicsextranormal": {"value": True},
        "species": {"content": "Sullustan"},
    }
    items = [
        item("skill", "Blaster", attribute="agi", base=4),
        item("skill", "Dodge", attribute="agi", base=0),
        item("specialization", "Hold-out", attribute="agi", base=6, skill="Blaster"),
        item("skill", "Cooking", attribute="kno", base=1),
        item("skill", "Medicine", attribute="tec", base=3, isAdvancedSkill=True),
        item("skill", "Sense", attribute="met", base=5),
        item("manifestation", "Life Detection"),
        item("weapon", "Pistol", damage={"type": "e", "score": 12}, stats={"skill": "Blaster"}),
        item("weapon", "Club", subtype="Melee", damage={"type": "p", "score": 3}),
        item("armor", "Vest", pr=3, er=1),
    ]
    return {"name": "Nib", "type": "character", "system": system, "items": [*items, *more_items]} | fields


def adversary(**fields):
    axe = {"name": "Axe", "skill": "Melee", "plus-damage": 2, "critical": 3, "qualities": ["Vicious 1"]}
    return {
        "name": "Dock Boss",
        "type": "Nemesis",
        "characteristics": dict(SCORES),
        "derived": {"soak": 5, "wounds": 15, "strain": 12, "defence": [0, 1]},
        "skills": {"Piloting: Space": 2, "Lightsaber (Cunning)": 1},
        "talents": ["Adversary 1", "Force Rating 2"],
        "abilities": [{"name": "Force Power: Bind", "description": "Spend :forcepip:."}, "Force Power: Seek"],
        "weapons": ["Stun baton", axe],
        "gear": ["Thick coat (+2 Soak)"],
    } | fields


def oggdude(more=""):
    return f"""<?xml version="1.0" encoding="utf-16"?>
<Character><Name/><Description><CharName>Orrin</CharName></Description>
<Characteristics><CharCharacteristic><Key>BR</Key>
  <Rank><SpeciesRanks>2</SpeciesRanks><PurchasedRanks>1</PurchasedRanks></Rank></CharCharacteristic>
</Characteristics>
<Skills>
  <CharSkill><Key>SW</Key><isCareer>true</isCareer>
    <Rank><PurchasedRanks>2</PurchasedRanks><NonCareerRanks>2</NonCareerRanks></Rank></CharSkill>
  <CharSkill><Key>COOL</Key><Rank/></CharSkill>
  <CharSkill><Key>JUGGLE</Key><Rank><CareerRanks>1</CareerRanks></Rank></CharSkill>
</Skills>
<ForcePowers>
  <CharForcePower><Name>Move</Name><ForceAbilities>
    <CharForceAbility><Key>MOVEBASIC</Key><Purchased>true</Purchased></CharForceAbility>
  </ForceAbilities></CharForcePower>
  <CharForcePower><Name>Seek</Name><ForceAbilities>
    <CharForceAbility><Key>SEEKBASIC</Key></CharForceAbility>
  </ForceAbilities></CharForcePower>
</ForcePowers>
<ObOptions><StartingSize>5</StartingSize></ObOptions>
<Obligations><CharObligation><Name>Oath</Name><Size>15</Size></CharObligation></Obligations>
<Experience><ExperienceRanks><SpeciesRanks>100</SpeciesRanks></ExperienceRanks>
  <UsedExperience>90</UsedExperience></Experience>
<Attributes><SoakValue><StartingRanks>3</StartingRanks></SoakValue>
  <ForceRating><TalentRanks>1</TalentRanks></ForceRating></Attributes>
<Weapons><CharWeapon><ItemKey>SLING</ItemKey><Key>1</Key><Count>2</Count></CharWeapon></Weapons>
{more}</Character>"""
