"""Comparing the current values with the ledger that they come from."""

from collections.abc import Iterator
from typing import Any

from campaigns import ledger
from campaigns.models import Campaign, Change


def differences() -> Iterator[str]:
    for campaign in Campaign.objects.order_by("created"):
        yield from differences_in(campaign)


def differences_in(campaign: Campaign) -> list[str]:
    with ledger.locked(campaign.id):
        values, names = ledger.current(campaign.id)
        stored = {(who, track): value for who, tracks in values.items() for track, value in tracks.items()}
        faults = _faults(campaign, stored)
        return [f"{campaign}: {names.get(who, who)}: {track}: {what}" for (who, track), what in faults]


def _faults(campaign: Campaign, stored: dict[tuple[str, str], Any]) -> Iterator[tuple[tuple[str, str], str]]:
    """Each change must start where the last one ended, and the last must be the current value."""
    folded: dict[tuple[str, str], Any] = {}
    changes = Change.objects.filter(campaign=campaign).order_by("id")
    for who, track, before, after in changes.values_list("subject", "track", "before", "after").iterator():
        if (last := folded.get((who, track))) != before:
            yield (who, track), f"a change starts at {before!r}, but the last ended at {last!r}"
        folded[who, track] = after
    for place in sorted(folded.keys() | stored.keys()):
        if stored.get(place) != folded.get(place):
            yield place, f"it is {stored.get(place)!r}, but the ledger says {folded.get(place)!r}"
