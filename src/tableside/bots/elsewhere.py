"""A table's search bot thinks in another process. In a thread it would slow every table."""

import logging
import os
import time
from pathlib import Path
from typing import Any

from tableside import loading, sheet_games
from tableside.bots.experience import experience_of
from tableside.bots.search import Search
from tableside.engine import Chance, Choice, Seat, house_rules
from tableside.engine.bots import decide
from tableside.engine.game import AnyGame
from tableside.engine.secrets import as_json
from tableside.loading.helpers import serve

MOST_SECONDS, LEAST_SECONDS = 1.5, 0.1
"""From being asked. On a busy server much of that goes in waiting, and the bot plays worse."""
IDLE_SECONDS = 300
Source = type[AnyGame] | Path | tuple[str, str]
"""A game that can be imported, a draft's file, or a sheet's id and cells."""

log = logging.getLogger(__name__)


def choice_of(bot: Search, game: AnyGame, seat: Seat) -> Choice:
    """It waits for the answer, so call it with no lock held."""
    import loky

    kind, deadline = type(game), time.time() + MOST_SECONDS
    source: Source = loading.file_of(kind) if loading.is_a_draft(kind) else kind
    if cells := sheet_games.cells_of(kind):
        source = kind.id, cells.encoded()
    saved = dict(game.players), house_rules.options(game.rules), game.saved()
    try:
        # A core is left for the tables.
        helpers = loky.get_reusable_executor(
            max(1, min(4, loky.cpu_count() - 1)),
            timeout=IDLE_SECONDS,
            initializer=_begin,
            initargs=(os.getpid(),),
        )
        choice: Choice = helpers.submit(_think, source, *saved, bot, seat, deadline).result()
    except Exception as error:
        # A draft's file may have a mistake in it just now, while its last good version is served.
        log.warning("A bot could not think in a process of its own: %s", type(error).__name__)
        return in_time(bot, game, seat, time.time())
    return choice


def in_time(bot: Search, game: AnyGame, seat: Seat, deadline: float) -> Choice:
    with loading.watched():
        experience_of(game)
        hurried = Search(bot.games, max(LEAST_SECONDS, deadline - time.time()))
        choice = decide(game, seat, hurried, Chance())
    return Choice(choice.move, as_json(choice.args))


def _begin(parent: int) -> None:
    serve(parent)
    if hasattr(os, "nice"):
        os.nice(5)


def _think(
    source: Source,
    players: dict[Seat, str],
    options: dict[str, Any],
    position: bytes,
    bot: Search,
    seat: Seat,
    deadline: float,
) -> Choice:
    if isinstance(source, tuple):
        source = sheet_games.game_from(*source)
    kind = loading.files.game_in(source) if isinstance(source, Path) else source
    game = kind(players, house_rules.changed(kind.rules_type(), options))
    game.load(position)
    return in_time(bot, game, seat, deadline)
