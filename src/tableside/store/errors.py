"""What the store raises."""


class StoreError(Exception):
    """The database cannot be used. The message is one line that names the cause."""


class Conflict(StoreError):
    """That code, that place in a table's log, or that move's key is taken."""
