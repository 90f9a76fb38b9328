"""What happened at a table and when, with none of its words. The lab measures these."""

from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

from tableside.engine import Seat
from tableside.engine.game import AnyGame


class PastMove(NamedTuple):
    """One of the game's moves."""

    move: str
    is_a_persons: bool
    seconds: float | None
    """Since the one before. None if the table was paused meanwhile."""
    stands: bool = True


@dataclass(frozen=True)
class History:
    code: str
    game: AnyGame | None
    """As it stands. None if the table is on hold."""
    updated: datetime
    is_test: bool
    is_by_post: bool
    bots: dict[Seat, str]
    """The seats that a bot played for most of the game."""
    has_a_person: bool
    steps: list[PastMove] | None
    """None for a table that was imported, since a backup has no log."""
    is_counted: bool
    """The game's `counts` were kept, and have been put back."""
    undone: list[str]
    """For each rewind or taking back, the first move that it undid."""
    walkouts: list[str]
    """For each seat that a person gave up in play, the last move before it."""
