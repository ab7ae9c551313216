"""The table in a browser: one game, its seats, and the designer's tools.

`table` holds the game and knows nothing of HTTP; `showing` alone decides what a visitor is sent.
"""
