"""Who is moving or looking."""

from typing import TYPE_CHECKING, Any, NewType, TypeAlias, get_args

if TYPE_CHECKING:
    Seat: TypeAlias = int
    """A place at the table, numbered from 0 in the order of joining."""
else:

    class _NamedInt(NewType):
        """Serves wherever `int` does, but can be told from it in a game's annotations."""

        def __call__(self, *value: Any) -> int:
            return int(*value)

        def __instancecheck__(self, value: object) -> bool:
            return isinstance(value, int)

        def __subclasscheck__(self, kind: type) -> bool:
            return issubclass(kind, int)

        def __mro_entries__(self, bases: object) -> tuple[type]:
            return (int,)

    Seat = _NamedInt("Seat", int)

Viewer: TypeAlias = Seat | None
"""A seat, or None for a spectator."""


def holds_seats(hint: object) -> bool:
    """Whether a type is `Seat`, or is written with it."""
    return hint is Seat or any(map(holds_seats, get_args(hint)))
