"""Random well-typed expressions, each with its meaning in Python.

Types are N(umber), F(lag), C(ard), P(layer), Z(one), S(uit) and K(ind), with an `s` for each level of list. In a form,
`<N>` is a part, `<N it:C>` a part in which `it` is a card, `<N x:C y:P>` one with two new names, and `<N?>` a part
that the compiler may skip.
"""

import re
from dataclasses import dataclass, replace

from hypothesis import strategies as st

from tests.lowering import oracle

LEAVES = """
N | 0 | 0
N | 1 | 1
N | 2 | 2
N | 3 | 3
N | 7 | 7
N | -2 | -2
N | pot | T.pot
N | bonus | 4
N | p2.purse | T.purse[1]
F | true | True
F | false | False
F | over | False
F | pot > 0 | T.pot > 0
C | marked | T.marked
C | all_cards[2] | T.all_cards[1]
C | last(all_cards) | T.all_cards[-1]
P | p1 | 0
P | p3 | 2
P | leader | T.leader
Z | deck | 0
Z | piles[1] | 1
Z | p1.hand | 6
Z | p2.hand | 7
S | red | 0
S | blue | 2
S | trumps | T.trumps
K | pip | 0
K | joker | 1
Ns | steps | [3, -1, 7]
Ns | noted | T.noted
Ns | reversed(bids) | T.bids[::-1]
Ns | [4, 0, 4, -5] | [4, 0, 4, -5]
Fs | [true, false] | [True, False]
Cs | deck | T.zones[0]
Cs | p1.hand | T.zones[6]
Cs | p3.hand | T.zones[8]
Cs | piles[1] | T.zones[1]
Cs | kept | T.kept
Ps | players | [0, 1, 2]
Ps | winners | T.winners()
Zs | piles | [1, 2]
Zs | reversed(stacks) | [5, 4, 3]
Zs | players.hand | [6, 7, 8]
Ss | suit | [0, 1, 2]
Ks | kinds | [0, 1, 2]
Css | group_by(deck, suit) | groups(T.zones[0], "suit")
Nss | [noted, steps] | [T.noted, [3, -1, 7]]
"""

ARITHMETIC = """
N | huge | T.huge
N | 2147483647 | 2147483647
N | <N> + <N> | fit({0} + {1})
N | <N> - <N> | fit({0} - {1})
N | <N> * <N> | fit({0} * {1})
N | <N> div <N> | fit({0} // nonzero({1}))
N | <N> mod <N> | {0} % nonzero({1})
N | -<N> | fit(-{0})
N | abs(<N>) | fit(abs({0}))
N | min(<N>, <N>) | min({0}, {1})
N | max(<N>, <N>, <N>) | max({0}, {1}, {2})
N | gap(<N>, <N>) | fit({0} - {1})
N | <N> if <F> else <N> | {0} if {1} else {2}
N | ladder(<N>, steps) | ladder({0}, [3, -1, 7])
F | <N> == <N> | {0} == {1}
F | <N> != <N> | {0} != {1}
F | <N> < <N> | {0} < {1}
F | <N> <= <N> | {0} <= {1}
F | <N> > <N> | {0} > {1}
F | <N> >= <N> | {0} >= {1}
F | <F> and <F> | {0} and {1}
F | <F> or <F> | {0} or {1}
F | not <F> | not {0}
"""

OTHERS = """
N | <C>.rank | some({0}).rank
N | <P>.purse | T.purse[some({0})]
N | bids[<S>] | T.bids[some({0})]
N | seat(<P>) | some({0}) + 1
N | score(<P>) | T.purse[some({0})]
N | <P>.weight(<N>) | T.weight(some({0}), {1})
N | <P>.points | T.points(some({0}))
N | <P>.points.pairs | T.pairs(some({0}))
N | both(<Cs>, <Cs>) | len({0}) * 10 + len(without({0}, {1}))
N | count(<Cs>, <S?>) | [some(c).suit for c in {0}].count({1})
N | count(<Cs>, <K?>, <S?>) | [(some(c).kind, c.suit) for c in {0}].count(({1}, {2}))
N | sum(<Ns>) | total({0})
N | sum(<Cs>.rank) | total(perhaps(lambda: [some(c).rank for c in {0}]))
N | sum(<N x:C> for x in <Cs>) | total(perhaps(lambda: [{0} for x in {1}]))
N | max(<N x:C> for x in <Cs>) | extreme(max, perhaps(lambda: [{0} for x in {1}]))
N | min(<Ns>) | extreme(min, {0})
N | max(<Ns>, <N>) | extreme(max, {0}, lambda: {1})
N | min(<Ns>, <N>) | extreme(min, {0}, lambda: {1})
N | ladder(<N>, <Ns>) | ladder({0}, {1})
F | <C>.shiny | some({0}).shiny
F | <C>.suit == <S> | some({0}).suit == {1}
F | <C>.kind != <K> | some({0}).kind != {1}
F | <C>.rank > <N> | some({0}).rank > {1}
F | <S> < <S> | order({0}) < order({1})
F | <S?> in <Cs> | {0} in [some(c).suit for c in {1}]
F | has(<Cs>, <K?>) | {1} in [some(c).kind for c in {0}]
F | any(<Fs>) | any({0})
F | all(<Fs>) | all({0})
F | <N?> in <Cs>.rank | {0} in perhaps(lambda: [some(c).rank for c in {1}])
F | not empty(<Cs> where it.rank == <N?>) | any(perhaps(lambda: [some(c).rank == {1} for c in {0}]))
F | any(<F x:C> for x in <Cs>) | any(perhaps(lambda: [{0} for x in {1}]))
F | <C> == none | {0} == None
F | <P> != none | {0} != None
F | <N?> in <N?>..<N?> | {0} in perhaps(lambda: span({1}, {2}))
C | top(<Cs>) | item({0}, 1)
C | first(<Cs> sorted by it.rank) | item(perhaps(lambda: sorted({0}, key=lambda it: some(it).rank)), 1)
C | last(<Cs> sorted by it.suit) | item(perhaps(lambda: sorted({0}, key=lambda it: order(some(it).suit)))[::-1], 1)
C | bottom(<Cs>) | item({0}[::-1], 1)
C | <C> if <F> else none | {0} if {1} else None
P | left(<P>) | clockwise({0})[1]
P | right(<P>) | clockwise({0})[-1]
P | left(<P>, <N>) | clockwise({0})[{1} % len(clockwise({0}))]
P | right(<P>, <N>) | clockwise({0})[-{1} % len(clockwise({0}))]
P | owner(<C>) | T.owner(T.zone_of({0}))
P | owner(<Z>) | T.owner({0})
N | row(<Z>) | T.spot({0}) and 1
N | column(<C>) | T.spot(T.zone_of({0}))[1]
F | face_up(<C>) | T.zone_of({0}) in (1, 2)
Cs | face_up(<Cs>) | [c for c in {0} if T.zone_of(c) in (1, 2)]
Cs | face_down(<Cs>) | [c for c in {0} if T.zone_of(c) not in (1, 2)]
Ps | team(<P>) | [p for p in range(3) if p % 2 == some({0}) % 2]
Ps | teams - <P> | without([0, 1], [{0}])
Zs | neighbours(<Z>) | T.neighbours({0})
Ns | count(line) for line in rows(<Zs>) | T.lines({0}, T.grid_of)
Ns | count(line) for line in columns(<Zs>) | T.lines({0}, some)
Css | regions(<Cs>) | T.regions({0})
Z | <P>.hand | 6 + some({0})
Z | piles[<N> + 1] | item([1, 2], fit({0} + 1))
Z | stacks[<S>] | 3 + some({0})
Z | zone_of(<C>) | T.zone_of({0})
S | <C>.suit | some({0}).suit
S | max(<Ss>) | extreme(max, {0})
S | min(<S>, <S>) | min({0}, {1}, key=order)
K | <C>.kind | some({0}).kind
Ns | <N>..<N> | span({0}, {1})
Ns | <Cs>.rank | [some(c).rank for c in {0}]
Ns | <Ps>.purse | [T.purse[some(p)] for p in {0}]
Ns | <C>.tags | some({0}).tags
Ns | largest_first(<Ns>) | sorted({0}, reverse=True)
Fs | <Cs>.shiny | [some(c).shiny for c in {0}]
Cs | <Z> | T.cards({0})
Cs | cards(<Zs>) | [c for z in {0} for c in T.cards(z)]
Cs | <P>.held | T.held({0})
Cs | only(all_cards, king) | T.all_cards[-3:]
Cs | only(<Cs>, <S?>) | (lambda s: [c for c in {0} if some(c).suit == s])({1})
Cs | above(<Cs>, <N?>) | (lambda n: [c for c in {0} if some(c).rank > n])({1})
Cs | twice(<Cs>) | {0} * 2
Cs | top(<Cs>, <N>) | {0}[: max(0, {1})]
Cs | bottom(<Cs>, <N>) | {0}[::-1][: max(0, {1})][::-1]
Cs | <Cs> where <F it:C> | [it for it in {0} if {1}]
Cs | <Cs> where it.suit == <S it:C> | [it for it in {0} if some(it).suit == {1}]
Cs | <Cs> where it.rank > 1 and <F it:C> | [it for it in {0} if some(it).rank > 1 and {1}]
Cs | <Cs> where it.shiny or <F it:C> | [it for it in {0} if some(it).shiny or {1}]
Cs | <Cs> sorted by [it.suit, -it.rank] | sorted({0}, key=lambda it: (order(some(it).suit), -it.rank))
Ps | clockwise(<P>) | clockwise({0})
Ps | <P>.rivals | T.rivals({0})
Zs | <Ps>.hand | [6 + some(p) for p in {0}]
Ss | <Cs>.suit | [some(c).suit for c in {0}]
Ss | <S>..<S> | span({0}, {1})
Ss | largest_first(<Ss>) | sorted({0}, key=order, reverse=True)
Ks | <Cs>.kind | [some(c).kind for c in {0}]
Css | group_by(<Cs>, suit) | groups({0}, "suit")
Css | group_by(<Cs>, rank) | groups({0}, "rank")
Css | group_by(<Cs>, kind) | groups({0}, "kind")
Css | [cards(<Cs>), cards(<Cs>)] | [{0}, {1}]
Css | cards(<Cs x:P>) for x in <Ps> | [{0} for x in {1}]
Css | cards(<Cs x:Cs>) for x in <Css> | [{0} for x in {1}]
Nss | <Ns x:C> for x in <Cs> | [{0} for x in {1}]
Nss | <Ns x:Cs> for x in <Css> | [{0} for x in {1}]
"""

# The lists that are searched are kept short, so that the work stays within its limit.
MELDS = """
Css | subsets(p2.hand - <Cs>, <N>) | subsets(without(T.zones[7], {0}), [{1}])
Css | subsets(p1.hand + piles[2], <Ns>) | subsets(T.zones[6] + T.zones[2], {0})
Css | subsets(top(<Cs>, 5), 0..3) | subsets({0}[:5], [0, 1, 2, 3])
Nss | subsets(first(<Ns>, 5), <Ns>) | subsets({0}[:5], {1})
Css | groups(top(<Cs>, 7), suit, <Ns>) | alike({0}[:7], "suit", {1})
Css | groups(deck + p1.hand, rank, 2..3, top(<Cs>, 2)) | alike(T.zones[0] + T.zones[6], "rank", [2, 3], {0}[:2])
Css | runs(top(<Cs>, 7), rank, <Ns>) | runs({0}[:7], "rank", {1})
Css | runs(deck + p2.hand, suit, <N?>) | runs(T.zones[0] + T.zones[7], "suit", [{0}])
Css | runs(top(<Cs>, 6), rank, 2..5, top(<Cs>, 2)) | runs({0}[:6], "rank", [2, 3, 4, 5], {1}[:2])
Css | runs(deck, suit, <Ns>, top(<Cs>, 3)) | runs(T.zones[0], "suit", {0}, {1}[:3])
Css | best_split(first(<Css>, 9), rank) | best_by(lambda cs: sum(some(c).rank for c in cs), {0}[:9])
Css | best_split(subsets(top(deck, 3), 1..2), <Ns>) | best_split(subsets(T.zones[0][:3], [1, 2]), {0})
Css | best_split(m, (count(c) - 1 for c in m)) with m as first(<Css>, 8) | best_by(lambda c: len(c) - 1, {0}[:8])
Cs | cards(<Css>) | [c for cs in {0} for c in cs]
F | <Ns> < <Ns> | {0} < {1}
F | <Ns> >= <Ns> | {0} >= {1}
F | <Ss> <= <Ss> | orders({0}) <= orders({1})
Ns | max(<Nss>) | max(some({0} or None))
Ns | min(<Nss>, <Ns>) | min({0} or [{1}])
Ns | max(<Ns>, <Ns>, <Ns>) | max({0}, {1}, {2})
Nss | largest_first(<Nss>) | sorted({0}, reverse=True)
"""

# T stands for each type in turn, lists included.
OF_ANY_LIST = """
N | count(<Ts>) | len({0})
F | empty(<Ts>) | not {0}
T | first(<Ts>) | item({0}, 1)
T | last(<Ts>) | item({0}[::-1], 1)
T | LIST(<Ts>)[<N> + 1] | item({0}, fit({1} + 1))
T | first(<Ts> sorted by <N it:T>) | item(perhaps(lambda: sorted({0}, key=lambda it: {1})), 1)
T | last(<Ts> sorted by <N it:T>) | item(perhaps(lambda: sorted({0}, key=lambda it: {1}))[::-1], 1)
T | first(<Ts> sorted by <Ns it:T>) | item(perhaps(lambda: sorted({0}, key=lambda it: {1})), 1)
T | last(<Ts> sorted by [<F it:T>, <Ns it:T>]) | item(perhaps(lambda: sorted({0}, key=lambda it: ({1}, {2})))[::-1], 1)
Ts | <Ts> sorted by [<Ns it:T>, <N it:T>] | sorted({0}, key=lambda it: ({1}, {2}))
Ts | first(<Ts>, <N>) | {0}[: max(0, {1})]
Ts | last(<Ts>, <N>) | {0}[::-1][: max(0, {1})][::-1]
Ts | reversed(<Ts>) | {0}[::-1]
Ts | <Ts> where <F it:T> | [it for it in {0} if {1}]
Ts | <Ts> sorted by <N it:T> | sorted({0}, key=lambda it: {1})
Ts | <Ts> if <F> else <Ts> | {0} if {1} else {2}
Ts | <Ts> if <F> else [] | {0} if {1} else []
Ns | <N x:T> for x in <Ts> | [{0} for x in {1}]
Fs | <F x:T> for x in <Ts> | [{0} for x in {1}]
"""

# T stands for each type of single value.
OF_PLAIN_LISTS = """
N | position(<Ts>, <T>) | ({0}.index({1}) + 1 if {1} in {0} else 0)
F | <T?> in <Ts> | {0} in {1}
F | <T?> not in <Ts> | {0} not in {1}
F | LIST(<Ts>) == LIST(<Ts>) | {0} == {1}
F | <T> == <T> | {0} == {1}
T | <T> if <F> else <T> | {0} if {1} else {2}
Ts | [<T>] | [{0}]
Ts | [<T>, <T>, <T>] | [{0}, {1}, {2}]
Ts | <Ts> + <Ts> | {0} + {1}
Ts | <Ts> + <T> | {0} + [{1}]
Ts | <Ts> - <Ts> | without({0}, {1})
Ts | <Ts> - <T> | without({0}, [{1}])
Ts | distinct(<Ts>) | distinct({0})
Ts | prefer(<Ts>, <Ts>, <Ts>) | {0} or {1} or {2}
Ts | <T x:P> for x in <Ps> | [{0} for x in {1}]
Ts | <T x:Cs> for x in <Css> | [{0} for x in {1}]
Ts | <T x:C> for x in <Cs> where <F x:C> | [{0} for x in {1} if {2}]
Ts | <T x:C> for x in <Cs> sorted by <N x:C> | [{0} for x in sorted({1}, key=lambda x: {2})]
Ts | <T x:P y:C> for x in <Ps> for y in <Cs x:P> | [{0} for x in {1} for y in {2}]
"""

_PART = re.compile(r"<([A-Z]s*)(\??)((?: \w+:\w+)*)>")


def _forms(*tables):
    forms = {}
    for line in filter(None, "".join(tables).splitlines()):
        type, text, python = line.split(" | ")
        forms.setdefault(type, []).append((text, python))
    return forms


def _for_each(types, table):
    # A zone stands for its cards only where a list is wanted, so `cards(...)` says which is meant.
    lists = (table.replace("LIST", "cards" if type == "C" else "") for type in types)
    return "".join(re.sub(r"\bT(?=s?\b)", type, text) for type, text in zip(types, lists, strict=True))


_LEAVES = _forms(LEAVES)
NUMBERS_ONLY = _forms(ARITHMETIC)
EVERYTHING = _forms(
    ARITHMETIC, OTHERS, MELDS, _for_each([*"NCCPZS", "Cs", "Ns"], OF_ANY_LIST), _for_each("NCCPZS", OF_PLAIN_LISTS)
)
MOSTLY_MELDS = {type: [*forms, *_forms(MELDS).get(type, []) * 6] for type, forms in EVERYTHING.items()}
TYPES = [*_LEAVES, "N", "N", "N", "F", "Cs", "Cs"]


@dataclass(frozen=True)
class Expression:
    type: str
    text: str
    python: str

    def __repr__(self):
        return self.text

    def value(self, values):
        """Raises `oracle.Undefined` or `oracle.Unspecified` where there is no value."""
        return eval(self.python, vars(oracle) | {"T": oracle.Position(values)})


def build(pick, type, depth, forms=EVERYTHING, names=None):
    """`pick` chooses among a list of alternatives, the simplest first."""
    names = names or {}
    local = [(name, name) for name, its in names.items() if its == type]
    ways = [_LEAVES[type], *[local] * (3 if local else 0), *[forms.get(type, _LEAVES[type])] * (3 * depth)]
    text, python = pick(pick(ways))
    # Fresh names, since Python and the language disagree on what a generator's first list can see.
    fresh = {name: f"{name}{len(names)}" for name in "xy"}
    text, python = (re.sub(r"\b[xy]\b", lambda found: fresh[found[0]], code) for code in (text, python))
    parts = []

    def part(found):
        bound = dict(pair.split(":") for pair in found[3].split())
        inner = build(pick, found[1], depth - 1, forms, names | bound)
        parts.append(f"perhaps(lambda: {inner.python})" if found[2] or found[1][1:] else f"({inner.python})")
        return inner.text if re.fullmatch(r"[\w.]+", inner.text) and ".." not in inner.text else f"({inner.text})"

    text = _PART.sub(part, text)
    return Expression(type, text, python.format(*parts))


def whole(pick, types=TYPES, depth=3, forms=EVERYTHING):
    made = build(pick, pick(types), depth, forms)
    return replace(made, text=f"cards({made.text})") if made.type == "Cs" else made


@st.composite
def expressions(draw, types=TYPES, forms=EVERYTHING, depth=3):
    def pick(options):
        return options[draw(st.integers(0, len(options) - 1))]

    return whole(pick, types, depth, forms)
