"""What the designer's link can do. Whatever shows a secret, or changes the game, is told to the other people."""

from __future__ import annotations

import asyncio
import shlex
from collections.abc import Awaitable, Callable

from interpreter.play.naming import seat_name
from interpreter.play.state import State
from interpreter.savefile.format import parse
from interpreter.savefile.playtest import playtest_in
from interpreter.saves import from_the_start, open_recording, replay_on
from interpreter.web.editing import replay_under
from interpreter.web.example import example_file
from interpreter.web.picking import picked
from interpreter.web.refusal import Refusal
from interpreter.web.requests import Body, field, seat_in, whole_number
from interpreter.web.seating import HOST
from interpreter.web.sight import moves_before
from interpreter.web.table import News, Table
from interpreter.web.thinking import Thinker
from interpreter.web.threads import in_thread

_OWN_RULES = "under its own rules. Saving your file replays it under yours."


class HostTools:
    def __init__(self, table: Table) -> None:
        self.table, self.seating, self._tell = table, table.seating, table.company.tell_friends
        self._hinting, self._thinker = asyncio.Lock(), Thinker()
        self.by_name: dict[str, Callable[[Body], Awaitable[Body | None]]] = {
            "undo": self.undo,
            "rewind": self.rewind,
            "new": self.new,
            "open": self.open,
            "lines": self.lines,
            "return": self.return_to_line,
            "reload": self.reload,
            "unpause": self.unpause,
            "seat": self.seat,
            "vacate": self.vacate,
            "invitation": self.renew_invitation,
            "hint": self.hint,
            "recording": self.recording,
            "example": self.example,
        }

    async def undo(self, body: Body) -> None:
        """Goes back to the last time that a person had a choice."""
        people = self.seating.people
        await self._go_back(lambda state: _before_last_choice(state, people), "an undo", "taken back a move")

    async def rewind(self, body: Body) -> None:
        """Goes back to the last choice that a person had before an event of the log that `seat` sees."""
        event, people = field(body, "event", int), self.seating.people
        seat = None if body.get("seat") is None else seat_in(body, self.table.state.players)

        def earlier(state: State) -> State:
            return _before_last_choice(state, people, moves_before(state, seat, event))

        await self._go_back(earlier, "a rewind", "rewound the game")

    async def _go_back(self, find: Callable[[State], State], why: str, done: str) -> None:
        table = self.table
        async with table.lock:
            present = table.state.copy()
            state = await in_thread(lambda: find(present))
            table.leave_line(f"before {why}")
            table.replace(state, table.notes)
            self._tell(f"The host has {done}.")
            table.commit()

    async def new(self, body: Body) -> None:
        players, written = field(body, "players", int), field(body, "seed", str)
        seed = whole_number(written, "seed") if written else None
        chosen = "" if seed is None else ", from a seed that they chose"
        await deal(self.table, players, seed, f"The host has dealt a new game{chosen}.")

    async def open(self, body: Body) -> None:
        """With `pause`, the bots wait if the recording does not say who sat where."""
        table, text = self.table, field(body, "text", str)
        async with table.lock:
            state, game = await in_thread(lambda: open_recording(text)), table.rulebook.game
            playtest = await in_thread(lambda: playtest_in(parse(text)))
            if is_same := (state.game.bundle, state.game.overrides) == (game.bundle, game.overrides):
                state = (await in_thread(lambda: replay_on(game, state)))[0]
            table.leave_line("before a recording was opened")
            if playtest.seats:
                self.seating.arrange(playtest.seats)
            table.replace(state, playtest.notes)
            has_bots = any(map(self.seating.bot_at, range(state.players)))
            table.paused = body.get("pause") is True and not playtest.seats and has_bots and not state.over
            table.news = News(
                "The recording is open." if is_same else f"The recording is open, {_OWN_RULES}", not is_same
            )
            self._tell("The host has opened a saved game.", lasting=True)
            table.commit()

    async def lines(self, body: Body) -> Body:
        game = self.table.rulebook.game
        described = [
            {
                "number": line.number,
                "when": line.when,
                "why": line.why,
                "game": line.save.game,
                "players": line.save.players,
                "moves": len(line.save.moves),
                "over": line.save.position["result"] is not None,
                "own_rules": not line.has_rules_of(game),
                "notes": len(line.notes),
            }
            for line in reversed(self.table.lines.kept.values())
        ]
        return {"lines": described}

    async def return_to_line(self, body: Body) -> None:
        table, number = self.table, field(body, "line", int)
        async with table.lock:
            if (line := table.lines.kept.get(number)) is None:
                raise Refusal("That line of play has another place in the list now. Open Lines again.", 404)
            game = table.rulebook.game
            state = await in_thread(lambda: line.state(game))
            table.leave_line("before a return to another line")
            table.replace(state, line.notes)
            table.news = News(f"You are back in that line of play{'.' if state.game is game else f', {_OWN_RULES}'}")
            self._tell("The host has gone back to another line of play.", lasting=True)
            table.commit()

    async def reload(self, body: Body) -> None:
        await replay_under(self.table, self.table.rulebook.game, [])

    async def unpause(self, body: Body) -> None:
        self.table.paused = False
        self.table.commit()

    async def seat(self, body: Body) -> Body:
        table, seating = self.table, self.seating
        seat, occupant = seat_in(body, table.state.players), field(body, "occupant", str)
        before, had_friends = (seating.host, seating.occupants), bool(seating.friends)
        seating.seat(seat, occupant)
        if before != (seating.host, seating.occupants) and (had_friends or seating.friends):
            news = "is open to a friend" if seat in seating.people else "goes to a bot"
            sits = occupant == HOST
            table.company.announce(
                f"The host now plays {seat_name(seat)}." if sits else f"Seat {seat + 1} {news}.", sits
            )
        table.restart_bots()
        table.commit()
        return {"seats": seating.occupants, "links": seating.links}

    async def vacate(self, body: Body) -> None:
        seat = seat_in(body, self.table.state.players)
        self.seating.vacate(seat)
        self._tell(f"Seat {seat + 1} is free again.")
        self.table.restart_bots()
        self.table.commit()

    async def renew_invitation(self, body: Body) -> None:
        self.seating.renew_invitation()
        self.table.commit()

    async def hint(self, body: Body) -> Body:
        state, seat = self.table.state, seat_in(body, self.table.state.players)
        if self._hinting.locked():
            raise Refusal("The search bot is still thinking.", 429)
        if state.decision(seat) is None:
            raise Refusal(f"{seat_name(seat)} has nothing to decide.", 409)
        if seat != self.seating.host:
            self._confess(f"The host has asked what {seat_name(seat)} should play.")
        async with self._hinting:
            return {"move": (await self._thinker.choose(state, seat, ["search"], self.table.edition)).text}

    async def recording(self, body: Body) -> Body:
        table = self.table
        self._confess("The host has saved the game. A save shows every card.")
        return {"name": f"{table.rulebook.path.stem}-{table.state.seed}.json", "text": table.recording()}

    async def example(self, body: Body) -> Body:
        state, rulebook = self.table.state.copy(), self.table.rulebook
        if state.game is not rulebook.game:
            raise Refusal("This recording has rules of its own. Save your file to replay it under yours first.", 409)
        name, text = f"{rulebook.path.stem}-example.yaml", await in_thread(lambda: example_file(state))
        self._confess("The host has written the position as an example, which shows every card.")
        return {"name": name, "command": shlex.join(["rules-run", "test", str(rulebook.path), name]), "text": text}

    def _confess(self, text: str) -> None:
        if not self.table.state.over:
            self._tell(text, lasting=True)
            self.table.commit()


async def deal(table: Table, players: int, seed: int | None, told: str) -> None:
    async with table.lock:
        state = await in_thread(lambda: table.rulebook.game.start(players, seed))
        table.leave_line("before a new deal")
        table.replace(state)
        table.company.tell_friends(told, lasting=seed is not None)
        table.commit()


def _before_last_choice(state: State, people: list[int], moves: int | None = None) -> State:
    """A pick of several items is one choice."""
    replay, last, picking = from_the_start(state), None, set[int]()
    for move in state.history[:moves]:
        decision = replay.decision(move.player)
        if move.player in people and decision and decision.moves[1:] and move.player not in picking:
            last = replay.copy()
        replay.play(move.text, move.player)
        picking = {seat for seat in people if picked(replay, seat)}
    if last is None:
        raise Refusal("No person has made a choice to take back.", 409)
    return last
