"""The Ladder, by xiaofang64, in both its editions."""

from tableside.games.ladder.game import Ladder, Ladder48

__all__ = ["Ladder", "Ladder48"]
