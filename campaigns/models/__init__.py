from campaigns.models.ledger import Change, Current, Entry, Line, Reversal
from campaigns.models.table import Campaign, Claim, Link, Player, Seat

__all__ = ["Campaign", "Change", "Claim", "Current", "Entry", "Line", "Link", "Player", "Reversal", "Seat"]
