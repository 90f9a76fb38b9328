"""Keeps tables in a database. It holds JSON text, and knows nothing of what it means."""

from tableside.store.copying import copy_database
from tableside.store.errors import Conflict, StoreError
from tableside.store.notes import Note
from tableside.store.opening import Access
from tableside.store.store import Erasure, EventRow, LogEntry, Save, Store, Stored

__all__ = [
    "Access",
    "Conflict",
    "Erasure",
    "EventRow",
    "LogEntry",
    "Note",
    "Save",
    "Store",
    "StoreError",
    "Stored",
    "copy_database",
]
