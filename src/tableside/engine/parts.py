"""A game takes in its parts: modules that are each a chapter of its rules."""

from collections.abc import Callable, Iterator, Sequence
from functools import wraps
from inspect import signature
from types import ModuleType
from typing import Any

from tableside.engine.moves import Move


def take_in(cls: type, parts: Sequence[ModuleType], hooks: Sequence[str]) -> None:
    """Their moves become its methods, after its own. Their hooks run before its own."""
    if not isinstance(parts, Sequence) or not all(isinstance(it, ModuleType) for it in parts):
        raise TypeError("List each part as a module, as in parts=[voting, scoring].")
    found: dict[str, list[Callable[..., object]]] = {}
    for name, run in _written_in(parts):
        if isinstance(getattr(run, "move", None), Move):
            if name in vars(cls):
                raise TypeError(
                    f"{run.__module__} has a move called {name}, and {cls.__name__} has that "
                    "name already. Rename one of them."
                )
            setattr(cls, name, run)
        elif name in hooks and run is not vars(cls).get(name):
            _check_parameters(run, getattr(cls, name))
            found.setdefault(name, []).append(run)
    for name, first in found.items():
        setattr(cls, name, _after(first, getattr(cls, name)))


def _written_in(parts: Sequence[ModuleType]) -> Iterator[tuple[str, Any]]:
    """What a part has only imported belongs to another."""
    for part in parts:
        for name, it in vars(part).items():
            if callable(it) and getattr(it, "__module__", None) == part.__name__:
                yield name, it


def _check_parameters(run: Callable[..., object], own: Callable[..., object]) -> None:
    wanted = ["game", *list(signature(own).parameters)[1:]]
    try:
        signature(run).bind(*wanted)
    except TypeError:
        raise TypeError(
            f"The game calls {run.__module__}.{run.__name__} with ({', '.join(wanted)}). "
            "Have it take those, or give it another name."
        ) from None


def _after(first: list[Callable[..., object]], own: Callable[..., Any]) -> Callable[..., Any]:
    def hook(game: object, *args: object) -> Any:
        for run in first:
            run(game, *args)
        return own(game, *args)

    def without_arguments(game: object) -> Any:
        """A playout calls `settle` after every move, and a call that unpacks is slow."""
        for run in first:
            run(game)
        return own(game)

    return wraps(own)(hook if len(signature(own).parameters) > 1 else without_arguments)
