"""What a move asks for, read from its signature."""

import inspect
from collections.abc import Callable
from types import SimpleNamespace
from typing import Any, NamedTuple, get_type_hints

from tableside.engine.fields import Field, Narrowed, OneOf
from tableside.engine.seats import Seat


class Parameter(NamedTuple):
    name: str
    ask: Any
    """A field, or the function that gives it."""
    is_required: bool
    narrowed_by: str | None
    """The earlier parameter whose value that function takes."""


def hints_of(run: Callable[..., object]) -> dict[str, Any]:
    """Not of the game and the seat, so that a part can name a game that it cannot import."""
    asked = list(inspect.signature(run).parameters.values())[2:]
    written = {it.name: it.annotation for it in asked if it.annotation is not it.empty}
    names = getattr(inspect.unwrap(run), "__globals__", {})
    return get_type_hints(SimpleNamespace(__annotations__=written), names, include_extras=True)


def parameters_of(run: Callable[..., object]) -> list[Parameter]:
    hints, found = hints_of(run), list[Parameter]()
    for it in list(inspect.signature(run).parameters.values())[2:]:
        ask = hints[it.name].__metadata__[0]
        takes = list(inspect.signature(ask).parameters.values())[2:] if callable(ask) else []
        needs = [
            p.name for p in takes if p.default is p.empty and p.kind is p.POSITIONAL_OR_KEYWORD
        ]
        if len(needs) > 1 or not set(needs) <= {earlier.name for earlier in found}:
            raise TypeError(
                f"After the seat, {ask.__name__} can take one parameter of {run.__name__} that "
                f"comes before {it.name}, under the same name."
            )
        found.append(Parameter(it.name, ask, it.default is it.empty, next(iter(needs), None)))
    return found


def fields_for(parameters: list[Parameter], game: object, seat: Seat) -> dict[str, Field]:
    """As things stand. A choice that would leave nothing to choose next is not among them."""
    fields: dict[str, Field] = {}
    narrowed = []
    for name, ask, is_required, by in parameters:
        if by is None:
            if (field := ask(game, seat) if callable(ask) else ask) is not None:
                fields[name] = field
        elif by in fields:
            cases = {choice: ask(game, seat, choice) for choice in _choices(fields[by])}
            label = next((case.label for case in cases.values() if case is not None), "")
            fields[name] = Narrowed(label, by, cases)
            narrowed.append((name, by, cases, is_required))
    for name, by, cases, is_required in reversed(narrowed):
        empty = [choice for choice, case in cases.items() if case and not case.answerable]
        for choice in empty:
            cases[choice] = None
        if is_required:
            fields[by] = _without(fields[by], empty)
        if not any(cases.values()):
            del fields[name]
    return fields


def _choices(field: Field | None) -> list[Any]:
    if isinstance(field, Narrowed):
        return list(dict.fromkeys(it for case in field.cases.values() for it in _choices(case)))
    if not isinstance(field, OneOf | None):
        raise TypeError(f"{field.label} narrows a later choice, so it must be a OneOf.")
    return list(field.choices) if field else []


def _without(field: Any, choices: list[Any]) -> Any:
    if isinstance(field, Narrowed):
        field.cases.update({it: _without(case, choices) for it, case in field.cases.items()})
        return field
    return field and field.keeping([it for it in field.choices if it not in choices])
