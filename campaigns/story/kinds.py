"""The kinds by which the log is filtered.

A line's kind is read off the line itself: its dice, its moment and the game's words in it. The action behind
it is never asked, for that may be the secret: wounds from a Tempest must file like any others.
"""

from collections.abc import Iterable
from dataclasses import dataclass

from django.db.models import Q

HAS_DICE = ~Q(dice=[])


def any_of(conditions: Iterable[Q]) -> Q:
    return Q(*conditions, _connector=Q.OR)


def saying(phrases: str) -> Q:
    """Lines that hold one of these phrases, which are parted by commas."""
    return any_of(Q(text__icontains=phrase) for phrase in phrases.split(", "))


@dataclass(frozen=True)
class Kind:
    label: str
    lines: Q


def _kind(label: str, marked: Q, phrases: str) -> Kind:
    # What the GM tells the table is story, whatever words it uses.
    return Kind(label, marked | (saying(phrases) & ~Q(moment="chapter")))


_NAMED = {
    "rolls": _kind("Rolls", HAS_DICE, " roll, difficulty"),
    "force": _kind(
        "The Force",
        Q(moment__in=["force", "dark", "fall", "light", "gift", "disturbance", "destiny"]),
        "Force, dark side, dark point, light point, Destiny, Disturbance, Conflict, Gift, Despair, "
        "point turns, points turn, atone, tempt, favor, toll, GM warns, backs down",
    ),
    "fights": _kind(
        "Fights and harm",
        Q(moment="fight") | Q(text__startswith="Round "),
        "fight, encounter, initiative, ’s turn, their round, damage, wound, strain, stun, incapacitated, "
        "critical, heal, recover",
    ),
    "advancement": _kind(
        "Awards and advancement",
        Q(moment="award"),
        "Character Point, XP, award, learns, improves, raises, Obligation, Duty, Contribution",
    ),
    "sheets": _kind(
        "Sheets and gear",
        Q(text__startswith="Changed "),
        "GM sets, player sets, asks to, GM agrees, Not changed, now called, credits",
    ),
    "story": _kind("Story", Q(moment="chapter"), "joins the, the story, retires"),
    "undos": Kind("Undos", Q(moment="undo")),
}

KINDS = _NAMED | {"other": Kind("Everything else", ~any_of(kind.lines for kind in _NAMED.values()))}
