"""House rules: declared on a frozen struct, and read and shown the same way everywhere."""

from collections.abc import Callable, Mapping
from dataclasses import KW_ONLY, dataclass, field
from functools import cached_property, lru_cache
from typing import Any, TypeVar, get_type_hints

from msgspec import Struct, structs

from tableside.engine.fields import Group, OneOf
from tableside.engine.text import counted

R = TypeVar("R", bound=Struct)


@dataclass(frozen=True, eq=False)
class HouseRule:
    """Annotates a field of a game's rules."""

    label: str
    values: Mapping[Any, str] | range = field(default_factory=lambda: {False: "Off", True: "On"})
    """What each value means, in plain words. Without them it is a switch."""
    mid_game: bool = False
    """Whether the host may change it after the game has begun."""
    leads: bool = False
    """It is shown first, and the rules that do not lead are folded away beneath it."""
    also: Callable[[str], str] | None = None
    """Reads any other value, or raises Malformed. With this, `values` are only suggestions."""
    _: KW_ONLY
    unit: str = ""
    """What a range counts, as "round", or how each number is put, as "d{}"."""
    folded: bool = False
    """Few would change it, so it is folded away."""

    @cached_property
    def meanings(self) -> Mapping[Any, str]:
        if isinstance(self.values, range):
            unit = self.unit or "{}"
            return {n: unit.format(n) if "{}" in unit else counted(n, unit) for n in self.values}
        return self.values


class NoRules(Struct, frozen=True):
    """For a game that has no house rules."""


def spelled(value: object) -> Any:
    return ("on" if value else "off") if isinstance(value, bool) else value


@lru_cache(maxsize=1000)
def declared(rules: type[Struct]) -> dict[str, HouseRule]:
    hints = get_type_hints(rules, include_extras=True)
    return {name: hints[name].__metadata__[0] for name in rules.__struct_fields__}


def folded(rules: type[Struct]) -> list[str]:
    """The rules that are put away under the others."""
    every = declared(rules)
    some_lead = any(rule.leads for rule in every.values())
    return [name for name, rule in every.items() if rule.folded or (some_lead and not rule.leads)]


def options(rules: Struct) -> dict[str, Any]:
    """The rules by name, with values as people write them."""
    return {name: spelled(value) for name, value in structs.asdict(rules).items()}


@lru_cache(maxsize=1000)
def choices(rules: Struct, *, mid_game: bool = False) -> dict[str, OneOf]:
    """A field for each house rule that can be changed, holding its present value."""
    fields = {}
    for name, rule in declared(type(rules)).items():
        if rule.mid_game or not mid_game:
            words = {spelled(value): meaning for value, meaning in rule.meanings.items()}
            current = spelled(getattr(rules, name))
            words.setdefault(current, str(current))
            fields[name] = OneOf(rule.label, words, current=current, also=rule.also)
    return fields


def changed(rules: R, wanted: Mapping[str, object]) -> R:
    """The rules with some options set. Raises Malformed, listing what is valid."""
    form = Group("House rules", choices(rules))
    read = form.read({name: spelled(value) for name, value in wanted.items()})
    values = {
        name: next((v for v in declared(type(rules))[name].values if spelled(v) == typed), typed)
        for name, typed in read.items()
    }
    return structs.replace(rules, **values)
