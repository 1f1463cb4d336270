"""Copies of a whole installation. Only `automatic` needs Django running."""
