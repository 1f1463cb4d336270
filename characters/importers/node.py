"""A forgiving view of a parsed file. What is missing reads as nothing, and what is unreadable is noted."""

import re
import unicodedata
from functools import cached_property, lru_cache

from characters.importers.limits import MOST_ENTRIES, at_most
from characters.importers.plain import one_line, quoted, without_markup

_WHOLE_NUMBER = re.compile(r"([+-]?)\s*(\d{1,3}(?:[,\s]\d{3}){1,3}|\d{1,12})(?:\.0{1,2})?")
_YES, _NO = ("true", "yes", "1", "on"), ("false", "no", "0", "off")


@lru_cache(maxsize=1024)
def _short_fold(name: str) -> str:
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKC", name).casefold()))


def fold(name: str) -> str:
    """A name without its case, spaces and punctuation."""
    return _short_fold(name[:200])


class Node:
    def __init__(self, raw: object, key: str = "", parent: "Node | None" = None) -> None:
        is_blank = isinstance(raw, str) and raw.strip().lower() in ("", "null")
        self.raw, self.key, self.parent = None if is_blank else raw, key, parent
        self.not_understood: list[str] = [] if parent is None else parent.not_understood

    def __bool__(self) -> bool:
        return self.raw not in (None, [], {})

    def __getitem__(self, path: str) -> "Node":
        """`actor["stats.soak"]`, in any letter case."""
        node = self
        for key in path.split("."):
            node = Node(node._members.get(fold(key)), key, node)
        return node

    @cached_property
    def _members(self) -> dict[str, object]:
        if not isinstance(self.raw, dict):
            return {}
        at_most(MOST_ENTRIES, len(self.raw), "entries in one list")
        return {fold(key): value for key, value in self.raw.items()}

    @property
    def is_record(self) -> bool:
        return isinstance(self.raw, dict)

    @property
    def path(self) -> str:
        return ".".join(filter(None, ("" if self.parent is None else self.parent.path, self.key)))

    @property
    def entries(self) -> list["Node"]:
        """Those of a list or of a record. A single text counts as a list of one."""
        if not isinstance(self.raw, dict | list):
            return [Node(self.raw, "", self)] if self else []
        at_most(MOST_ENTRIES, len(self.raw), "entries in one list")
        pairs = self.raw.items() if isinstance(self.raw, dict) else (("", each) for each in self.raw)
        return [node for key, raw in pairs if (node := Node(raw, key, self))]

    @property
    def inner(self) -> "Node":
        """Foundry wraps most fields in a record, but not in every version."""
        return (self["value"] or self["content"]) if self.is_record else self

    @property
    def text(self) -> str:
        if isinstance(self.raw, dict | list | bool):
            self.puzzles("text")
            return ""
        return without_markup(str(self.raw)) if self else ""

    @property
    def line(self) -> str:
        return one_line(self.text)

    @property
    def word(self) -> str:
        return fold(self.line.removesuffix(".0"))

    @property
    def number(self) -> int | None:
        if found := _WHOLE_NUMBER.fullmatch(str(self.raw).strip().replace("−", "-")):
            return int(found[1] + re.sub(r"\D", "", found[2]))
        self.puzzles("a whole number")
        return None

    @property
    def flag(self) -> bool | None:
        word = str(self.raw).strip().lower()
        if word in (*_YES, *_NO):
            return word in _YES
        self.puzzles("yes or no")
        return None

    def puzzles(self, wanted: str) -> None:
        if self:
            self.not_understood.append(f"{quoted(self.path)} should be {wanted}, not {quoted(self.raw)}.")
