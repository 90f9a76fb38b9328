"""Genre Points for Giant Guardian Generation."""

from tableside.games.genre.game import GenrePoints

__all__ = ["GenrePoints"]
