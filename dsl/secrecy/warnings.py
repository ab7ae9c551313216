"""Warns where the rules themselves give a secret away, which no engine can prevent."""

from __future__ import annotations

from collections.abc import Iterator

from dsl.codes import Code
from dsl.diagnostics import Report
from dsl.model import expressions as x
from dsl.model import steps as s
from dsl.model import types as t
from dsl.secrecy import Secrecy
from dsl.secrecy.values import is_own_cards

_ASK_ANYWAY = "ask either way: offer a menu with `times: 0..1`, and give the action a `when`"


def warn_of_giveaways(report: Report, secrecy: Secrecy) -> None:
    rules, graph = secrecy.rules, secrecy.graph
    for variable in rules.variables.values():
        if variable in secrecy.flow.ever_secret and variable.visible != "all" and variable.type == t.NUMBER:  # noqa: SIM102
            if variable.range is None and not variable.is_result:
                message = f"where bots must guess at the hidden number `{variable.name}`, they take its first value"
                report.warn(
                    Code.HIDDEN_NUMBER_RANGE, variable.span, message, "say what it can be, as in `range: 0..10`"
                )

    def asks(steps: list[s.Step]) -> bool:
        return any(
            s.Does.ASK in step.does or not graph.asking.isdisjoint(graph.called_by(step)) for step in s.walk(steps)
        )

    for steps in _lists(secrecy):
        for position, step in enumerate(steps):
            if step in secrecy.flow.dependent and (cause := _decides_who_is_asked(secrecy, step)):
                branches = [asks(body) for body in step.bodies()]
                if not isinstance(step, s.If | s.Repeat | s.For) or (any(branches) and branches != [True, True]):
                    message = "whether a player is asked depends on a secret here, so being asked gives it away"
                    report.warn(Code.SECRET_GIVEN_AWAY, cause.span, message, _way_out(step))
            _check_picks(report, secrecy, step, steps[:position])


def _way_out(step: s.Step) -> str:
    if isinstance(step, s.Choose) and step.where and step.trial:
        return f"ask either way: let the `count` begin at 0, and write `where: empty({step.trial.name}) or ...`"
    return _ASK_ANYWAY


def _lists(secrecy: Secrecy) -> Iterator[list[s.Step]]:
    for procedure in secrecy.rules.procedures:
        yield procedure.steps
        yield from (body for step in s.walk(procedure.steps) for body in step.bodies())


def _decides_who_is_asked(secrecy: Secrecy, step: s.Step) -> x.Expr | s.Step | None:
    match step:
        case s.If():
            return None if any(map(secrecy.flow.control.ends_game, step.bodies())) else step.condition
        case s.Turns(where=where) if where and not secrecy.of(where).value:
            return where
        case s.For(local=None):
            return step.source
        case s.Choose(by=by) | s.SealedOffer(by=by) if by and not secrecy.of(by).size:
            return by
        case s.Choose(if_none=[*_], count=None):
            return step.source
        case s.Choose(if_none=[*_], where=where) if where:
            return where
        case s.Offer(if_none=[*_]):
            return step
        case _:
            return None


def _check_picks(report: Report, secrecy: Secrecy, step: s.Step, earlier: list[s.Step]) -> None:
    picks = [step.result.local] if isinstance(step, s.Choose) else []
    if isinstance(step, s.Offer):
        picks = [local for action in step.menu.actions for local in action.arguments]
    shuffled = {zone for each in earlier if isinstance(each, s.Shuffle) for zone in secrecy.of(each.zones).zones}
    for local in picks:
        if local.source is None or local.source.type != t.CARDS:
            continue
        zones, is_own = secrecy.of(local.source).zones, is_own_cards(local.source)
        how = f"`blind: {local.name}` to the action" if isinstance(step, s.Offer) else "`blind: true`"
        named = secrecy.graph.sources.zones(local.source) or frozenset()
        if not local.blind and any(x.has_facing(zone) and zone.visible == "nobody" for zone in zones & named):
            message = "picking among these cards shows the face-down ones to whoever picks"
            help = f"add {how}, to pick by pointing; or pick from `face_up(...)`"
            report.warn(Code.FACE_DOWN_SHOWN, local.source.span, message, help)
        elif not local.blind and is_own and any(zone.visible == "others" for zone in zones):
            message = "picking among these cards shows them to their owner, who is not meant to see them"
            report.warn(Code.OWNER_SHOWN_HAND, local.source.span, message, f"add {how}, to pick by position")
        elif local.blind and not is_own and any(map(x.is_hand, zones - shuffled)):
            message = "a hand keeps the order that its cards came in, so a person can follow a card to its place"
            report.warn(
                Code.UNSHUFFLED_HAND, local.source.span, message, "`shuffle` the hand first, as its owner would"
            )
