"""Games and their states, as programs see them: moves, views, events and results."""
