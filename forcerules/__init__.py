"""The rules of both games, as plain Python. The modules here are the vocabulary that a rule answers in."""
