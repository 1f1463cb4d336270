"""Importing a character again: take what the file has changed, and keep what play has.

An import leaves a fingerprint of its file, against which both sides are compared the next time.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any
from zlib import crc32

import msgspec

from characters.games import AnyCharacter
from characters.labels import in_words, label_of
from characters.sheets import Sheet
from forcerules.tracks import definition

Fingerprint = dict[str, int]
# A character's player may read its fingerprint and is woken by a change to it, so the GM's notes stay out.
_MARKED_TEXTS = ("abilities", "gear", "notes")
_LONG_TEXTS = (*_MARKED_TEXTS, "gm_notes")


@dataclass(frozen=True)
class Difference:
    track: str
    label: str
    now: str
    in_file: str
    value: Any
    taken: bool  # unless somebody decides otherwise

    def __str__(self) -> str:
        if self.taken:
            return f"{self.label}: {self.now} -> {self.in_file}"
        return f"{self.label}: stays {self.now}, as play left it (the file has {self.in_file})"


def mark(value: object) -> int:
    return crc32(msgspec.json.encode(value, order="sorted"))


def name_mark(name: str) -> str:
    return f"#name {mark(name.casefold())}"


def fingerprint(sheet: Sheet) -> Fingerprint:
    """A mark for each track's value. Keys that start with "#" stand for the name and the lines of prose."""
    lines = [f"#{mark(line)}" for name in _MARKED_TEXTS for line in sheet.prose.get(name, "").splitlines()]
    marks = {track: mark(value) for track, value in sheet.values.items() if value is not None}
    return marks | dict.fromkeys([name_mark(sheet.prose["name"]), *lines], 0)


def differences(character: AnyCharacter, sheet: Sheet, began_as: Mapping[str, Any]) -> list[Difference]:
    """`began_as` is how the character was created, and stands in for what no earlier file has stated."""
    last_file = {track: each for track, each in (character.imported or {}).items() if track[0] != "#"}
    base = {track: mark(stored) for track, stored in began_as.items()} | last_file
    found = []
    for track in sorted(sheet.values.keys() | last_file.keys()):
        declared = definition(type(character), track)
        now, new = declared.read(character, track), sheet.values.get(track, declared.default)
        if now != new:
            was = base.get(track, mark(declared.default))
            label = label_of(declared, track) or f"What {track.partition(':')[2]} goes with"
            found.append(Difference(track, label, in_words(now), in_words(new), new, mark(now) == was))
    return found


def added_prose(character: AnyCharacter, stored: Mapping[str, str], sheet: Sheet) -> dict[str, str]:
    """Prose can't be undone, so an import only ever adds the lines that are new in its file."""
    grown = {}
    for name in _LONG_TEXTS:
        have = stored.get(name, "").splitlines()
        lines = [line for line in sheet.prose.get(name, "").splitlines() if line and line not in have]
        if new := [line for line in lines if f"#{mark(line)}" not in (character.imported or {})]:
            grown[name] = "\n".join([*have, *new])
    if sheet.prose.get("description") and not stored.get("description"):
        grown["description"] = sheet.prose["description"]
    return grown
