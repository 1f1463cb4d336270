class Refusal(Exception):
    """The rules say no. The message says why in the game's words, and nothing has changed."""
