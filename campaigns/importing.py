"""Bringing what an importer has read into a campaign: as a new character, or onto the one that it was."""

from collections.abc import Collection
from dataclasses import dataclass, replace

from campaigns import ledger, library, play, visible
from campaigns.viewer import Viewer
from characters import reimport
from characters.forms import blank_form
from characters.games import GAMES, AnyCharacter
from characters.importers.reading import Imported, Reading
from characters.labels import in_words, label_of
from characters.sheets import Sheet
from forcerules.cast import Role
from forcerules.draft import Draft
from forcerules.refusal import Refusal

ROLES = {"player": Role.PLAYER, "npc": Role.HIDDEN}


def for_campaign(viewer: Viewer, reading: Reading) -> Reading:
    """Only this game's characters, each under a name of its own, and with nothing of a GM's for a player."""
    kept: list[Imported] = []
    left_out, names = list(reading.left_out), set[str]()
    for each in reading.characters:
        prose = each.sheet.prose
        if each.game != viewer.game.name:
            left_out.append(f"{prose['name']} is for {GAMES[each.game].title}, not {viewer.game.title}.")
            continue
        prose["name"] = library.numbered(prose["name"], names)
        names.add(prose["name"])
        if not viewer.is_gm and prose.pop("gm_notes", ""):
            each.not_understood.append("The file’s GM’s notes were left out.")
        kept.append(each)
    if not kept:
        raise Refusal(" ".join(left_out[:3]) or "There is no character in this.")
    return Reading(reading.format, kept, left_out)


def namesakes(viewer: Viewer, state: Draft, name: str) -> list[AnyCharacter]:
    """The viewer's characters that have this name, or had it when they were last imported."""
    own = [viewer.game.character(state, who) for who in state.names if viewer.plays(who)]
    named = [each for each in own if str(each).casefold() == name.casefold()]
    return named or [each for each in own if reimport.name_mark(name) in (each.imported or {})]


def completed(viewer: Viewer, imported: Imported, role: Role) -> Imported:
    """With what a new character starts with, wherever the file is silent, and a note that says so."""
    starting = blank_form(viewer.game, role, None).initial
    assumed = {track: value for track, value in starting.items() if track not in imported.sheet.values}
    told = [f"{label_of(viewer.game.definition('', t), t)} {in_words(value)}" for t, value in assumed.items()]
    notes = [f"Not in the file, so assumed: {', '.join(told)}."] if told else []
    sheet = replace(imported.sheet, values=assumed | imported.sheet.values)
    return replace(imported, sheet=sheet, not_understood=imported.not_understood + notes)


def create(viewer: Viewer, imported: Imported, role: Role, corrections: Sheet, key: str = "") -> str:
    read = completed(viewer, imported, role).sheet
    values = read.values | corrections.values | {"imported": reimport.fingerprint(imported.sheet)}
    sheet = Sheet(read.prose | corrections.prose, values, portrait=read.portrait)
    return play.create_character(viewer, sheet, role, key=key)


@dataclass(frozen=True)
class Update:
    """What importing a sheet onto a character would do."""

    who: str
    name: str
    differences: list[reimport.Difference]
    prose: Sheet
    fingerprint: reimport.Fingerprint

    @property
    def price(self) -> str:
        return str(reimport.mark([self.who, [(each.track, each.now) for each in self.differences]]))

    def apply(self, viewer: Viewer, tracks: Collection[str] | None = None, key: str = "") -> None:
        """Take these tracks from the file: by default, those that play has left alone."""
        taken = [
            each for each in self.differences if (each.taken if tracks is None else each.track in tracks)
        ]
        values = {each.track: each.value for each in taken}
        if values or self.prose.prose or self.prose.portrait:
            changed = replace(self.prose, values=values | {"imported": self.fingerprint})
            play.reimport(viewer, self.who, changed, key=key)


def update(viewer: Viewer, character: AnyCharacter, sheet: Sheet) -> Update:
    stored = visible.prose(viewer, character.id, character.role)
    grown = reimport.added_prose(character, stored, sheet)
    return Update(
        character.id,
        str(character),
        reimport.differences(character, sheet, visible.as_created(viewer, character.id)),
        Sheet(grown, prose_seen=stored, portrait=None if character.portrait else sheet.portrait or None),
        reimport.fingerprint(sheet),
    )


def bring_in(viewer: Viewer, imported: Imported, role: Role | None, key: str = "") -> Update | None:
    """Without a preview. Returns the update, if the character was there already."""
    name = imported.sheet.prose["name"]
    with ledger.locked(viewer.campaign_id):
        found = namesakes(viewer, visible.state(viewer), name)
        if len(found) > 1:
            raise Refusal(
                f"{len(found)} characters are called {name}. Rename one, so that it is clear which."
            )
        if not found:
            create(viewer, imported, role or role_for(viewer, imported), Sheet(), key)
            return None
        planned = update(viewer, found[0], imported.sheet)
        planned.apply(viewer, key=key)
        return planned


def role_for(viewer: Viewer, imported: Imported) -> Role:
    return Role.HIDDEN if imported.npc and viewer.is_gm else Role.PLAYER
