"""Finds where a game's annotations say `Seat`, so that a seat can be shown as a name.

`Seat` is `int` itself, and released games may rely on that. So only their source tells the two
apart, and a class that has no source shows its seats as numbers.
"""

import ast
import inspect
import sys
from collections.abc import Iterator, Sequence
from functools import cache
from importlib.util import resolve_name
from types import ModuleType
from typing import Any, TypeAlias

Seats: TypeAlias = "bool | tuple[Seats, ...]"
"""Whether a type is `Seat`. Where it has arguments, as `dict[Seat, int]` has, whether each is."""
WRAPPERS = ("Annotated", "Final", "Required", "NotRequired")
UNIONS = ("Optional", "Union")


@cache
def seats_in(owner: Any) -> dict[str, Seats]:
    """For each field of a class, or each parameter of a function."""
    found: dict[str, Seats] = {}
    for it in reversed(getattr(owner, "__mro__", None) or [inspect.unwrap(owner)]):
        module = sys.modules.get(it.__module__)
        match _definitions(module).get(it.__qualname__):
            case ast.ClassDef(body=body):
                fields = (line for line in body if isinstance(line, ast.AnnAssign))
                found |= {ast.unparse(it.target): _read(it.annotation, module) for it in fields}
            case ast.FunctionDef(args=args):
                taken = args.args + args.kwonlyargs
                found |= {it.arg: _read(it.annotation, module) for it in taken}
    return found


def holds_seats(seats: Seats) -> bool:
    return any(map(holds_seats, seats)) if isinstance(seats, tuple) else seats


def argument(seats: Seats, n: int) -> Seats:
    """The last stands for any beyond it, as in `tuple[Seat, ...]`."""
    return seats[min(n, len(seats) - 1)] if seats and isinstance(seats, tuple) else False


def _read(
    node: ast.AST | None, module: ModuleType | None, within: tuple[object, ...] = ()
) -> Seats:
    if node in within:  # An alias can be written in terms of itself.
        return False

    def read(inner: ast.AST | None, source: ModuleType | None = module) -> Seats:
        return _read(inner, source, (*within, node))

    match node:
        case ast.Name("Seat") | ast.Attribute(_, "Seat"):
            return True
        case ast.Name(name):
            return read(_definitions(module).get(name))
        case ast.Attribute(ast.Name(prefix), name):
            other = getattr(module, prefix, None)
            return isinstance(other, ModuleType) and read(ast.Name(name), other)
        case ast.ImportFrom(source, [ast.alias(name)], level) if module:
            imported = resolve_name("." * level + (source or ""), module.__package__)
            beside = sys.modules.get(f"{module.__package__}.{imported}")
            return read(ast.Name(name), sys.modules.get(imported, beside))
        case ast.Constant(str(text)):
            return read(_expression(text))
        case ast.Call(ast.Name("NewType") | ast.Attribute(_, "NewType"), [_, base]):
            return read(base)
        case ast.BinOp(left, ast.BitOr(), right):
            return _either([read(left), read(right)])
        case ast.Subscript(generic, inside):
            args = inside.elts if isinstance(inside, ast.Tuple) else [inside]
            kind = ast.unparse(generic).rpartition(".")[2]
            each = tuple(read(arg) for arg in args if ast.unparse(arg) != "...")
            if kind in WRAPPERS:
                return each[0]
            return _either(each) if kind in UNIONS else read(generic) or each
    return False


def _either(kinds: Sequence[Seats]) -> Seats:
    return True in kinds or next(filter(None, kinds), False)


@cache
def _expression(text: str) -> ast.expr | None:
    try:
        return ast.parse(text, mode="eval").body
    except SyntaxError:
        return None


@cache
def _definitions(module: ModuleType | None) -> dict[str, ast.AST]:
    """What each of a module's qualified names stands for."""
    try:
        source = inspect.getsource(module) if module else ""
        return dict(_named(ast.parse(source), ""))
    except (OSError, TypeError, SyntaxError):
        return {}


def _named(parent: ast.AST, scope: str) -> Iterator[tuple[str, ast.AST]]:
    for node in ast.iter_child_nodes(parent):
        match node:
            case ast.ClassDef(name=name) | ast.FunctionDef(name=name):
                yield scope + name, node
                dot = "." if isinstance(node, ast.ClassDef) else ".<locals>."
                yield from _named(node, scope + name + dot)
            case ast.Assign([ast.Name(name)], value) | ast.AnnAssign(ast.Name(name), _, value):
                if value:
                    yield scope + name, value
            case ast.ImportFrom(source, names, level):
                for it in names:
                    yield scope + (it.asname or it.name), ast.ImportFrom(source, [it], level)
            case ast.stmt() if type(node).__name__ == "TypeAlias":  # From Python 3.12.
                yield scope + vars(node)["name"].id, vars(node)["value"]
            case ast.stmt():
                yield from _named(node, scope)
