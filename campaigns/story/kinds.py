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
        "point turns, points turn, light and, atone, tempt, favor, toll, GM warns, backs down",
    ),
    "fights": _kind(
        "Fights and harm",
        Q(moment__in=["encounter", "wound"])
        | any_of(Q(text__startswith=start) for start in ("Round ", "An encounter ", "The encounter ")),
        "encounter, initiative, ’s turn, their round, damage, wound, strain, stun, incapacitated, "
        "critical, heal, recover, killed, unhurt, goes down, takes losses, still stand, act first, "
        "has acted, slot passes",
    ),
    "advancement": _kind(
        "Awards and advancement",
        Q(moment__in=["award", "advance"]),
        "Character Point,  XP, award, asks to raise, Obligation, Duty, Contribution",
    ),
    "sheets": _kind(
        "Sheets and gear",
        Q(text__startswith="Changed"),
        "GM sets, player sets, asks to set, GM agrees, Not changed, now called, credits",
    ),
    "story": _kind("Story", Q(moment="chapter"), "joins the party, joins the NPCs, the story"),
    "undos": Kind("Undos", Q(moment="undo")),
}

KINDS = _NAMED | {"other": Kind("Everything else", ~any_of(kind.lines for kind in _NAMED.values()))}
