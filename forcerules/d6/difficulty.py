"""W3: levels of difficulty."""

from forcerules.d6.table import Table

EASY, MODERATE = 1, 2
HIGHEST = 999
_LEVELS = (Table.very_easy, Table.easy, Table.moderate, Table.difficult, Table.very_difficult, Table.heroic)


def levels(table: Table) -> list[tuple[str, int]]:
    return [(level.label, level.read(table, level.name)) for level in _LEVELS]


def number_of(table: Table, level: int) -> int:
    """Past Heroic, each level is 10 more."""
    past_heroic = level - (len(_LEVELS) - 1)
    return table.heroic + 10 * past_heroic if past_heroic > 0 else levels(table)[level][1]
