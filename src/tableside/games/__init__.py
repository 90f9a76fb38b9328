"""The games, found by entry point. The built-in ones have no other privilege."""

import sys
from functools import cache
from importlib.metadata import EntryPoint, entry_points
from pathlib import Path

from tableside.engine.game import AnyGame, Game
from tableside.engine.refusal import Malformed
from tableside.engine.text import listed, quoted
from tableside.engine.traits import traits_of
from tableside.loading import FAULTS, file_of, files, watched


@cache
def installed() -> dict[str, type[AnyGame]]:
    games = filter(None, map(_loaded, entry_points(group="tableside.games")))
    # Those that one person can try at once come first.
    in_order = sorted(
        games, key=lambda game: (traits_of(game).open_ended, game.min_players, game.id)
    )
    return {game.id: game for game in in_order}


def _loaded(point: EntryPoint) -> type[AnyGame] | None:
    """One package's mistake must not take the other games with it."""
    try:
        with watched():
            game: type[AnyGame] = point.load()
        if issubclass(game, Game) and game.id and game.title and game.max_players:
            return game
        cause = "it is not a Game"
    except FAULTS as error:
        cause = f"{type(error).__name__}: {error}"
    print(f"The game {point.name} ({point.value}) is left out: {cause}", file=sys.stderr)
    return None


def add(file: Path) -> type[AnyGame]:
    """Put the game in this file among the installed ones, for this process."""
    game = files.game_in(file.absolute())
    if file_of(installed().get(game.id, game)) != file.absolute():
        raise Malformed(f"{file.name}: the id {quoted(game.id)} belongs to another game.")
    installed()[game.id] = game
    return game


def find(game_id: str) -> type[AnyGame]:
    games = installed()
    if game_id not in games:
        raise Malformed(f"There is no game called {quoted(game_id)}. Choose {listed(games, 'or')}.")
    return games[game_id]


def load(id_or_file: str, folder: Path = Path()) -> type[AnyGame]:
    """This runs code, so it is for what the operator types, and never for what a client sends."""
    if not id_or_file.endswith(".py"):
        return find(id_or_file)
    return files.game_in(folder.absolute() / id_or_file)
