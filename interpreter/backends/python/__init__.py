"""The reference back end: generated Python, for play move by move."""
