"""Rounds and adventures. Under these rules they only keep the log in order."""

from forcerules.cast import say
from forcerules.ffg.table import Table


def next_round(table: Table) -> None:
    table.round += 1
    say(table, f"Round {table.round} begins.")


def end_adventure(table: Table) -> None:
    say(table, f"Adventure {table.adventure} ends.", moment="chapter")
    table.adventure += 1
    table.round = 1
