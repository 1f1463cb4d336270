"""Every action by game and name: its rule, who may take it, and what its form asks."""

from campaigns.actions import common, d6, ffg
from campaigns.actions.action import Action

ACTIONS: dict[str, dict[str, Action]] = {
    "d6": common.ACTIONS | d6.ACTIONS,
    "ffg": common.ACTIONS | ffg.ACTIONS,
}
