"""What screens show beyond the tracks themselves: prices, odds and lists, worked out by asking the rules.

Each game's `Card` and `Board` are its character and its table, over the state that `visible` lets through.
"""

from django.http import Http404

from campaigns import visible
from campaigns.screens import d6, ffg
from campaigns.viewer import Viewer

AnyBoard = d6.Board | ffg.Board
AnyCard = d6.Card | ffg.Card
_BOARDS: dict[str, type[AnyBoard]] = {"d6": d6.Board, "ffg": ffg.Board}


def board_for(viewer: Viewer) -> AnyBoard:
    return _BOARDS[viewer.game.name](visible.state(viewer))


def card_for(viewer: Viewer, board: AnyBoard, who: str) -> AnyCard:
    """Of an NPC, players have no sheet to look at."""
    if who not in board.draft.names:
        raise Http404
    card = board.card(who)
    if card.npc and not viewer.is_gm:
        raise Http404
    if card.npc:
        viewer.must_see_secrets()
    return card
