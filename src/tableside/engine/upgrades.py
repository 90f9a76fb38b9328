"""Brings what was saved under an older version of a game up to date, or says why it cannot."""

import dataclasses
import re
import traceback
from collections.abc import Callable, Iterator, Mapping
from copy import deepcopy
from pathlib import Path
from typing import TYPE_CHECKING, Any

import msgspec
from msgspec import Struct, structs

from tableside.engine import house_rules
from tableside.engine.refusal import Refusal
from tableside.engine.text import quoted

if TYPE_CHECKING:
    from tableside.engine.game import AnyGame

Json = dict[str, Any]
Step = Callable[[Json], object]


@dataclasses.dataclass(frozen=True)
class Upgrade:
    """From one version of a game to the next. Each function changes a dict of JSON in place."""

    state: Step | None = None
    rules: Step | None = None


class Misfit(Refusal):
    """What was saved does not fit the game's code. The reason quotes no value of the state."""


def version_of(saved: bytes) -> int:
    return int(_decoded(saved).get("version", 1))


def rules_from(kind: "type[AnyGame]", options: Mapping[str, Any], version: int) -> Any:
    """The house rules that were saved, as people write them, under that version."""
    options = dict(options)
    for number, upgrade in _since(kind, version):
        _take(upgrade.rules, options, number)
    try:
        return house_rules.changed(kind.rules_type(), options)
    except Refusal as refusal:
        raise Misfit(str(refusal)) from None


def load(game: "AnyGame", saved: bytes) -> None:
    """`game.load`, for a position that any version may have saved. It drops nothing."""
    kind, position, version = type(game), _decoded(saved), version_of(saved)
    for number, upgrade in _since(kind, version):
        _take(upgrade.state, position["state"], number)
    if "rules" in position:
        options = {name: house_rules.spelled(it) for name, it in position["rules"].items()}
        position["rules"] = rules_from(kind, options, version)
    try:
        upgraded = msgspec.json.encode(position)
        game.load(upgraded)
    except (msgspec.MsgspecError, TypeError) as error:
        raise Misfit(_without_values(str(error))) from None
    for what in _dropped(game.state, _decoded(upgraded)["state"], "state"):
        raise Misfit(f"It holds {what}.")


def fault(doing: str, error: BaseException) -> Misfit:
    """Where, and of what kind. The error's own message could quote a secret."""
    last = traceback.extract_tb(error.__traceback__)[-1]
    where = f"{Path(last.filename).name}, line {last.lineno}"
    return Misfit(f"{doing} fails with {type(error).__name__} ({where}).")


def _decoded(saved: bytes) -> Json:
    return msgspec.json.decode(saved, type=Json)


def _since(kind: "type[AnyGame]", version: int) -> list[tuple[int, Upgrade]]:
    upgrades = kind.__upgrades__
    if not 1 <= version <= len(upgrades) + 1:
        raise Misfit(f"It was saved by version {version}, and this is version {len(upgrades) + 1}.")
    return list(enumerate(upgrades, 2))[version - 1 :]


def _take(step: Step | None, saved: Json, version: int) -> None:
    before, doing = deepcopy(saved), f"The upgrade to version {version}"
    try:
        given = step(saved) if step else None
    except (Exception, SystemExit) as error:
        raise fault(doing, error) from error
    if isinstance(given, dict) and given != saved == before:
        raise Misfit(f"{doing} gives a new dict. It must change the one that it is given.")


def _without_values(message: str) -> str:
    what, _, where = message.partition(" - at ")
    place = where.rpartition("$.")[2].strip("`") or "the position"
    if re.fullmatch(r"Expected `[^`]+`, got `[^`]+`|Object missing required field `\w+`", what):
        return f"At {place}: {what.replace('`', '').lower()}."
    return f"At {place}: the game no longer allows what is there."


def _dropped(loaded: object, saved: object, path: str) -> Iterator[str]:
    """What loading passed over in silence."""
    fields = _fields(loaded)
    if fields is not None and isinstance(saved, list):
        saved = dict(zip([*fields, *range(len(saved))], saved, strict=False))
    if isinstance(loaded, dict) and isinstance(saved, dict):
        # Only a TypedDict loses keys. Any other dict's may be secret, and may have become numbers.
        if len(loaded) == len(saved):
            loaded, saved = list(loaded.values()), list(saved.values())
        else:
            fields = loaded
    if fields is not None and isinstance(saved, dict):
        for name, value in saved.items():
            if name in fields:
                yield from _dropped(fields[name], value, f"{path}.{name}")
            else:
                yield f"{quoted(name)} in {path}, for which the game now has no field"
    elif isinstance(loaded, list | tuple) and isinstance(saved, list):
        for item, value in zip(loaded, saved, strict=False):
            yield from _dropped(item, value, f"{path}[…]")
    elif isinstance(loaded, set | frozenset) and isinstance(saved, list):
        if len(loaded) < len(saved):
            yield f"repeats in {path}, which a set would drop"
        # In no order, so each is held against the member that it fits best.
        for value in saved:
            if isinstance(value, dict | list):
                yield from min((list(_dropped(it, value, f"{path}[…]")) for it in loaded), key=len)


def _fields(value: object) -> dict[Any, object] | None:
    """By the names that they are saved under, a struct's tag first."""
    if isinstance(value, Struct):
        tag = value.__struct_config__.tag_field
        named = dict(zip(value.__struct_encode_fields__, structs.astuple(value), strict=True))
        return {tag: None, **named} if tag else named
    if dataclasses.is_dataclass(value):
        return {field.name: getattr(value, field.name) for field in dataclasses.fields(value)}
    return None
