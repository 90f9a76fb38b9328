"""Bots play one game, in place, with nothing checked and nothing put into words."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from tableside import loading
from tableside.bots import bot_named
from tableside.engine import Bot, Choice, Refusal, Seat, at_random
from tableside.engine.bots import DeadEnd, decide, next_to_move
from tableside.engine.chance import Seeded
from tableside.engine.events import Chronicle
from tableside.engine.game import AnyGame
from tableside.lab.aliases import Places, held_twice
from tableside.lab.blame import BadStudy, blaming, breakdown
from tableside.lab.plan import Plan
from tableside.story import Story

NAMES = ("Ann", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal", "Ida")
Watcher = Callable[[AnyGame, Seat, Choice], object]
GAMES_LOOKED_AT, MOVES_LOOKED_AT = 3, 300


def name_of(seat: Seat) -> str:
    return NAMES[seat] if seat < len(NAMES) else f"Player {seat + 1}"


class Playout:
    """Plays any game of a run. A game depends only on the plan and its own number, from 1."""

    def __init__(
        self,
        plan: Plan,
        after: Callable[[AnyGame], object] | None = None,
        *,
        checks: bool = False,
        around: Callable[[str, Bot], Bot] = lambda name, bot: bot,
    ) -> None:
        """`after` is given the game once it has begun, and after each move.

        With `checks`, a director's moves are refused where a table would refuse them. `around`
        can wrap each bot, to overhear it.
        """
        self._checks = checks
        self._after = after or (reload if plan.alias else None)
        self.plan, self.kind, self.seats = plan, plan.setup.kind, plan.seats
        self._rules, self._settings = plan.setup.rules, plan.setup.settings
        self._names = {seat: name_of(seat) for seat in range(self.seats.stop)}
        turns = (plan.bots[n:] + plan.bots[:n] for n in range(plan.players))
        self._seatings = [dict(zip(self.seats, bots, strict=True)) for bots in turns]
        self._bots = [
            {seat: around(bot, bot_named(self.kind, bot)) for seat, bot in s.items()}
            for s in self._seatings
        ]
        if not self.kind.study.director:
            # A GM who owns the table plays at random.
            for bots in self._bots:
                bots.update(dict.fromkeys(range(self.seats.start), at_random))

    def seating(self, number: int) -> dict[Seat, str]:
        return self._seatings[(number - 1) % len(self._seatings)]

    def play(
        self, number: int, chronicle: Chronicle | None = None, watch: Watcher | None = None
    ) -> tuple[AnyGame, dict[str, int]]:
        """The game as it ended, or stood at the step limit, and how often each move was made."""
        # The bots have a chance of their own, so that two house rules share dice for longer.
        seed = (self.plan.seed << 41) + 2 * number
        game, chance = self.kind(self._names, self._rules, Seeded(seed)), Seeded(seed + 1)
        game.chronicle = chronicle
        game.start()
        if after := self._after:
            after(game)

        bots, used = self._bots[(number - 1) % len(self._bots)], dict.fromkeys(game.moves, 0)
        director = game.study.director
        directions: Any = director and director(game, self._settings, chance)
        if directions and self._checks:
            directions = _checked(directions, game)
        for _ in range(self.plan.step_limit):
            if game.status == "over":
                break
            seats = game.awaited
            if directions and not (seats := [seat for seat in seats if seat in bots]):
                if (direction := next(directions, None)) is None:
                    raise DeadEnd(
                        "The director has yielded its last move, and the game is not over."
                    )
                seat, choice = direction
            else:
                seat = seats[0] if len(seats) == 1 else next_to_move(game, seats, chance)
                choice = decide(game, seat, bots[seat], chance)
            if watch:
                watch(game, seat, choice)
            game.make(seat, choice.move, choice.args)
            used[choice.move] += 1
            if after:
                after(game)
        return game, used

    def story(self, number: int) -> Story:
        chronicle = Chronicle(seed=number)
        # A telling is a move, and would make this a different game from the one that was counted.
        chronicle.waits = False

        def next_move(*_: object) -> None:
            chronicle.seq += 1

        with blaming(self.kind, f"The story of game {number}"):
            game, _ = self.play(number, chronicle, next_move)
            told = Story.of(game.seen_by(None), [e for e in chronicle.events if e.reaches(None)])
            return replace(told, summary=f"{told.summary} {self._cast(number, game)}".strip())

    def _cast(self, number: int, game: AnyGame) -> str:
        score, seats = game.study.score if game.status == "over" else None, []
        for n, (seat, bot) in enumerate(self.seating(number).items(), 1):
            ending = f" {score[0]}: {score[1](game, seat)}." if score else ""
            seats.append(f"Seat {n} is {game.players[seat]}, played by {bot}.{ending}")
        return " ".join(seats)


def vet(game: AnyGame, seat: Seat, choice: Choice) -> None:
    """Raises the Refusal that a table would."""
    prompt = game.prompt(game.moves[choice.move], seat) if choice.move in game.moves else ""
    game.seen_by(seat).check(seat, choice.move, prompt, choice.args, hosting=False)


def _checked(directions: Any, game: AnyGame) -> Iterator[tuple[Seat, Choice]]:
    for seat, choice in directions:
        try:
            vet(game, seat, choice)
        except Refusal as refusal:
            frame = getattr(directions, "gi_frame", None)
            while inner := getattr(directions, "gi_yieldfrom", None):
                directions, frame = inner, getattr(inner, "gi_frame", frame)
            at = f"{Path(frame.f_code.co_filename).name}, line {frame.f_lineno}: " if frame else ""
            waits = " and ".join(wait.to for wait in game.waits() if wait.seats)
            raise BadStudy(
                f"{at}the director's {choice.move} is refused: {refusal}"
                + (f" The game is waiting for someone {waits}." if waits else "")
                + ("" if choice.move in game.moves else " Is its part among the game's `parts`?")
            ) from None
        yield seat, choice


def reload(game: AnyGame) -> None:
    game.load(game.saved())


def true_to_a_table(plan: Plan, count: int) -> Plan:
    """The plan, with any alias that its first games show. Refuses a director's illegal move."""
    kind, found = plan.setup.kind, ""
    quick = (
        Plan.of(plan.setup, plan.players, (), plan.seed, plan.step_limit) if plan.thinks else plan
    )
    if kind.study.director:
        for number in range(1, min(count, GAMES_LOOKED_AT) + 1):
            with blaming(kind, f"Game {number} of seed {plan.seed}"):
                Playout(quick, checks=True).play(number)
        # It keeps hold of parts of the state from one move to the next.
        return plan
    met: Places = {}

    def look(game: AnyGame) -> None:
        nonlocal found
        alias = found or held_twice(game.state, met)
        reload(game)
        found = alias

    playout = Playout(replace(quick, step_limit=min(plan.step_limit, MOVES_LOOKED_AT)), look)
    # It takes a second game to show what the first had from a global.
    for number in range(1, max(2, min(count, GAMES_LOOKED_AT)) + 1):
        try:
            # The run will report a crash, and can play a state that cannot be saved.
            with loading.watched(), suppress(*loading.FAULTS):
                playout.play(number)
        except loading.Loop as loop:
            raise breakdown(f"Game {number} of seed {plan.seed}", loop, kind) from loop
    return replace(plan, alias=found)
