"""The moves that a seat can make, with their arguments, for a search to choose among."""

from collections.abc import Iterator, Mapping
from itertools import combinations, islice
from typing import TYPE_CHECKING, Any

from tableside.engine.bots import Choice
from tableside.engine.chance import Chance, Seeded
from tableside.engine.fields import Face, Field, Group, Narrowed, Number, OneOf, SomeOf, Text
from tableside.engine.moves import Move
from tableside.engine.refusal import Refusal
from tableside.engine.seats import Seat

if TYPE_CHECKING:
    from tableside.engine.game import AnyGame

Args = dict[str, Any]


def legal_choices(
    game: "AnyGame", seat: Seat, *, most: int = 100, chance: Chance | None = None
) -> list[Choice]:
    """Every move of play that a bot could make, once for each set of arguments.

    A move with more than `most` of those has that many drawn by `chance`, after its `candidates`.
    Words are not varied: a required text is its example, and an optional one is left out.
    """
    if game.cues and game.open_cue(seat):
        return [Choice("skip", {})]
    choices = []
    for move in game.bot_moves:
        if not move.is_open(game, seat):
            continue
        if not move.is_plain:
            choices += [Choice(move.name, it) for it in _arguments(move, game, seat, most, chance)]
        else:
            choices.append(Choice(move.name, {}))
    return choices


def any_choice(game: "AnyGame", seat: Seat, name: str, chance: Chance) -> Choice | None:
    """That move with arguments at random, or None if the seat cannot make it now."""
    move = game.moves[name]
    args = move.sample(game, seat, chance) if move.is_open(game, seat) else None
    return None if args is None else Choice(name, args)


def _arguments(
    move: Move, game: "AnyGame", seat: Seat, most: int, chance: Chance | None
) -> list[Args]:
    fields = move.fields(game, seat)
    if not fields.answerable:
        return []
    try:
        every = list(islice(_answers(fields, list(fields.fields), {}), most + 1))
    except _Unlisted:
        every = None
    if every is not None and len(every) <= most:
        return [args for args in every if _passes(move, game, seat, args)]
    chance = chance or Seeded(0)
    drawn = (fields.sample(chance) for _ in range(most))
    found = [
        *(move.candidates(game, seat) if move.candidates else ()),
        *(args for args in drawn if _passes(move, game, seat, args)),
    ]
    if not found and (args := move.sample(game, seat, chance)) is not None:
        found = [args]
    return list({_alike(args): args for args in found}.values())[:most]


def _alike(args: Mapping[str, Any]) -> str:
    """The order in which cards were picked makes no other choice."""
    return repr(
        [(k, sorted(map(repr, v)) if isinstance(v, list) else v) for k, v in sorted(args.items())]
    )


def _passes(move: Move, game: "AnyGame", seat: Seat, args: Args) -> bool:
    try:
        if move.check:
            move.check(game, seat, **args)
    except Refusal:
        return False
    return True


class _Unlisted(Exception):
    """A field of an author's own kind can only be sampled."""


def _answers(group: Group, names: list[str], given: Args) -> Iterator[Args]:
    if not names:
        yield given
        return
    name, *rest = names
    field: Field | None = group.fields[name]
    if isinstance(field, Narrowed):
        field = field.after(given)
    if field is None or name not in group.required:
        yield from _answers(group, rest, given)
        if field is None or isinstance(field, Text):
            return
    for value in _values(field):
        yield from _answers(group, rest, {**given, name: value})


def _values(field: Field) -> Iterator[Any]:
    match field:
        case OneOf():
            yield from dict.fromkeys(field.choices)
        case Number():
            yield from range(field.least, field.most + 1)
        case Face():
            yield from field.faces
        case Text():
            yield field.sample(Seeded(0))
        case SomeOf():
            seen = set()
            for size in range(field.least, min(field.most, len(field.choices)) + 1):
                for some in combinations(sorted(field.choices), size):
                    if some not in seen:
                        seen.add(some)
                        yield list(some)
        case Group():
            yield from _answers(field, list(field.fields), {})
        case _:
            raise _Unlisted
