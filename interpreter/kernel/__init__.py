"""Code that both engines run: what each seat has worked out, sampled worlds, and bulk play.

It is written once, in a plain subset of Python. The Python engine runs it as it is, and `backends.wasm.translator`
compiles it together with a game, so the two agree by construction.

`__init__` is ordinary Python, which builds the tables and lists. Every other method that runs in a game keeps to:

- `self` and annotated parameters, all passed by position: `int`, `bool`, `float`, `chance.Seed`, `list[int]`,
  `list[float]`, or `Sequence[int]` for reading only. The result is a number or None, on every path;
- fields that are numbers, lists of fixed length, `vectors.zeros`, `Dice`, the `Board` or other kernel objects, and no
  properties;
- assignment of a number to one name, item, or field of `self`. A name has a value on every path to where it is read;
- `if`, `while`, `for` over a list or over a `range` whose step is written out, `break`, `continue`, `return`;
- `+ - * /`, and on whole numbers `// % & | ^ ~ << >>`; comparisons, chained or not; `and`, `or`, `not`,
  `a if c else b`; constant numbers of modules and classes; `len`, `min`, `max`, `abs`, `int`, `bool`, `float`,
  `math.sqrt`, `bit_length`, `bit_count`, `chance.later_seed`, the functions of `vectors`, and calls of methods;
- one type for each name, field and list. A bool passes for an int, but an int becomes a float only in arithmetic and
  comparisons: write `1.0`, or `float(n)`.

All of it means natively what it means in Python, within these limits:

- whole numbers have 64 bits, and 32 in a list or a cell; a `bool` is 0 or 1; a shift is by 0 to 63;
- indexes, and the arguments of `Board` methods, are in range and count from the start;
- `Dice.below` takes 0 to 2**32, and an int that is compared with a float, or is in `/` with an int, is within 2**53.

The native engine raises `SubsetError`, with the file and line, for anything else: when it compiles the code, or when a
limit is passed or Python would raise. It trusts a caller of the `Board` for the rest: that a cell is of the right kind,
a snapshot saved and a move on offer. The Python engine checks no limits, so test new code on both.
"""
