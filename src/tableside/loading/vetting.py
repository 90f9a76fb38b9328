"""Finds the mistakes in a game's definition that Python lets pass, each with its line."""

import ast
import inspect
import re
import sys
from collections.abc import Iterator, Mapping, ValuesView
from pathlib import Path
from types import ModuleType
from typing import Any, get_args, is_typeddict

from msgspec import Struct, structs

from tableside.engine import (
    Field,
    Game,
    HouseRule,
    Preset,
    Secret,
    Traits,
    house_rules,
    nobody,
    owner,
    owner_until_the_end,
    presets,
)
from tableside.engine.game import AnyGame
from tableside.engine.moves import Move, move
from tableside.engine.parameters import hints_of
from tableside.engine.refusal import Malformed
from tableside.engine.secrets import classes_in, fields_of, unaliased
from tableside.engine.text import quoted
from tableside.engine.traits import traits_of
from tableside.loading.importing import Package
from tableside.loading.slips import line_of

Mistake = tuple[tuple[str, ...], str]
"""Where it is, as a class or a file and perhaps a name within it, and what to do about it."""
_TAKEN = {*dir(Game), "state", "rules", "players", "status", "chance", "cues", "counts"}
_CLASS_HOOKS = {"begin", "waits", "scene", "winners", "countdown", "time_up", "keepsake"}
_OWNERS = (owner, owner_until_the_end)
_NO_LABEL = '{} needs a label, as in @move("Draw a card").'
_HOW_TO_HIDE = "To hide {}, write Annotated[its whole type, Secret(owner)], or whoever sees it."
_BARE_MOVE = move("").__code__


def mistakes(game: type[AnyGame], package: Package) -> list[str]:
    # The game's own file comes last, so that a name which is in two files is taken as its.
    trees = {file: ast.parse(source) for file, source in reversed(package.read.items())}
    lines = {
        at: (file.name, line) for file, tree in trees.items() for at, line in _lines(file, tree)
    }
    whole = lines.get((game.__name__,), (package.file.name, 1))
    found = [*_in_the_parts(game, trees, package), *_idle_hooks(game, trees), *_found(game)]
    placed = sorted((lines.get(at) or lines.get(at[:1], whole), advice) for at, advice in found)
    return [f"{file}, line {line}: {advice}" for (file, line), advice in placed]


def _lines(file: Path, tree: ast.Module) -> Iterator[tuple[tuple[str, ...], int]]:
    for function in (node for node in tree.body if isinstance(node, ast.FunctionDef)):
        yield (file.name, function.name), function.lineno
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
    yield from _out_of_place(game)
    yield from _props_left_out(game)
    for holder in classes_in(kinds[0]):
        yield from _in_the_secrets(holder)
    in_the_rules = list(_in_the_rules(kinds[1]))
    yield from in_the_rules
    if not in_the_rules and not any(field.required for field in structs.fields(kinds[1])):
        yield from (((name,), advice) for advice in in_the_presets(game))
    for method, it in vars(game).items():
        if getattr(it, "__code__", None) is _BARE_MOVE:
            yield (name, method), _NO_LABEL.format(method)
    for each in game.moves.values():
        yield from _in_a_move(each)
    if not any(
        each.kind == "game" for each in game.moves.values() if each.name not in ("tell", "skip")
    ):
        yield (name,), f'{name} has no moves. Mark a method with @move("Its label").'


def _out_of_place(game: type[AnyGame]) -> Iterator[Mistake]:
    """A game may have these names for things of its own, so it is the value that tells."""
    name, own = game.__name__, vars(game)
    for keyword, kind in (("parts", ModuleType), ("presets", Preset), ("traits", Traits)):
        value = own.get(keyword)
        items = value.values() if isinstance(value, dict) else value
        items = items if isinstance(items, list | tuple | ValuesView) else [items]
        if any(isinstance(it, kind) and (kind is not ModuleType or _has_moves(it)) for it in items):
            where = f"class {name}(Game[State, Rules], {keyword}=...)"
            yield (name, keyword), f"{keyword} goes in the class statement: `{where}`."
    if traits_of(game).gm_owns_table and inspect.isfunction(own.get("master")):
        yield (name, "master"), "Leave `master` out: where the GM owns the table, it is seat 0."


def _props_left_out(game: type[AnyGame]) -> Iterator[Mistake]:
    for name, it in vars(sys.modules[game.__module__]).items():
        is_a_prop = isinstance(it, ModuleType) and hasattr(it, "__fit__")
        if is_a_prop and it.__fit__ not in game.__fittings__:
            yield (game.__name__,), f"Add `{name}` to the game's `parts`, or it has no moves."


def _has_moves(module: object) -> bool:
    return any(isinstance(getattr(it, "move", None), Move) for it in vars(module).values())


def _in_the_parts(
    game: type[AnyGame], trees: Mapping[Path, ast.Module], package: Package
) -> Iterator[Mistake]:
    for file, tree in trees.items():
        for node in tree.body:
            marks = getattr(node, "decorator_list", ())
            is_bare = any(getattr(mark, "id", "") == "move" for mark in marks)
            if is_bare and isinstance(node, ast.FunctionDef) and file != package.file:
                yield (file.name, node.name), _NO_LABEL.format(node.name)
            keywords = [it for it in getattr(node, "keywords", ()) if it.arg == "parts"]
            names = {getattr(it, "id", "") for each in keywords for it in ast.walk(each.value)}
            for name in names & package.outshone:
                advice = f"`import {name}` gives a library, and not {name}.py. Rename that file."
                yield (game.__name__,), advice


def _idle_hooks(game: type[AnyGame], trees: Mapping[Path, ast.Module]) -> Iterator[Mistake]:
    """A part's `settle` is called for it, so its `begin` may look as if it would be."""
    nodes = [node for tree in trees.values() for node in ast.walk(tree)]
    classes = (node for node in nodes if isinstance(node, ast.ClassDef))
    if not any(keyword.arg == "parts" for it in classes for keyword in it.keywords):
        return
    used = {getattr(node, "attr", None) or getattr(node, "id", None) for node in nodes}
    for file, tree in trees.items():
        for node in tree.body:
            if isinstance(node, ast.FunctionDef) and node.name in _CLASS_HOOKS - used:
                advice = f"Nothing calls this. In {game.__name__}, write"
                yield (file.name, node.name), f"{advice} `{node.name} = {file.stem}.{node.name}`."


def in_the_presets(game: type[AnyGame]) -> Iterator[str]:
    for name in presets.of(game):
        try:
            house_rules.changed(game.rules_type(), presets.options(game, name))
        except Malformed as refusal:
            yield f"The preset {quoted(name)} does not fit the house rules. {refusal}"


def _within(hint: Any) -> Iterator[Any]:
    """A type, and every type and annotation that it is written with."""
    yield hint
    for part in get_args(hint):
        yield from _within(part)


def _in_the_secrets(holder: type) -> Iterator[Mistake]:
    """A secret that is declared wrongly would simply be shown."""
    fields = fields_of(holder)
    defaults = (
        {it.name: it.default for it in structs.fields(holder)} if issubclass(holder, Struct) else {}
    )
    for name, hint in fields.items():
        at, whole = (holder.__name__, name), unaliased(hint)
        if isinstance(defaults.get(name), Secret):
            yield at, _HOW_TO_HIDE.format(name)
        for part in _within(whole):
            if any(part is bare for bare in (Secret, nobody, *_OWNERS)) or (
                isinstance(part, Secret) and part not in getattr(whole, "__metadata__", ())
            ):
                yield at, _HOW_TO_HIDE.format(name)
            elif isinstance(part, Secret) and is_typeddict(holder):
                yield at, f"To hide {name}, make {holder.__name__} a Struct."
            elif isinstance(part, Secret) and not _takes_three(part.seen_by):
                yield at, f"Who sees {name} is a function of (holder, viewer, game)."
            elif getattr(part, "seen_by", None) in _OWNERS and "seat" not in fields:
                yield at, f"{name} has no owner, since {holder.__name__} has no field `seat`."


def _takes_three(function: Any) -> bool:
    try:
        inspect.signature(function).bind(None, None, None)
    except TypeError:
        return False
    return True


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
    file = line_of(it.run).rpartition(",")[0]
    at = (file, *it.run.__qualname__.split("."))[-2:]
    if it.name in _TAKEN and it.name not in Game.moves:
        yield (
            at,
            f"Every game has a method or a value called {it.name}. Give this move another name.",
        )
    parameters = list(inspect.signature(it.run).parameters)
    if len(parameters) < 2:
        first = "game" if at[0] == file else "self"
        yield at, f"A move takes the seat that makes it: `def {it.name}({first}, seat)`."
    for price in it.prices:
        for blank in set(re.findall(r"(?<!{){(\w+)", price.purpose)) - {*parameters[2:]}:
            yield at, f"The purpose of its price has {{{blank}}}, which {it.name} does not take."
    hints = hints_of(it.run)
    for name in parameters[2:]:
        ask = next(iter(getattr(hints.get(name), "__metadata__", ())), None)
        if not (isinstance(ask, Field) or inspect.isfunction(ask)):
            yield (
                at,
                f'Say what {name} can be, as in `{name}: Annotated[int, OneOf("Which?", [1, 2])]`.',
            )
