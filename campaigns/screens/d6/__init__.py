from campaigns.screens.d6.board import Board
from campaigns.screens.d6.card import Card

__all__ = ["Board", "Card"]
