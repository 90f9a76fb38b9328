"""The games, found by entry point. The built-in ones have no other privilege."""

import sys
from functools import cache
from importlib.metadata import EntryPoint, entry_points
from pathlib import Path

from tableside import sheet_games
from tableside.engine.game import AnyGame, Game
from tableside.engine.refusal import Malformed
from tableside.engine.text import listed, quoted
from tableside.engine.traits import traits_of
from tableside.loading import FAULTS, file_of, files, watched

_added: dict[str, Path] = {}


@cache
def installed() -> dict[str, type[AnyGame]]:
    games = filter(None, map(_loaded, entry_points(group="tableside.games")))
    # Those that one person can try at once come first.
    in_order = sorted(
        games,
        key=lambda game: (
            traits_of(game).open_ended,
            sheet_games.cells_of(game) is not None,
            game.min_players,
            game.id,
        ),
    )
    found: dict[str, type[AnyGame]] = {}
    for game in in_order:
        if not (game.id in found and _gives_way(game)):
            found[game.id] = game
    return found


def _gives_way(game: type[AnyGame]) -> bool:
    """An installed sheet does, to an author's game of the same id. Its tables have its cells."""
    return sheet_games.cells_of(game) is not None and not is_added(game)


def _loaded(point: EntryPoint) -> type[AnyGame] | None:
    """One package's mistake must not take the other games with it."""
    try:
        with watched():
            game: type[AnyGame] | Path = point.load()
        if isinstance(game, Path):
            game = _sheet_in(game, point.module)
        if issubclass(game, Game) and game.id and game.title and game.max_players:
            return game
        cause = "it is not a Game"
    except FAULTS as error:
        cause = f"{type(error).__name__}: {error}"
    print(f"The game {point.name} ({point.value}) is left out: {cause}", file=sys.stderr)
    return None


def add(file: Path) -> type[AnyGame]:
    """Put the game in this file among the installed ones, for this process."""
    game = _game_in(file := file.absolute())
    other = installed().get(game.id)
    if other and not _gives_way(other) and file not in (_added.get(game.id), file_of(other)):
        raise Malformed(f"{file.name}: the id {quoted(game.id)} belongs to another game.")
    installed()[game.id], _added[game.id] = game, file
    return game


def is_added(game: type[AnyGame]) -> bool:
    """It is a file that the operator has named."""
    return game.id in _added


def find(game_id: str) -> type[AnyGame]:
    games = installed()
    if game_id not in games:
        raise Malformed(f"There is no game called {quoted(game_id)}. Choose {listed(games, 'or')}.")
    return games[game_id]


def load(id_or_file: str, folder: Path = Path()) -> type[AnyGame]:
    """This runs code, so it is for what the operator types, and never for what a client sends."""
    return _game_in(folder.absolute() / id_or_file) if is_a_file(id_or_file) else find(id_or_file)


def is_a_file(id_or_file: str) -> bool:
    return id_or_file.endswith(".py") or is_a_sheet(id_or_file)


def is_a_sheet(name: str) -> bool:
    return name.lower().endswith(sheet_games.SUFFIXES)


def from_sheet(game_id: str, stored: str) -> type[AnyGame]:
    """As those cells have it, whatever has become of the game since. It keeps its theme."""
    same = installed().get(game_id)
    if same and sheet_games.cells_of(same):
        return sheet_games.game_from(game_id, stored, same.__module__)
    return sheet_games.game_from(game_id, stored)


def _game_in(file: Path) -> type[AnyGame]:
    return _sheet_in(file) if is_a_sheet(file.name) else files.game_in(file)


def _sheet_in(file: Path, *module: str) -> type[AnyGame]:
    try:
        with file.open("rb") as reading:
            cells = sheet_games.cells_in(reading.read(sheet_games.LARGEST_FILE + 1), file.name)
        return sheet_games.game_from(sheet_games.id_from(file.stem), cells.encoded(), *module)
    except OSError as error:
        raise Malformed(f"Cannot read {quoted(file.name)}: {error.strerror}.") from None
    except Malformed as mistakes:
        lines = (f"{file.name}: {line}" for line in str(mistakes).splitlines())
        raise Malformed("\n".join(lines)) from None
