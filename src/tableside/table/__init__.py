"""A live table: who sits at it, the moves that they send, and undo."""

from tableside.table.errors import NoSuchTable, NotSeated, OnHold, Unavailable
from tableside.table.table import Sent, Table
from tableside.table.tables import Tables
from tableside.table.view import View

__all__ = ["NoSuchTable", "NotSeated", "OnHold", "Sent", "Table", "Tables", "Unavailable", "View"]
