"""Writes random methods in the kernel's subset, and runs them on CPython with the subset's limits enforced."""

import ast
import operator

EDGES = [sign * (2**bits + near) for bits in (31, 32, 53, 62, 63) for near in (-1, 0, 1) for sign in (1, -1)]
EDGES = [number for number in EDGES if -(2**63) <= number < 2**63] + [63, 64, 3037000500, -3037000500]
FLOATS = [0.0, -0.0, 0.5, -2.5, 3.0, 1e18, 2.0**63, -(2.0**63), 1e300]
HEAD = """import math

LIMIT = 5


class Kernel:
    def __init__(self, board):
        self.ints, self.floats = [3, -1, 0, 2147483647, -2147483648, 7, 1, 2], [0.5, -4.0]
        self.count, self.weight, self.fixed = 0, 1.5, -3

    def state(self) -> int:
        return self.count

    def bump(self, by: int) -> int:
        self.count ^= by
        self.ints[2] = self.count & 7
        return self.count & 15

    def total(self, items: list[int], start: int) -> int:
        for item in items:
            start += item
        return start
"""


def number(dice):
    return dice.choice(EDGES) if dice.random() < 0.15 else dice.randint(-4, 9)


class Writer:
    def __init__(self, dice):
        self.dice, self.lines, self.methods = dice, HEAD.splitlines(), []

    def pick(self, *forms, depth):
        """Fills in I with a whole number, F with a float, and N with either."""
        makers = {"I": self.whole, "F": self.real, "N": self.dice.choice([self.whole, self.whole, self.real])}
        return "".join(makers[letter](depth - 1) if letter in makers else letter for letter in self.dice.choice(forms))

    def whole(self, depth):
        if depth <= 0 or self.dice.random() < 0.15:
            name = self.dice.choice(self.names)
            leaves = [name] * 6 + [f"({number(self.dice)})"] * 4 + [f"({name} & -{name}).bit_length()"]
            return self.dice.choice([*leaves, "self.count", "self.fixed", "LIMIT", "True", "len(self.ints)"])
        sign = self.dice.choice(["<", "<=", "==", "!=", ">", ">="])
        calls = [f"self.{name}(I, I, F)" for name in self.methods[-2:]]
        return self.pick(
            *(f"(I {name} I)" for name in ("+", "-", "*", "//", "%", "&", "|", "^", "and", "or", "+", "-")),
            *("(I << I)", "(I >> I)", "(I << (I & 7))", "(I >> (I & 63))", "(I // (I | 1))", "(I % (I or 7))"),
            *("(-(I))", "(~(I + 0))", "(not N)", "(I if N else I)", "(I or I and I)", "bool(N and N or N)"),
            *(f"(N {sign} N)", f"(N {sign} N <= N)", f"(I < I {sign} I != I)", "int(N)", "(I & 3)"),
            *("min(I, I)", "max(I, I, I)", "abs(I)", "(I).bit_length()", "(I).bit_count()"),
            *("self.ints[0 + I]", "self.ints[I % 8]", "self.ints[I & 7]", "self.bump(I)", "self.total(self.ints, I)"),
            *calls,
            depth=depth,
        )

    def real(self, depth):
        if depth <= 0 or self.dice.random() < 0.2:
            return self.dice.choice(["x", "x", "self.weight", f"({self.dice.choice(FLOATS)})"])
        return self.pick(
            *(
                "(F + N)",
                "(N - F)",
                "(F * N)",
                "(N / N)",
                "(F / N)",
                "(-F)",
                "(F or F)",
                "(F and F)",
                "(F if N else F)",
            ),
            *("min(F, F)", "max(F, F)", "abs(F)", "float(N)", "math.sqrt(N)", "self.floats[I & 1]"),
            depth=depth,
        )

    def block(self, indent, in_loop, *first):
        outer = self.names[:]
        self.lines += [" " * indent + line for line in first]
        for _ in range(self.dice.randint(1, 3)):
            self.statement(indent, in_loop)
        if indent > 8 and self.dice.random() < 0.25:
            self.write(indent, "return I", *(("break", "continue") if in_loop else ()))
        self.names = outer if indent > 8 else self.names

    def write(self, indent, *forms):
        self.lines.append(" " * indent + self.pick(*forms, depth=self.dice.randint(2, 3)))

    def statement(self, indent, in_loop):
        kind, name = self.dice.randrange(10 if indent < 16 else 6), self.dice.choice("abcd")
        sign, old = self.dice.choice(["+", "-", "*", "^", "//", "%"]), self.dice.choice(self.names)
        if kind < 2:
            self.write(indent, f"{name} = I")
            self.names.append(name)
        elif kind < 6:
            stores = [f"self.ints[{old}] = I", "self.ints[I & 7] = I", f"self.ints[I & 7] {sign}= I"]
            floats = ["x = F", "x *= N", "self.weight += N", "self.floats[I & 1] -= N"]
            self.write(indent, *[f"{old} {sign}= I"] * 4, f"self.count {sign}= I", "self.bump(I)", *stores, *floats)
        elif kind < 8:
            self.write(indent, "if N:", "if N and N:", "if N or not N or N:", "if not (N and (N or N)):")
            self.block(indent + 4, in_loop)
            if self.dice.random() < 0.5:
                self.write(indent, "else:")
                self.block(indent + 4, in_loop, "pass")
        elif kind == 8:
            ranges = ["range(I % 5)", "range(I % 3 - 2, I % 4)", "range(I & 7, -2, -3)", "range(0, I & 7, 2)"]
            self.write(indent, *(f"for {name} in {source}:" for source in [*ranges, "self.ints"]))
            self.names.append(name)
            self.block(indent + 4, True)
            self.names.pop()
        else:
            self.write(indent, f"turns{indent} = 0")
            self.write(indent, f"while turns{indent} < 4 and N:", f"while not (N or turns{indent} > 2):")
            self.block(indent + 4, True, f"turns{indent} += 1")

    def method(self):
        self.names, name = ["a", "b"], f"m{len(self.methods)}"
        self.lines += ["", f"    def {name}(self, a: int, b: int, x: float) -> int:"]
        if self.dice.random() < 0.7:
            self.block(8, False)
        self.write(8, "return I")
        self.methods.append(name)


class OutsideTheSubset(Exception):
    pass


def within(value, low, high):
    if isinstance(value, int) and not low <= value <= high:
        raise OutsideTheSubset
    return value


class Items(list):
    def __getitem__(self, index):
        return super().__getitem__(within(index, 0, len(self) - 1))

    def __setitem__(self, index, value):
        super().__setitem__(within(index, 0, len(self) - 1), within(value, -(2**31), 2**31 - 1))


def exact(*values):
    return [within(value, -(2**53), 2**53) for value in values]


def divided(left, right):
    return operator.truediv(*exact(left, right)) if isinstance(left + right, int) else left / right


class Compared:
    def __init__(self, value):
        self.value = value


def comparison(name):
    def compare(left, right):
        values = left.value, right.value
        return getattr(operator, name)(*(values if isinstance(sum(values), int) else exact(*values)))

    return compare


for _name in ("__lt__", "__le__", "__eq__", "__ne__", "__gt__", "__ge__"):
    setattr(Compared, _name, comparison(_name))


class Limits(ast.NodeTransformer):
    """Adds each limit that `interpreter.kernel` states, and changes nothing else."""

    def call(self, name, node, *more):
        return ast.copy_location(ast.Call(ast.Name(name, ast.Load()), [node, *more], []), node)

    def within(self, node, low=-(2**63), high=2**63 - 1):
        return self.call("within", node, ast.Constant(low), ast.Constant(high))

    def visit_BinOp(self, node):
        node = self.generic_visit(node)
        if isinstance(node.op, ast.LShift | ast.RShift):
            node.right = self.within(node.right, 0, 63)
        return self.call("divided", node.left, node.right) if isinstance(node.op, ast.Div) else self.within(node)

    def visit_UnaryOp(self, node):
        return self.within(self.generic_visit(node))

    def visit_Call(self, node):
        match node.func:
            case ast.Attribute(
                ast.BinOp(ast.Name(a), ast.BitAnd(), ast.UnaryOp(ast.USub(), ast.Name(b))), "bit_length"
            ):
                if a == b:  # One operation natively, so its `-` cannot overflow.
                    return node
        return self.within(self.generic_visit(node))

    def visit_Compare(self, node):
        node = self.generic_visit(node)
        node.left, *node.comparators = (self.call("Compared", side) for side in (node.left, *node.comparators))
        return node

    def visit_AugAssign(self, node):
        if isinstance(node.target, ast.Subscript):
            return self.generic_visit(node)
        before = ast.increment_lineno(ast.parse(ast.unparse(node.target), mode="eval").body, node.lineno - 1)
        value = ast.copy_location(ast.BinOp(before, node.op, node.value), node)
        return ast.copy_location(ast.Assign([node.target], self.visit(value)), node)


def limited(source):
    """The object, whose methods raise where CPython does or where they pass a limit."""
    names = {"within": within, "divided": divided, "Compared": Compared}
    exec(compile(ast.fix_missing_locations(Limits().visit(ast.parse(source))), "<limited>", "exec"), names)
    kernel = names["Kernel"](None)
    kernel.ints, kernel.floats = Items(kernel.ints), Items(kernel.floats)
    return kernel
