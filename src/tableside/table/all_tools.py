"""Every move that a table has of its own."""

from tableside.table.bot_tools import BotTools
from tableside.table.dice_tools import DiceTools
from tableside.table.seat_tools import SeatTools


class AllTools(BotTools, DiceTools, SeatTools):
    CHANGING = ("take_back", "rewind")
    """Unless the host is away, the offers of the others depend on a snapshot's `Steady` alone."""
    UNNAMED = ("pause", "resume")
    """Nobody is told who made these."""
