"""Questions for the steps that have no `prompt`. None says more than its player could tell without it."""

from __future__ import annotations

from collections.abc import Sequence

from dsl.builtins import Builtin
from dsl.model import expressions as x
from dsl.model import steps as s
from dsl.model import types as t
from dsl.model.sources import Sources
from interpreter.kernel.questions import guarded_question, telling_name
from interpreter.lowering.program import Site
from interpreter.play.deeds import PLACING, bare, is_verb, noun, role, verb_for
from interpreter.play.sentences import Sentences, in_words, plural, spoken, with_a

_MOST_NAMED = 4  # actions in one question


def among_actions(actions: Sequence[s.Action], may_stop: bool) -> str:
    """From the actions that are on offer, which the moves show anyway."""
    phrases = list(dict.fromkeys(" ".join(_bare(action)[0]) for action in actions))
    if not phrases:
        return "There is nothing to do."
    if len(phrases) > _MOST_NAMED:
        return "What do you do?"
    if phrases[1:]:
        return _capital(f"{', '.join(phrases[:-1])} or {phrases[-1]}?")
    (words, link), arguments = _bare(actions[0]), actions[0].arguments
    if not arguments or actions[1:] or not is_verb(words[0]):
        return _capital(f"{phrases[0]}?")
    type, deed = arguments[0].type, " ".join(filter(None, (*words, link)))
    is_several = bool(arguments[1:]) and actions[0].unordered
    zones = Sources(()).zones(arguments[0].source) if type == t.ZONE and arguments[0].source else None
    thing = "slot" if zones and all(isinstance(zone, x.Zone) and zone.grid for zone in zones) else noun(type)
    thing = plural(thing) if is_several else thing
    if type == t.ZONE and words[0] in PLACING and not (link or may_stop):
        return f"Where do you {deed}?"
    if may_stop:
        return _capital(f"{phrases[0]}?" if type == t.NUMBER else f"{deed} {thing if is_several else with_a(thing)}?")
    return f"What do you {deed}?" if type == t.NUMBER else f"Which {thing} do you {deed}?"


def _bare(action: s.Action) -> tuple[list[str], str]:
    return bare(action.name, [argument.type for argument in action.arguments])


def _capital(text: str) -> str:
    return text[0].upper() + text[1:]


def of_choice(site: Site, words: Sentences) -> str:
    """`Choose two cards from your hand to discard.`"""
    step, secrecy = site.step, words.layout.rules.secrecy
    assert isinstance(step, s.Choose)
    if not (secrecy.is_followed(step) and secrecy.can_tell(step, True)) or step.prompt:
        return guarded_question(step)
    local, source = step.result.local, _zone_of(step.source)
    purpose = _purpose(site, step, words) or role(local)
    thing = noun(step.source.type.element)
    if isinstance(family := _unfiltered(step.source), x.Family) and family.type == t.ZONES:
        thing = spoken(family.store.name).removesuffix("s")
        thing = f"{spoken(family.store.name)} slot" if isinstance(family.store, x.Zone) and family.store.grid else thing
    if not purpose and (name := telling_name(local)) not in ("", thing):
        purpose = f" ({name})"
    where = f" from {words.zone(words.layout.first_zone[source], 0)}" if source else ""
    question = f"{_request(step.count, thing)}{where}{purpose}."
    return question.replace(" their ", " your ")


def _request(count: s.Amount | None, thing: str) -> str:
    if count and count.most is None:
        return f"Choose any number of {plural(thing)}"
    ends = (count.least, count.most) if count else ()
    least, most = [end.value if isinstance(end, x.Literal) else None for end in ends] or (1, 1)
    if most == 1:
        return f"{'Choose' if least == 1 else 'You may choose'} {with_a(thing)}"
    if least is None or most is None or least < 0 or most < 0:
        return f"Choose {plural(thing)}"
    amount = "" if least == most else "up to " if least == 0 else f"{in_words(least)} to "
    return f"Choose {amount}{in_words(most)} {plural(thing)}"


def _unfiltered(items: x.Expr) -> x.Expr:
    return _unfiltered(items.source) if isinstance(items, x.Filter | x.Without | x.Sorted) else items


def _zone_of(cards: x.Expr) -> x.Store | None:
    match cards := _unfiltered(cards):
        case x.Contents():
            return _plain(cards.zone)
        case x.Use(player=None):
            return _zone_of(cards.definition.body)
        case x.Call(builtin=Builtin.PREFER | Builtin.FIRST | Builtin.LAST) | x.Conditional():
            zones = {_zone_of(part) for part in cards.children() if part.type == t.CARDS}
            return zones.pop() if len(zones) == 1 else None
        case _:
            return None


def _plain(zone: x.Expr) -> x.Store | None:
    """A zone of which there is one, or the acting player's."""
    is_plain = isinstance(zone, x.Place) and zone.key is None and (zone.owner is None or isinstance(zone.owner, x.Me))
    return zone.store if is_plain and isinstance(zone, x.Place) else None


def _purpose(site: Site, step: s.Choose, words: Sentences) -> str:
    """Where the very next step puts the cards."""
    lists = [site.procedure.steps, *(body for each in s.walk(site.procedure.steps) for body in each.bodies())]
    steps = next(steps for steps in lists if step in steps)
    after = next(iter(steps[steps.index(step) + 1 :]), None)
    if site.sealed and isinstance(after, s.For) and after.local is None:
        after = next(iter(after.body), None)
    if not isinstance(after, s.Move) or not (zone := _plain(after.to)):
        return ""
    cards = after.cards.items[0] if isinstance(after.cards, x.ListOf) and len(after.cards.items) == 1 else after.cards
    is_chosen = isinstance(cards, x.LocalValue) and cards.local is step.result.local
    if not is_chosen or (zone.per_player and step.by and not site.sealed):
        return ""
    number = words.layout.first_zone[zone]
    if isinstance(zone, x.Zone) and zone.is_reserve:
        return " to destroy"
    if verb := verb_for(zone) or ("take" if zone.visible == "owner" else None):
        return f" to {verb}"
    return f" to put {f'under {words.zone(number, 0)}' if after.under else words.into(number, 0)}"
