"""Who is moving or looking."""

from typing import TypeAlias

Seat: TypeAlias = int
"""A place at the table, numbered from 0 in the order of joining."""

Viewer: TypeAlias = Seat | None
"""A seat, or None for a spectator."""
