"""One order from the lab page, carried out in a process of its own: `python -m tableside.lab.job`.

It reads an order on standard input, and writes a line of progress as it goes.
"""

import _thread
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, Literal

import msgspec
from msgspec import Struct

from tableside import lab
from tableside.engine import Refusal
from tableside.engine.game import AnyGame
from tableside.engine.refusal import Malformed
from tableside.games import find, from_sheet
from tableside.lab import report
from tableside.lab.calls import MOST_TUNED
from tableside.lab.chain import TooLarge
from tableside.lab.plan import Plan, Setup
from tableside.lab.playout import Playout
from tableside.lab.tuning.goals import goals_for
from tableside.lab.varying import Space
from tableside.loading.about import theme
from tableside.story import as_html

MOST_GAMES = 20_000
MOST_SECONDS = 120
EFFORT = 0.6
"""Of an audit, which has only one core here."""


class Order(Struct, kw_only=True):
    game: str
    call: Literal["simulate", "compare", "odds", "audit", "tune"]
    file: str = ""
    """Where the operator's draft is, if the game is one."""
    sheet: str = ""
    """Its cells, if it is a sheet."""
    options: dict[str, str] = {}
    players: int | None = None
    bots: list[str] = []
    games: int = 1000
    vary: str = ""
    values: str = ""
    tuned: dict[str, str] = {}
    """The values to try, by house rule."""
    varies_the_size: bool = False
    """`players` is varied, and is no house rule."""
    goals: list[tuple[str, str, str]] = []
    """Each a metric, a sign and a number."""

    @property
    def kind(self) -> type[AnyGame]:
        """In the server. The run's own process has only the games that are installed."""
        return from_sheet(self.game, self.sheet) if self.sheet else find(self.game)

    @property
    def counts_games(self) -> bool:
        """Otherwise its progress is a percentage."""
        return self.call not in ("audit", "tune")

    @property
    def varied(self) -> dict[str, str]:
        return {"compare": {self.vary: self.values}, "tune": self.tuned}.get(self.call, {})

    @property
    def how(self) -> dict[str, Any]:
        """What the page has for a varied rule gives way, as does its number of players."""
        options = {name: it for name, it in self.options.items() if name not in self.varied}
        if self.varies_the_size:
            return {"options": options, "bots": list(dict.fromkeys(self.bots))}
        return {"options": options, "players": self.players, "bots": self.bots}

    def check(self) -> None:
        """Raises Malformed for what the run itself would refuse, and for what is too much."""
        setup, runs = Setup.of(self.kind, self.options), 1
        if self.call == "odds":
            return
        Plan.of(setup, self.players, self.bots)
        if self.call == "compare":
            runs = len(Space.of(self.kind, self.varied, **self.how).to_compare())
        elif self.call == "tune":
            space = Space.of(self.kind, self.varied, most=MOST_TUNED, **self.how)
            goals_for(space, list(map("".join, self.goals)))
        if not 1 <= self.games * runs <= MOST_GAMES:
            raise Malformed(
                f"This page plays 1 to {MOST_GAMES:,} games at a time, counting every value that "
                "is compared. For more, use the `tableside simulate` command."
            )


class Progress(Struct, omit_defaults=True):
    done: int = 0
    error: str = ""
    body: str = ""
    """The report, to go within a page."""
    report: str = ""
    story: str = ""
    options: dict[str, str] = {}
    """The values that tuning found."""


@contextmanager
def _in_time() -> Iterator[None]:
    """At the limit it is as if Ctrl-C were pressed, which gives the results so far."""
    signal.signal(signal.SIGINT, signal.default_int_handler)
    timer = threading.Timer(MOST_SECONDS, _thread.interrupt_main)
    timer.daemon = True
    timer.start()
    try:
        yield
    finally:
        timer.cancel()


def _result(order: Order, tell: Callable[[Progress], None]) -> Any:
    game, how = order.file or order.kind, order.how
    if order.call == "odds":
        try:
            return lab.odds(game, options=order.options)
        except TooLarge as why:
            # Its advice is a command, and whoever is at this page may have no terminal.
            cause = str(why).partition(" Use `")[0]
            raise TooLarge(f"{cause} Go back, and choose “Run it” for a close estimate.") from None
    how |= {"workers": 1, "progress": lambda done: tell(Progress(done))}
    with _in_time():
        if order.call == "audit":
            how |= {"players": None, "bots": ()}
            return lab.audit(game, effort=EFFORT, **how)
        if order.call == "tune":
            return lab.tune(game, order.varied, list(map("".join, order.goals)), order.games, **how)
        if order.call == "compare":
            return lab.compare(game, order.varied, games=order.games, **how)
        return lab.simulate(game, order.games, **how)


def carry_out(order: Order, tell: Callable[[Progress], None]) -> Progress:
    result = _result(order, tell)
    body = report.body(result)
    done = Progress(order.games, body=str(body), report=report.whole(result, body))
    if isinstance(result, lab.Tuning):
        done.options = {name: str(value) for name, value in result.options.items()}
    has_a_game = isinstance(result, lab.Simulation) and "moves" in result.metrics
    # Once the time is up, a search bot's game may take too long to play again.
    if has_a_game and (result.games == order.games or not result.plan.thinks):
        told = Playout(result.plan).story(result.number_of("longest"))
        done.story = as_html(told, theme(told.game))
    return done


def main() -> None:
    # Live tables come first.
    if hasattr(os, "nice"):
        os.nice(19)
    # The server gets these lines alone, whatever a game may print.
    server = os.fdopen(os.dup(sys.stdout.fileno()), "wb")
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())

    def tell(progress: Progress) -> None:
        server.write(msgspec.json.encode(progress) + b"\n")
        server.flush()

    try:
        tell(carry_out(msgspec.json.decode(sys.stdin.buffer.read(), type=Order), tell))
    except Refusal as refusal:
        tell(Progress(error=str(refusal)))


if __name__ == "__main__":
    main()
