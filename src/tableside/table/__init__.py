"""A live table: who sits at it, the moves that they send, and undo."""

from tableside.table.errors import NoSuchTable, NotSeated, Unavailable
from tableside.table.table import Sent, Table
from tableside.table.tables import Tables
from tableside.table.view import View

__all__ = ["NoSuchTable", "NotSeated", "Sent", "Table", "Tables", "Unavailable", "View"]
