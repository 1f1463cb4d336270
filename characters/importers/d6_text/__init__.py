"""D6 stat blocks, typed or pasted.

The text is cleaned into `lines`, cut at its labels into `pieces`, and parted into `blocks`. Each block is
then read as a `character`.
"""

from characters.importers.d6_text.blocks import Block, split
from characters.importers.d6_text.character import name_of, read_character
from characters.importers.d6_text.lines import plain_lines
from characters.importers.d6_text.pieces import cut
from characters.importers.d6_text.words import pattern
from characters.importers.reading import UNNAMED, Reading
from forcerules.refusal import Refusal

MOST_LETTERS = 1_000_000
MOST_LINES = 50_000
MOST_BLOCKS = 1_000
_FFG_WORD = pattern(
    r"\b(brawn|agility|intellect|cunning|presence|soak|(?:wounds?|strain|w\.|s\.) threshold)\b"
)


def read(text: str) -> Reading:
    if len(text) > MOST_LETTERS or text.count("\n") > MOST_LINES:
        raise Refusal(
            f"Too much text. Import up to {MOST_LETTERS:,} letters and {MOST_LINES:,} lines at a time."
        )
    blocks = split(cut(plain_lines(text)))
    if len(blocks) > MOST_BLOCKS:
        raise Refusal(f"This text has {len(blocks):,} stat blocks. Import up to {MOST_BLOCKS:,} at a time.")
    characters = [read_character(block) for block in blocks if block.is_character]
    left_out = [_why_left_out(block) for block in blocks if block.anchors and not block.is_character]
    if not characters:
        raise Refusal(_why_no_character(text, left_out))
    return Reading("D6 stat block", characters, left_out)


def _why_left_out(block: Block) -> str:
    line = next(iter(block.anchors.values())).line.number
    if not block.count("vehicle"):
        return f"Line {line} names an attribute, but no character’s stat block stands around it."
    name = name_of(block)[0]
    called = "this" if name == UNNAMED else f"“{name[:80]}”"
    return f"Line {line}: {called} is a vehicle or starship, not a character."


def _why_no_character(text: str, left_out: list[str]) -> str:
    if len({word.lower() for word in _FFG_WORD.findall(text)}) >= 3:
        return (
            "This is an FFG stat block, and only D6 stat blocks are read from text. "
            "Import an FFG character from OggDude, Foundry or Star Wars Adversaries."
        )
    if left_out:
        return left_out[0]
    return "No character was found. A D6 stat block has attributes with die codes, such as “Dexterity 3D+1”."
