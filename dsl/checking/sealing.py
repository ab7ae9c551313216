"""Writes an `offer` to several players as a sealed question, followed by a loop that runs what each of them took."""

from __future__ import annotations

from dataclasses import replace

from dsl.builtins import Builtin
from dsl.checking import build
from dsl.checking.results import Inline
from dsl.codes import Code
from dsl.diagnostics import Report
from dsl.model import expressions as x
from dsl.model import steps as s
from dsl.model import types as t


def sealed(report: Report, offer: s.Offer, players: x.Expr) -> s.Step:
    span, times = offer.span, offer.times
    if times and not (_is(times.least, 0, 1) and _is(times.most, 1)):
        help = "leave `times` out, or write `0..1` to let them pass; for more, put the step under `repeat`"
        report.error(Code.BAD_STEP, times.least.span, "players who are asked at once take one action each", help)
    if offer.while_:
        help = "put the step under `if` or `repeat`"
        report.error(
            Code.CONFLICTING_KEYS, offer.while_.span, "players who are asked at once are asked only once", help
        )
    taken = x.Local("the action taken", span, t.NUMBER, per_player=True)
    names = (*offer.menu.parameters, *(each for action in offer.menu.actions for each in action.arguments))
    held = {name: replace(name, per_player=True) for name in names}
    naming, asked = build.named(span, "those asked", build.call(Builtin.DISTINCT, t.PLAYERS, players))
    question = s.SealedOffer(
        span, offer.menu, offer.arguments, asked, times, offer.prompt, offer.if_none, taken=taken, held=held
    )

    def own(name: x.Local) -> x.Expr:
        return x.LocalValue(span, name.type, name, x.Me(span, t.PLAYER))

    runs = [
        build.branch(
            build.compare("==", own(taken), number),
            [s.Run(span, action.body, tuple(own(held[name]) for name in action.body.parameters), None)],
        )
        for number, action in enumerate(offer.menu.actions, 1)
    ]
    return Inline(span, [naming, question, s.For(span, None, asked, runs)])


def _is(amount: x.Expr | None, *numbers: int) -> bool:
    return isinstance(amount, x.Literal) and amount.value in numbers
