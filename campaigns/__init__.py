"""The table: campaigns, the people at them, and the ledger of their play."""

__version__ = "1.0.0"
