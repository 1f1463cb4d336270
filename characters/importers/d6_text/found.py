"""What has been read of one character so far, kept within what a sheet can hold."""

from collections import defaultdict
from dataclasses import dataclass, field
from typing import Any

from characters.sheets import Sheet
from characters.sizes import LONGEST_TERM, MOST_TERMS
from forcerules.d6.codes import Code
from forcerules.refusal import Refusal

LONGEST_QUOTE = 160


@dataclass
class Found:
    sheet: Sheet = field(default_factory=Sheet)
    prose: dict[str, list[str]] = field(default_factory=lambda: defaultdict(list))
    remarks: list[tuple[int, str]] = field(default_factory=list)
    _given_on: dict[str, int] = field(default_factory=dict)

    def remark(self, line: int, words: str) -> None:
        self.remarks.append((line, words))

    def not_understood(self, line: int, text: str, cause: str = "was not understood") -> None:
        """It is listed, and kept in the notes."""
        self.remark(line, f"{quoted(text)} {cause}.")
        self.prose["notes"].append(text)

    def code(self, line: int, text: str) -> Code:
        try:
            return Code.parse(text)
        except Refusal as refusal:
            raise Refusal(f"Line {line}, {quoted(text)}: {refusal}") from None

    def give(self, line: int, track: str, value: object) -> None:
        first = self.sheet.values.setdefault(track, value)
        first_line = self._given_on.setdefault(track, line)
        if first != value:
            name = track.split(":", 1)[-1].replace("_", " ")
            self.remark(line, f"“{name}” is {value} here, but {first} on line {first_line}, which was kept.")

    def add(self, track: str, item: Any) -> bool:
        """Put an item on a list, if there is room for it."""
        held = self.sheet.values.get(track, ())
        if len(held) >= MOST_TERMS or len(str(item)) > LONGEST_TERM:
            return False
        self.sheet.values[track] = held if item in held else (*held, item)
        return True


def quoted(text: str) -> str:
    return f"“{text[:LONGEST_QUOTE]}{'…' if len(text) > LONGEST_QUOTE else ''}”"
