"""Every move that a table has of its own."""

from tableside.table.bot_tools import BotTools
from tableside.table.dice_tools import DiceTools


class AllTools(BotTools, DiceTools):
    pass
