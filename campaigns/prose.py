"""Storing what lives outside the ledger, which says only that it changed. Only `play` calls these."""

from campaigns.models import Note, Portrait
from campaigns.places import Place
from characters.games import AnyCharacter, AnyTable
from characters.models import PROSE, Character
from characters.sheets import Sheet, merge_prose
from characters.sizes import LONGEST_PROSE
from forcerules.cast import say, say_of_npc
from forcerules.prompts import new_id
from forcerules.refusal import Refusal

MOST_PORTRAITS = 2000
_ONE_LINE = ("name", "description")
_TITLES = {field.name: field.verbose_name for field in Character._meta.fields}


def write_sheet(campaign_id: str, character: AnyCharacter, changed: Sheet) -> None:
    if changed.portrait is not None:
        hang_portrait(campaign_id, character, changed.portrait)
        say(character, f"Changed on {character}’s sheet: portrait.")
    if not changed.prose:
        return
    stored = Character.objects.get(seat__campaign_id=campaign_id, seat__subject=character.id)
    for name, typed in changed.prose.items():
        before = getattr(stored, name)
        text = typed if name in _ONE_LINE else _merged(changed.prose_seen.get(name, before), typed, before)
        if text == before:
            continue
        setattr(stored, name, text)
        if name == "name":
            say(character, f"{before} is now called {text}.")
            say_of_npc(character, f"{before} is now called {text}.")
            character.draft.names[character.id] = text
        else:
            say(character, f"Changed on {character}’s sheet: {_TITLES[name]}.", to=PROSE[name])
    stored.save()


def write_note(campaign_id: str, table: AnyTable, name: str, place: Place, typed: str, seen: str) -> None:
    before = Note.objects.filter(campaign_id=campaign_id, place=name).values_list("text", flat=True).first()
    text = _merged(seen, typed, before or "")
    if text != (before or ""):
        Note.objects.update_or_create(campaign_id=campaign_id, place=name, defaults={"text": text})
        say(table, f"Changed: {place.title}.", to=place.audience)


def hang_portrait(campaign_id: str, character: AnyCharacter, image: bytes) -> None:
    """No bytes take the portrait down."""
    if not image:
        character.portrait = ""
        return
    if Portrait.objects.filter(campaign_id=campaign_id).count() >= MOST_PORTRAITS:
        raise Refusal(f"A campaign holds up to {MOST_PORTRAITS:,} portraits, replaced ones included.")
    character.portrait = Portrait.objects.create(campaign_id=campaign_id, tag=new_id(), image=image).tag


def _merged(seen: str, typed: str, stored: str) -> str:
    text = merge_prose(seen, typed, stored)
    if len(text) > LONGEST_PROSE:
        raise Refusal(f"With what somebody else wrote meanwhile, this is over {LONGEST_PROSE:,} characters.")
    return text
