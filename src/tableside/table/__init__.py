"""A live table: who sits at it, the moves that they send, and undo."""

import logging

from tableside.table.errors import NoSuchTable, NotSeated, OnHold, Unavailable
from tableside.table.table import Sent, Table
from tableside.table.tables import Tables
from tableside.table.view import Room, View

# Only a server keeps a log. A command says what went wrong for itself.
logging.getLogger("tableside").addHandler(logging.NullHandler())

__all__ = [
    "NoSuchTable",
    "NotSeated",
    "OnHold",
    "Room",
    "Sent",
    "Table",
    "Tables",
    "Unavailable",
    "View",
]
