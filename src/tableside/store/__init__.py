"""Keeps tables in a database. It holds JSON text, and knows nothing of what it means."""

from tableside.store.connection import StoreError
from tableside.store.store import Conflict, Entry, EventRow, Save, Store

__all__ = ["Conflict", "Entry", "EventRow", "Save", "Store", "StoreError"]
