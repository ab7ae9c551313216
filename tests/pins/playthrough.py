"""A stored game as text: after each move, what changed in the true position and in each view, and who saw what."""

import json

from interpreter.saves import from_the_start

# Keys that events have gained since release 1, which the judge of secrecy checks.
_NEWER = {
    "move": ("positions", "order", "backs"),
    "deal": ("order", "backs"),
    "shuffle": ("cards", "backs"),
    "pick": ("zones", "places", "moves"),
    "action": ("places", "moves"),
}


def _flat(value, path=""):
    if not isinstance(value, dict) or not value:
        return {path: json.dumps(value, ensure_ascii=False, separators=(",", ":"))}
    return {key: text for name, item in value.items() for key, text in _flat(item, f"{path}/{name}").items()}


def _changes(before, after):
    gone = [f"{path} is gone" for path in before if path not in after]
    return gone + [f"{path} = {text}" for path, text in after.items() if before.get(path) != text]


def _short(view):
    """The same facts in fewer characters."""
    for move in view["decision"]["moves"] if view["decision"] else ():
        move["arguments"] = [
            [v for key, v in each.items() if key not in ("copy", "place")] for each in move["arguments"]
        ]
    if view["decision"]:
        view["decision"]["moves"] = [list(move.values()) for move in view["decision"]["moves"]]
    return view


def playthrough(finished):
    state = from_the_start(finished)
    observers = {**{f"p{seat + 1}": seat for seat in range(state.players)}, "public": None}
    facts, heard, lines = {}, dict.fromkeys(observers, 0), []
    for number, move in enumerate([None, *finished.history]):
        if move:
            state.play(move.text, move.player)
        lines.append(f"== {number} p{move.player + 1}: {move.text}" if move else "== start")
        now = {name: _flat(_short(state.view(seat))) for name, seat in observers.items()}
        now["truth"] = _flat(json.loads(state.to_json())["position"])
        shared = {}
        for name in now:
            for line in _changes(facts.get(name, {}), now[name]):
                shared.setdefault(line, []).append(name)
        for name, seat in observers.items():
            for place, event in enumerate(state.events(seat, heard[name]), 1):
                assert event.pop("index") == heard[name]
                heard[name] += 1
                event = {key: value for key, value in event.items() if key not in _NEWER.get(event["type"], ())}
                shared.setdefault(f"event {place} {_flat([event])[''][1:-1]}", []).append(name)
        lines += [f"{'all' if names == list(observers) else ' '.join(names)}: {line}" for line, names in shared.items()]
        facts = now
    return "\n".join(lines) + "\n"
