from dataclasses import dataclass, field
from typing import Any


@dataclass
class Sheet:
    """A whole character or the changed part of one, as plain data. Forms and importers return these."""

    prose: dict[str, str] = field(default_factory=dict)
    values: dict[str, Any] = field(default_factory=dict)  # by track; None puts a track back to its default
    prose_seen: dict[str, str] = field(default_factory=dict)  # what the writer started from
    portrait: bytes | None = None  # no bytes take it down


def merge_prose(seen: str, typed: str, stored: str) -> str:
    """Two people wrote at once: keep what was typed, and under it the lines that the other added."""
    known = {*seen.splitlines(), *typed.splitlines()}
    return "\n".join([typed, *(line for line in stored.splitlines() if line not in known)])
