"""The log as CSV: a row for each line that the viewer hears, oldest first."""

import csv
import io
import re
from collections.abc import Iterator
from typing import Any

from campaigns import visible
from campaigns.viewer import Viewer
from forcerules.draft import Audience

HEADINGS = (
    *("Time (UTC)", "Adventure", "Session", "By", "Character", "What happened", "Working"),
    *("Dice", "Rolled with", "Told to", "Undone"),
)
_OF_A_LINE = ("subject", "text", "working", "dice", "audience")
_OF_ITS_ENTRY = ("at", "adventure", "session", "actor", "typed", "reversal")
_HEARERS = {Audience.TABLE: "the table", Audience.OWNER: "its player", Audience.GM: "the GM"}
# Where a spreadsheet would start a formula. In much of Europe, Excel starts a new cell at a semicolon too.
_FORMULA = re.compile(r"\A(?=[\t\r\n]|\s*[-=+@－＝＋＠])|(?<=;)(?=\"*[-=+@])")


def log_as_csv(viewer: Viewer) -> bytes:
    sheet = io.StringIO()
    csv.writer(sheet).writerows([HEADINGS, *_rows(viewer)])
    return sheet.getvalue().encode("utf-8-sig")  # Without the mark, Excel doesn't read it as UTF-8.


def as_text(cell: str) -> str:
    return _FORMULA.sub("'", cell)


def _rows(viewer: Viewer) -> Iterator[list[object]]:
    names = visible.state(viewer).names
    columns = (*_OF_A_LINE, *(f"entry__{column}" for column in _OF_ITS_ENTRY))
    for row in visible.lines(viewer).order_by("id").values_list(*columns).iterator():
        subject, text, working, dice, audience, at, adventure, session, actor, typed, reversal = row
        texts = (actor, names.get(subject, ""), text, working, ", ".join(map(_die, dice)))
        rolled_with = ("real dice" if typed else "the app") if dice else ""
        yield [
            *(f"{at:%Y-%m-%d %H:%M:%S}", adventure, session),
            *map(as_text, texts),
            *(rolled_with, _HEARERS[audience], "yes" if reversal else ""),
        ]


def _die(die: dict[str, Any]) -> str:
    words = (die["kind"] if die["kind"] != "plain" else "", die["face"], "dropped" if die["dropped"] else "")
    return " ".join(filter(None, words))
