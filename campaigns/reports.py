"""Summaries for the GM, worked out from the ledger or from a rehearsal."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from typing import Any

from campaigns import visible
from campaigns.screens import d6
from campaigns.viewer import Viewer
from forcerules.d6.table import Character
from forcerules.draft import Draft
from forcerules.ffg.conflict import Reason


def outcome(board: d6.Board, rehearsed: Draft) -> list[dict[str, Any]]:
    """Each character before and after an adventure's end, with what would be said of them."""
    rows = [
        {
            "before": card,
            "after": Character(rehearsed, card.id),
            "lines": [line for line in rehearsed.lines if line.subject == card.id],
        }
        for card in board.cards
    ]
    return [row for row, card in zip(rows, board.cards, strict=True) if row["lines"] or not card.npc]


def conflict(viewer: Viewer, names: Mapping[str, str]) -> list[dict[str, Any]]:
    """Conflict by session, character and reason, the latest session first."""
    tracks = {f"conflict_by_reason:{reason.name.lower()}": reason for reason in Reason}
    booked = visible.standing_changes(viewer).filter(subject__in=list(names), track__in=list(tracks))
    sessions: defaultdict[int, defaultdict[str, Counter[Reason]]] = defaultdict(lambda: defaultdict(Counter))
    for session, who, track, before, after in booked.values_list(
        "entry__session", "subject", "track", "before", "after"
    ):
        sessions[session][who][tracks[track]] += (after or 0) - (before or 0)
    return [
        {
            "number": number,
            "total": sum(reasons.total() for reasons in by_character.values()),
            "rows": [
                {"name": names[who], "total": reasons.total(), "reasons": reasons.most_common()}
                for who, reasons in by_character.items()
            ],
        }
        for number, by_character in sorted(sessions.items(), reverse=True)
    ]
