from campaigns.screens.ffg.board import Board
from campaigns.screens.ffg.card import Card

__all__ = ["Board", "Card"]
