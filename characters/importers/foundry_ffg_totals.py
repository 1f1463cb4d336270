"""A StarWarsFFG actor's numbers as its sheet shows them, which is not always as they are stored.

Version 2 of the system stores a base, which active effects change. Version 1 stores the total, if the sheet
was saved, and the modifiers that it came from. Version 2 keeps those modifiers too, beside their effects.
"""

import operator
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator

from characters.importers.foundry import body
from characters.importers.node import Node, fold

_MODES: dict[str, Callable[[int, int], int]] = {
    **dict.fromkeys(("2", "add", ""), operator.add),
    **dict.fromkeys(("3", "downgrade"), min),
    **dict.fromkeys(("4", "upgrade"), max),
    **dict.fromkeys(("5", "override"), lambda _, value: value),
}
_ADDING_MODIFIERS = ("characteristic", "skillrank", "stat")


def is_stowed(item: Node) -> bool:
    return body(item)["equippable.equipped"].flag is False


def learned(item: Node) -> list[Node]:
    """The bought cells of a specialization's or a power's tree."""
    cells = (*body(item)["talents"].entries, *body(item)["upgrades"].entries)
    return [cell for cell in cells if cell["islearned"].flag]


class Totals:
    def __init__(self, actor: Node) -> None:
        self._changes: dict[str, list[Node]] = defaultdict(list)
        self._modifiers: Counter[str] = Counter()
        self._has_effects: set[str] = set()
        for effect, applies in _effects(actor):
            for change in (effect["changes"] or effect["system.changes"]).entries:
                target = fold(change["key"].line.partition(".")[2])
                self._has_effects.add(target)
                if applies and not effect["disabled"].flag:
                    self._changes[target].append(change)
        for modifier in _modifiers(actor):
            if modifier["modtype"].word in _ADDING_MODIFIERS:
                self._modifiers[modifier["mod"].word] += modifier["value"].number or 0

    def number(self, stored: Node, modifier: str = "") -> int | None:
        total, target = stored.number, _target(stored)
        if target not in self._has_effects and (summed := self._modifiers[fold(modifier)]) > 0:
            return max(total or 0, summed)
        for change in self._changes[target]:
            mode = change["mode"] or change["type"]
            if mode.word not in _MODES:
                mode.puzzles("a way to add to a number or to replace it")
            elif (value := change["value"].number) is not None:
                total = _MODES[mode.word](total or 0, value)
        return total

    def flag(self, stored: Node) -> bool:
        return bool(stored.flag) or any(change["value"].flag for change in self._changes[_target(stored)])


def _target(stored: Node) -> str:
    return fold(stored.path.partition(".")[2])


def _effects(actor: Node) -> Iterator[tuple[Node, bool]]:
    """Each effect, and whether it reaches the actor."""
    own = actor["effects"].entries
    # Before version 11, Foundry copied an item's effects to its owner.
    copied = {
        (effect["origin"].line.rpartition(".")[2], _title(effect)) for effect in own if effect["origin"]
    }
    yield from ((effect, True) for effect in own)
    for item in actor["items"].entries:
        for effect in item["effects"].entries:
            is_copied = (item["_id"].line, _title(effect)) in copied
            yield effect, not (is_copied or is_stowed(item) or effect["transfer"].flag is False)


def _title(effect: Node) -> str:
    return (effect["name"] or effect["label"]).line


def _modifiers(actor: Node) -> Iterator[Node]:
    yield from body(actor)["attributes"].entries
    for item in actor["items"].entries:
        if not is_stowed(item):
            for holder in (body(item), *learned(item)):
                yield from holder["attributes"].entries
