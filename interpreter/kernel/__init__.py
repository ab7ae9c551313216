"""Code that both engines run: what players know, sampled worlds, and bulk play.

It is written once, in a plain subset of Python. The Python engine runs it as it is, and `backends.wasm.translator`
compiles it together with a game, so the two agree by construction.

`__init__` is ordinary Python, which builds the tables and arrays. Every other method that runs in a game keeps to:

- annotated `int`, `bool` and `float` parameters and results, and `list[int]` or `list[float]` parameters;
- fields that are numbers, lists of numbers of fixed length, `Dice`, the `Board` or other kernel objects;
- assignment to one name, field or item; `if`, `while`, `for` over `range` or a list, `break`, `continue`, `return`;
- arithmetic, bit operations, comparisons, `and`, `or`, `not` (on conditions), `a if c else b`, module constants,
  `len`, `min`, `max`, `abs`, `int`, `float`, `math.sqrt`, `bit_length`, `bit_count`, and calls of methods, with
  positional arguments. A name keeps one type, and a list is never bound to a local name.

Whole numbers have 64 bits, and 32 in a list. Nothing checks for overflow or for an index out of range, indexes are
never negative, and `//` and `%` are for numbers that are not negative.
"""
