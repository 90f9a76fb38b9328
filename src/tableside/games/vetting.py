"""Finds the mistakes in a game's definition that Python lets pass, each with its line."""

import ast
import inspect
import re
from collections.abc import Iterator
from typing import Any, get_args, is_typeddict

from msgspec import Struct, structs

from tableside.engine import Field, Game, HouseRule, Secret, nobody, owner, owner_until_the_end
from tableside.engine.game import AnyGame
from tableside.engine.moves import Move, move
from tableside.engine.parameters import hints_of
from tableside.engine.secrets import classes_in, fields_of, unaliased

Mistake = tuple[tuple[str, ...], str]
"""Where it is, as a class and perhaps a name within it, and what to do about it."""
_TAKEN = {*dir(Game), "state", "rules", "players", "status", "chance", "cues", "counts"}
_OWNERS = (owner, owner_until_the_end)
_BARE_MOVE = move("").__code__


def mistakes(game: type[AnyGame], source: bytes) -> list[tuple[int, str]]:
    lines = dict(_lines(ast.parse(source)))
    whole = lines.get((game.__name__,), 1)
    return sorted(
        (lines.get(at) or lines.get(at[:1], whole), advice) for at, advice in _found(game)
    )


def _lines(tree: ast.Module) -> Iterator[tuple[tuple[str, ...], int]]:
    for holder in (node for node in ast.walk(tree) if isinstance(node, ast.ClassDef)):
        yield (holder.name,), holder.lineno
        for node in holder.body:
            names = [*getattr(node, "targets", ()), getattr(node, "target", node)]
            for name in filter(None, (getattr(n, "id", getattr(n, "name", "")) for n in names)):
                yield (holder.name, name), node.lineno


def _found(game: type[AnyGame]) -> Iterator[Mistake]:
    name = game.__name__
    examples = {"id": '"my-game"', "title": '"My Game"', "max_players": "4"}
    for needed in (needed for needed in examples if not hasattr(game, needed)):
        yield (name,), f"{name} needs `{needed} = {examples[needed]}`."
    if not re.fullmatch(r"[a-z0-9][a-z0-9_-]*", str(getattr(game, "id", "x"))):
        yield (name, "id"), "An id is small letters, digits and dashes."
    if not 1 <= game.min_players <= getattr(game, "max_players", game.min_players):
        yield (name, "min_players"), "min_players must be from 1 to max_players."
    kinds: list[Any] = [getattr(game, kind, object) for kind in ("state_type", "rules_type")]
    if not all(issubclass(kind, Struct) for kind in kinds):
        yield (name,), f"Write `class {name}(Game[State, Rules])`, where both are msgspec Structs."
        return
    for kind in kinds:
        for field in (field for field in structs.fields(kind) if field.required):
            yield (kind.__name__, field.name), f"{field.name} needs a default."
    for holder in classes_in(kinds[0]):
        yield from _in_the_secrets(holder)
    yield from _in_the_rules(kinds[1])
    for method, it in vars(game).items():
        if getattr(it, "__code__", None) is _BARE_MOVE:
            yield (name, method), f'{method} needs a label, as in @move("Draw a card").'
    for each in game.moves.values():
        yield from _in_a_move(each)
    if not any(
        each.kind == "game" for each in game.moves.values() if each.name not in ("tell", "skip")
    ):
        yield (name,), f'{name} has no moves. Mark a method with @move("Its label").'


def _within(hint: Any) -> Iterator[Any]:
    """A type, and every type and annotation that it is written with."""
    yield hint
    for part in get_args(hint):
        yield from _within(part)


def _in_the_secrets(holder: type) -> Iterator[Mistake]:
    """A secret that is declared wrongly would simply be shown."""
    fields = fields_of(holder)
    for name, hint in fields.items():
        at, whole = (holder.__name__, name), unaliased(hint)
        for part in _within(whole):
            if any(part is bare for bare in (Secret, nobody, *_OWNERS)) or (
                isinstance(part, Secret) and part not in getattr(whole, "__metadata__", ())
            ):
                yield at, f"To hide {name}, write Annotated[its whole type, Secret(owner)]."
            elif isinstance(part, Secret) and is_typeddict(holder):
                yield at, f"To hide {name}, make {holder.__name__} a Struct."
            elif getattr(part, "seen_by", None) in _OWNERS and "seat" not in fields:
                yield at, f"{name} has no owner, since {holder.__name__} has no field `seat`."


def _in_the_rules(rules: type[Struct]) -> Iterator[Mistake]:
    if not rules.__struct_config__.frozen:
        yield (rules.__name__,), f"Write `class {rules.__name__}(Struct, frozen=True)`."
    for field in structs.fields(rules):
        at, rule = (
            (rules.__name__, field.name),
            next(iter(getattr(field.type, "__metadata__", ())), None),
        )
        if not isinstance(rule, HouseRule):
            yield at, f'Write {field.name} as Annotated[int, HouseRule("Its label", {{1: "One"}})].'
        elif not field.required and field.default not in rule.values:
            yield at, f"The default of {field.name} is not among its values."


def _in_a_move(it: Move) -> Iterator[Mistake]:
    at = tuple(it.run.__qualname__.split(".")[-2:])
    if it.name in _TAKEN and it.name not in Game.moves:
        yield (
            at,
            f"Every game has a method or a value called {it.name}. Give this move another name.",
        )
    parameters = list(inspect.signature(it.run).parameters)
    if len(parameters) < 2:
        yield at, f"A move takes the seat that makes it: `def {it.name}(self, seat)`."
    hints = hints_of(it.run)
    for name in parameters[2:]:
        ask = next(iter(getattr(hints.get(name), "__metadata__", ())), None)
        if not (isinstance(ask, Field) or inspect.isfunction(ask)):
            yield (
                at,
                f'Say what {name} can be, as in `{name}: Annotated[int, OneOf("Which?", [1, 2])]`.',
            )
