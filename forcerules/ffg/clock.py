"""Adventures. Under these rules they only keep the log in order."""

from forcerules.cast import say
from forcerules.ffg import turns
from forcerules.ffg.table import Table


def end_round(table: Table) -> None:
    """An encounter outlasts a session or an adventure, and goes on with a fresh round."""
    table.round = table.round + 1 if table.fighting else 1
    turns.reopen(table)


def end_adventure(table: Table) -> None:
    say(table, f"Adventure {table.adventure} ends.", moment="chapter")
    table.adventure += 1
    end_round(table)
