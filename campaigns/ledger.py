"""Loading a campaign's current values, and appending an entry. Only `play` appends."""

import threading
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict
from typing import Any

from django.db import transaction

from campaigns import channels, live
from campaigns.models import Campaign, Change, Current, Entry, Line, Seat
from campaigns.viewer import Viewer
from characters.games import Game
from forcerules import draft as drafts
from forcerules.cast import KNOWN_OF_AN_NPC, Role
from forcerules.draft import TABLE, Audience, Draft
from forcerules.refusal import Refusal

# SQLite has one writer at a time, and a queue here is fairer than its busy handler.
_writers = threading.RLock()


@contextmanager
def in_turn() -> Iterator[None]:
    """A transaction that waits in the writers' queue."""
    with _writers, transaction.atomic():
        yield


@contextmanager
def locked(campaign_id: str) -> Iterator[bool]:
    """A transaction in which nobody else changes this campaign. Gives whether it is archived."""
    with in_turn():
        row = Campaign.objects.select_for_update().filter(id=campaign_id).values_list("archived").first()
        if row is None:
            raise Refusal("This campaign has been deleted.")
        yield row[0]


def current(campaign_id: str) -> tuple[dict[str, dict[str, Any]], dict[str, str]]:
    """Every subject's tracks, and the characters' names in the order in which they came."""
    values = dict(Current.objects.filter(campaign_id=campaign_id).values_list("subject", "tracks"))
    names = dict(Seat.objects.filter(campaign_id=campaign_id).values_list("subject", "character__name"))
    return values, names


def load(campaign_id: str) -> Draft:
    return Draft(*current(campaign_id))


def append(viewer: Viewer, draft: Draft, entry: Entry) -> Entry:
    """Store all that a draft changed and said as one entry, and wake those who may know of it."""
    campaign_id, table = viewer.campaign_id, viewer.game.table(draft)
    changes = [
        Change(campaign_id=campaign_id, audience=_audience(viewer.game, draft, change), **vars(change))
        for change in draft.changes()
    ]
    lines = [Line(campaign_id=campaign_id, **asdict(line)) for line in draft.lines]
    entry.campaign_id, entry.reads = campaign_id, _by_subject(draft.reads)
    entry.undoable = entry.undoable and bool(changes)
    # An adventure's end belongs to the adventure that it ends, a session's start to the one that it starts.
    entry.session, entry.adventure = table.session, min(entry.adventure or table.adventure, table.adventure)
    entry.save(force_insert=True)
    rows: list[Line | Change] = [*lines, *changes]
    for row in rows:
        row.entry = entry
    Line.objects.bulk_create(lines)
    Change.objects.bulk_create(changes)
    _keep_current(campaign_id, draft, {change.subject for change in changes})
    live.signal(
        name for row in rows for name in channels.for_audience(campaign_id, row.audience, row.subject)
    )
    return entry


def _keep_current(campaign_id: str, draft: Draft, subjects: set[str]) -> None:
    Current.objects.bulk_create(
        [Current(campaign_id=campaign_id, subject=who, tracks=draft.tracks(who)) for who in sorted(subjects)],
        update_conflicts=True,
        unique_fields=["campaign", "subject"],
        update_fields=["tracks"],
    )


def _audience(game: Game, draft: Draft, change: drafts.Change) -> Audience:
    """The track's own audience, except that an NPC shows the table only its face, coming and going."""
    role = draft.tracks(change.subject).get("role")
    if change.track == "role":
        known = {change.before, change.after} & {Role.PLAYER, Role.NPC}
        return Audience.TABLE if known else Audience.GM
    if (
        change.subject == TABLE
        or role == Role.PLAYER
        or (role == Role.NPC and change.track in KNOWN_OF_AN_NPC)
    ):
        return game.definition(change.subject, change.track).audience
    return Audience.GM


def _by_subject(reads: set[tuple[str, str]]) -> dict[str, list[str]]:
    grouped = defaultdict(list)
    for subject, track in sorted(reads):
        grouped[subject].append(track)
    return dict(grouped)
