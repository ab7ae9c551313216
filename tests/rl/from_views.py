"""What an observation and a mask should hold, worked out from a seat's view and events alone."""

from collections import Counter

from interpreter.kernel.rl.states import MOST_COPIES

FIRST_SEEDS = range(0, 5_000_000, 1_000_000)  # Each begins another family of the judge's games.
_BY_CARD = ("cards", "backs", "state", "hints", "at")


def _value(name, value, names):
    """Its type shows in the names that there are for it."""
    if isinstance(value, list):
        yield f"{name} size", len(value)
        items = [item for item in value if item is not None]
        if f"{name} sum" in names and all(isinstance(item, int) for item in items):
            yield f"{name} sum", sum(items)
        else:
            yield from ((f"{name} has {_text(item)}", 1) for item in items)
    elif name in names:
        yield name, value
    elif value is not None:
        yield f"{name} is {_text(value)}", 1


def _text(value):
    return f"p{value + 1}" if isinstance(value, int) else value


def _states(game, view, name, zone, names):
    printed, copies = {card["id"]: card["attributes"] for card in game.cards(view["players"])}, Counter()
    compiled = game.compiled(view["players"])
    for position, (card, state) in enumerate(zip(zone["cards"], zone["state"], strict=True), 1):
        copies[card] += 1
        place = f"{name} {card} ({copies[card]})"
        if f"{place} position" not in names or not _sees(view, zone) or copies[card] > MOST_COPIES:
            continue
        yield f"{place} position", position
        for variable in (each for each in game.rules.card_variables.values() if not each.modifies):
            value = state.get(variable.name, compiled.naming.plain(variable.type, variable.start[view["players"]]))
            if isinstance(value, dict):
                parts = dict(_parts(view))
                part = next(
                    n for n in (value["zone"], value["zone"] + " face up") if value["position"] + 1 in parts[n]["at"]
                )
                yield f"{place} {variable.name} zone", compiled.naming.zone_texts.index(part) + 1
                yield f"{place} {variable.name} position", parts[part]["at"].index(value["position"] + 1) + 1
            elif _sees(view, zone | {"visible": variable.visible}):
                yield from _value(f"{place} {variable.name}", value, names)
        for attribute in game.rules.modified:
            plain = card.split()[0] if attribute == "abilities" else printed[card].get(attribute) or 0
            entries = _value(f"{place} {attribute}", state.get(attribute, plain), names)
            yield from (entry for entry in entries if entry[0] in names)


def _sees(view, zone):
    is_own = view["seat"] in zone.get("team", [zone["owner"]])
    return {"all": True, "owner": is_own, "team": is_own, "others": not is_own}.get(zone["visible"], False)


def _parts(view):
    """Observations show a zone with a facing as two."""
    for name, zone in view["zones"].items():
        zone = zone | {"at": [*range(1, zone["size"] + 1)]}
        if "face_up" not in zone:
            yield name, zone
        for is_up in (False, True) if "face_up" in zone else ():
            kept = [at for at, up in enumerate(zone["face_up"]) if up == is_up]
            part = {key: [zone[key][at] for at in kept] for key in _BY_CARD if key in zone} | {"size": len(kept)}
            yield (f"{name} face up", zone | part | {"visible": "all", "known": []}) if is_up else (name, zone | part)


def _positions(game, view, name, zone, names):
    places = zone["at"] if name.endswith(" face up") else range(1, zone["size"] + 1)
    for card, at in dict(reversed([*zip(zone["cards"], places, strict=True)])).items():
        if f"{name} {card} at" in names:
            yield f"{name} {card} at", at
    faces = game.cards(view["players"])
    for at, card in enumerate(zone["cards"], 1):
        if f"{name} card {at} is {faces[0]['id']}" in names:
            yield f"{name} card {at} is {card}", int(card is not None)


def _entries(game, view, names):
    yield f"seat p{view['seat'] + 1}", 1
    yield from ((f"waiting for p{player + 1}", 1) for player in view["waiting"])
    if view["picked"]:
        is_seats = "picked has p1" in names and "picked sum" in names
        yield from [("picked size", len(view["picked"]))] if is_seats else _value("picked", view["picked"], names)
    for name, zone in _parts(view):
        yield from _positions(game, view, name, zone, names)
        yield f"{name} size", zone["size"]
        yield from ((f"{name} has {card}", 1) for card in (*zone["cards"], *zone["known"]) if card)
        yield from ((f"{name} backs {back}", 1) for back in zone.get("backs", ()))
        if zone["visible"] != "owner" and zone["size"] and zone["cards"][0]:
            yield f"{name} top is {zone['cards'][0]}", 1
        if "state" in zone:
            yield from _states(game, view, name, zone, names)
    for name, value in view["variables"].items():
        yield f"{name} is known", 1
        yield from _value(name, value, names)


def _in_views(game, names):
    """A test of whether a view settles an entry."""
    others = [" ago ", " may be ", *(each.name for each in game.rules.variables.values() if each.modifies)]
    unsure = ("picked sum", "picked has") * ("picked has p1" in names and "picked sum" in names)
    return lambda name: (
        not (name.startswith(("question ", "so far ", "answered ", *unsure)) or any(each in name for each in others))
    )


def assert_agrees_with_the_view(table, seat):
    state, names = table.game_state, set(table.observation_names)
    expected, is_settled = Counter(), _in_views(state.game, names)
    for name, amount in _entries(state.game, state.view(seat), names):
        expected[name.strip()] += amount
    array = table.observe(f"player_{seat}")["observation"]
    found = {table.observation_names[at]: array[at] for at in array.nonzero()[0]}
    found = {name: amount for name, amount in found.items() if is_settled(name)}
    assert not (differences := found.items() ^ {item for item in expected.items() if item[1]}), differences
