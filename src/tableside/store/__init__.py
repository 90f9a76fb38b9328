"""Keeps tables in a database. It holds JSON text, and knows nothing of what it means."""

from tableside.store.copying import copy_database
from tableside.store.errors import Conflict, StoreError
from tableside.store.opening import Access
from tableside.store.store import Entry, Erasure, EventRow, Save, Store, Stored

__all__ = [
    "Access",
    "Conflict",
    "Entry",
    "Erasure",
    "EventRow",
    "Save",
    "Store",
    "StoreError",
    "Stored",
    "copy_database",
]
