"""Copies of a whole installation. Only `automatic` and `copying` need Django running."""
