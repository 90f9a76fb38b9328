"""Keeps tables in a database. It holds JSON text, and knows nothing of what it means."""

from tableside.store.connection import Conflict, StoreError
from tableside.store.copying import copy_database
from tableside.store.store import Entry, EventRow, Save, Store, Stored

__all__ = [
    "Conflict",
    "Entry",
    "EventRow",
    "Save",
    "Store",
    "StoreError",
    "Stored",
    "copy_database",
]
