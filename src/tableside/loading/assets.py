"""The files that a game keeps beside its code."""

from functools import cache
from importlib import resources

from tableside.engine.game import AnyGame
from tableside.loading.importing import MODULE as DRAFT


def asset(game: type[AnyGame], name: str) -> str:
    """A file beside a game's code, or its base's, such as `rules.md`. Empty if there is none."""
    texts = (_read(base.__module__.rpartition(".")[0], name) for base in game.__mro__)
    return next(filter(None, texts), "")


def theme(game: type[AnyGame]) -> str:
    """The game's CSS, nested so that it holds only within that game's elements."""
    return f'[data-game="{game.id}"] {{\n{asset(game, "theme.css")}}}\n'


@cache
def _read(package: str, name: str) -> str:
    if not package or package.startswith(DRAFT):
        return ""
    file = resources.files(package) / name
    return file.read_text(encoding="utf-8") if file.is_file() else ""
