"""The table in a browser: one game, its seats, and the designer's tools.

`table` holds the game and knows nothing of HTTP; `host_tools`, `seat_tools` and `editing` change it;
`storage` keeps it on disk; `showing` alone decides what a visitor is sent.
"""
