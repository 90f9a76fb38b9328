"""One order from the lab page, carried out in a process of its own: `python -m tableside.lab.job`.

It reads an order on standard input, and writes a line of progress after each batch.
"""

import os
import sys
import time
from collections.abc import Callable
from typing import Any, Literal

import msgspec
from msgspec import Struct

from tableside import lab
from tableside.engine import Refusal
from tableside.engine.refusal import Malformed
from tableside.lab import report
from tableside.lab.calls import variants
from tableside.lab.plan import Plan, Setup
from tableside.lab.playout import Playout
from tableside.loading.about import theme
from tableside.story import as_html

MOST_GAMES = 20_000
MOST_SECONDS = 120


class Order(Struct, kw_only=True):
    game: str
    call: Literal["simulate", "compare", "odds"]
    file: str = ""
    """Where the operator's draft is, if the game is one."""
    options: dict[str, str] = {}
    players: int | None = None
    bots: list[str] = []
    games: int = 1000
    vary: str = ""
    values: str = ""

    def check(self) -> None:
        """Raises Malformed for what the run itself would refuse, and for what is too much."""
        setup = Setup.of(self.game, self.options)
        if self.call == "odds":
            return
        plan = Plan.of(setup, self.players, self.bots)
        runs = len(variants(plan, {self.vary: self.values})) if self.call == "compare" else 1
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


def carry_out(order: Order, tell: Callable[[Progress], None]) -> Progress:
    game = order.file or order.game
    deadline, story = time.monotonic() + MOST_SECONDS, ""

    def progress(done: int) -> None:
        tell(Progress(done))
        if time.monotonic() > deadline:
            raise KeyboardInterrupt

    how: dict[str, Any] = {"players": order.players, "options": order.options, "bots": order.bots}
    how |= {"workers": 1, "progress": progress}
    result: lab.Odds | lab.Comparison | lab.Simulation
    if order.call == "odds":
        result = lab.odds(game, options=order.options)
    elif order.call == "compare":
        result = lab.compare(game, order.vary, order.values, order.games, **how)
    else:
        result = lab.simulate(game, order.games, **how)
        if "moves" in result.metrics:
            told = Playout(result.plan).story(result.number_of("longest"))
            story = as_html(told, theme(told.game))
    return Progress(order.games, body=str(report.body(result)), report=result.report(), story=story)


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
