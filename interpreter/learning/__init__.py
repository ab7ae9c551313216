"""Teaches the `trained` bot a game by self-play. NumPy is loaded only when there is training to do."""
