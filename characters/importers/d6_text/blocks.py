"""Where one stat block ends and the next begins, and which line is its title."""

from dataclasses import dataclass, field

from characters.importers.d6_text.pieces import Piece
from characters.importers.d6_text.words import A_CODE, pattern, trimmed, without_asides
from forcerules.refusal import Refusal

LONGEST_TITLE = 120
_ANCHORS = ("attribute", "all_stats", "force_skill", "vehicle")
_COLLECTION = pattern(
    r"\b(?:characters|npcs|pcs|pregens|campaign|roster|stat ?blocks?|stats|sheets?|page \d)\b"
)


@dataclass
class Block:
    pieces: list[Piece] = field(default_factory=list)
    title: Piece | None = None
    anchors: dict[str, Piece] = field(default_factory=dict)  # what it can have only one of

    def count(self, kind: str) -> int:
        return sum(piece.kind == kind for piece in self.anchors.values())

    @property
    def is_character(self) -> bool:
        if self.count("attribute") == 1 and len(self.anchors) == 1:  # one code may be a passing mention
            return sum(len(A_CODE.findall(piece.text)) + (piece.kind == "name") for piece in self.pieces) > 1
        return bool(self.anchors) and not self.count("vehicle")

    def is_closed_to(self, anchor: Piece) -> bool:
        if self.anchors and (anchor.kind == "vehicle") != bool(self.count("vehicle")):
            return True
        return anchor.key in self.anchors


def split(pieces: list[Piece]) -> list[Block]:
    blocks = [Block()]
    since: list[Piece] = []  # since the last anchor
    for piece in pieces:
        block = blocks[-1]
        # Force skills mark a block only where it has no attributes: they may stand above the next one's.
        if piece.kind not in _ANCHORS or (piece.kind == "force_skill" and block.count("attribute")):
            since.append(piece)
            continue
        if not block.anchors:
            block.title = _title(since, piece)
        elif block.is_closed_to(piece) or _introduces_another(since, block, piece):
            title = _title(since, piece)
            start = _start(since, title, piece)
            block.pieces += since[:start]
            blocks.append(block := Block(title=title))
            since = since[start:]
        block.pieces += [*since, piece]
        block.anchors.setdefault(piece.key, piece)
        since = []
    blocks[-1].pieces += since
    return _without_false_starts(blocks)


def _introduces_another(since: list[Piece], block: Block, anchor: Piece) -> bool:
    """A new name can begin a block before any attribute has come twice."""
    if block.title is None or anchor.kind == "vehicle" or (title := _title(since, anchor)) is None:
        return False
    if "name" in (title.kind, block.title.kind):
        return title.kind == block.title.kind
    run_on = title.line is anchor.line and block.title.line is next(iter(block.anchors.values())).line
    return (anchor.kind == "all_stats" and not anchor.label.lower().startswith("all other")) or run_on


def _title(pieces: list[Piece], anchor: Piece) -> Piece | None:
    if names := [piece for piece in pieces if piece.kind == "name" and trimmed(piece.text)]:
        return names[-1]
    typed = max((at for at, piece in enumerate(pieces) if piece.kind == "type"), default=len(pieces))
    ranked = [
        (rank, at < typed, at)
        for at, piece in enumerate(pieces)
        if (rank := _rank(piece, pieces[at - 1] if at else None, anchor))
    ]
    return pieces[max(ranked)[2]] if ranked else None


def _rank(piece: Piece, before: Piece | None, anchor: Piece) -> int:
    """How much a piece looks like a title: not at all is 0."""
    line, text = piece.line, piece.text
    words = without_asides(text).split()
    if (
        piece.kind
        or not piece.starts_line
        or len(text) > LONGEST_TITLE
        or A_CODE.search(text)
        or not any(map(str.isalpha, text))
    ):
        return 0
    if _COLLECTION.search(text):
        return 1
    if line is anchor.line:
        return 5
    if line.heading or (line.bold and ":" not in line.bold):
        return 4
    sentence = text.endswith((",", ";")) or (text.endswith((".", "!", "?", ".”", '."')) and len(words) > 4)
    wrapped = before is not None and before.text.endswith(",")
    if sentence or wrapped or ":" in text.rstrip(":"):
        return 0
    return 4 if line.after_rule else 3 if line.after_gap else 0 if line.bullet else 2


def _start(since: list[Piece], title: Piece | None, anchor: Piece) -> int:
    if title is None:
        opening = (at for at, piece in enumerate(since) if piece.kind == "type" or piece.line.after_rule)
        return len(since) if anchor.kind == "vehicle" else next(opening, len(since))
    start = next(at for at, piece in enumerate(since) if piece is title)
    while start and not since[start].line.after_gap:
        above = since[start - 1]
        if not (above.kind == "type" or (not above.kind and above.line.heading)):
            break
        start -= 1
    return start


def _without_false_starts(blocks: list[Block]) -> list[Block]:
    """An attribute that comes again with nothing to show for a second character is a slip, or a doubt."""
    kept = blocks[:1]
    for block in blocks[1:]:
        last = kept[-1]
        if _stands_alone(block, last):
            kept.append(block)
            continue
        for key, again in block.anchors.items():
            _must_agree(last.anchors.setdefault(key, again), again)
        last.pieces += block.pieces
    return kept


def _stands_alone(block: Block, last: Block) -> bool:
    if block.count("vehicle") or last.count("vehicle") or block.count("all_stats"):
        return True
    fewest = min(len(block.anchors), len(last.anchors))
    if title := block.title:
        marked = title.kind or title.line.heading or title.line.after_gap or title.line.bold
        return bool(marked) or fewest >= 2
    return fewest >= 4 or (fewest >= 2 and block.anchors.keys() == last.anchors.keys())


def _must_agree(first: Piece, again: Piece) -> None:
    one, other = ("".join(A_CODE.findall(piece.text)[:1]).upper() for piece in (first, again))
    if "".join(one.split()).replace("D6", "D") != "".join(other.split()).replace("D6", "D"):
        raise Refusal(
            f"Line {again.line.number} gives {again.key.capitalize()} as {other}, but line "
            f"{first.line.number} gave it as {one}. Remove one, or if a second character begins there, "
            "put a blank line and a name above it."
        )
