"""The settings that `compare` and `tune` try: each combination of the values that were given."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import islice, product
from math import prod
from typing import Any

from tableside.engine import OneOf
from tableside.engine.refusal import Malformed
from tableside.engine.text import quoted
from tableside.lab.plan import AGame, Plan, Setup

PLAYERS = "players"
MOST_VALUES, MOST_COMBINATIONS = 20, 100
"""In a comparison."""
DICE = (4, 6, 8, 10, 12, 20)
Varied = Mapping[str, Iterable[object]]
Setting = tuple[object, ...]
"""A value for each thing that is varied."""


def values_in(text: str) -> Iterator[object]:
    """`1,2,5..8`, as it is typed."""
    for word in filter(None, map(str.strip, text.split(","))):
        sweep = re.fullmatch(r"([0-9]{1,9})\.\.([0-9]{1,9})", word)
        yield from range(int(sweep[1]), int(sweep[2]) + 1) if sweep else [word]


def _typed(values: Sequence[Any]) -> str:
    first = values[0]
    is_a_sweep = type(first) is int and list(values) == list(range(first, first + len(values)))
    return f"{first}..{values[-1]}" if is_a_sweep and values[3:] else ",".join(map(str, values))


def is_the_size(setup: Setup, name: str) -> bool:
    """A house rule that is called `players` comes first."""
    return name == PLAYERS and name not in setup.choices


def value_of(plan: Plan, name: str) -> object:
    return plan.players if is_the_size(plan.setup, name) else plan.setup.options[name]


@dataclass(frozen=True)
class Space:
    usual: Plan
    bots: Sequence[str]
    """As they were given, to fill a table of any size."""
    values: Mapping[str, Sequence[object]]
    """Each once, as the game spells it."""

    @staticmethod
    def of(
        game: AGame,
        varied: Varied,
        *,
        most: int = MOST_VALUES,
        preset: str | None = None,
        options: Mapping[str, object] | None = None,
        players: int | None = None,
        bots: Sequence[str] = (),
        **how: Any,
    ) -> "Space":
        setup = Setup.of(game, options or {}, preset)
        for name in varied:
            if name in (options or {}) or (is_the_size(setup, name) and players is not None):
                raise Malformed(f"{quoted(name)} cannot be both set and varied.")
        # Varying a rule overrides the preset, as setting it does.
        setup = replace(
            setup, options={n: it for n, it in setup.options.items() if n not in varied}
        )
        values = {name: _values(setup, name, given, most) for name, given in varied.items()}
        if is_the_size(setup, PLAYERS) and PLAYERS in values:
            # The smallest table must seat the bots, and the largest has every metric.
            Plan.of(setup, min(sizes := values[PLAYERS]), bots)
            players = max(sizes)
        return Space(Plan.of(setup, players, bots, **how), bots, values)

    @property
    def size(self) -> int:
        return prod(map(len, self.values.values()))

    @property
    def present(self) -> Setting:
        """The values that the game has as it stands."""
        setup = self.usual.setup
        return tuple(
            Plan.of(setup).players if is_the_size(setup, name) else setup.choices[name].current
            for name in self.values
        )

    def flags(self) -> list[str]:
        typed = (f"{name}={_typed(values)}" for name, values in self.values.items())
        return [word for it in typed for word in ("--vary", it)]

    def settings(self) -> Iterator[Setting]:
        return product(*self.values.values())

    def plan(self, setting: Setting) -> Plan:
        usual, options = self.usual, dict[str, Any](zip(self.values, setting, strict=True))
        players = options.pop(PLAYERS, usual.players) if is_the_size(usual.setup, PLAYERS) else 0
        setup = usual.setup.changed(options)
        return Plan.of(setup, players or usual.players, self.bots, usual.seed, usual.step_limit)

    def named(self, setting: Setting) -> str:
        return ",".join(f"{n}={value}" for n, value in zip(self.values, setting, strict=True))

    def to_compare(self) -> dict[str, Plan]:
        """By their names in the comparison."""
        if not 2 <= self.size <= MOST_COMBINATIONS:
            raise Malformed(
                f"Compare 2 to {MOST_COMBINATIONS} combinations of values, not {self.size:,}."
            )
        return {self.named(it) if it[1:] else str(it[0]): self.plan(it) for it in self.settings()}


def _values(setup: Setup, vary: str, values: Iterable[object], most: int) -> list[Any]:
    if vary in setup.kind.study.for_odds:
        raise Malformed(f"The setting {quoted(vary)} is only for exact odds.")

    def spelled(value: object) -> object:
        if not is_the_size(setup, vary):
            return setup.changed({vary: value}).options[vary]
        if not re.fullmatch("[0-9]{1,9}", str(value)):
            raise Malformed(f"The players are a whole number, not {quoted(value)}.")
        return Plan.of(setup, int(str(value))).players

    values = values_in(values) if isinstance(values, str) else values
    typed = list(islice(values, most + 1))
    try:
        given = list(map(spelled, typed))
    except Malformed as mistake:
        if any(re.fullmatch("[0-9]+ ?(-|–|to) ?[0-9]+", str(it)) for it in typed):
            raise Malformed(f"{mistake} Write a range as in 1..4.") from None
        raise
    different = list(dict.fromkeys(given))
    if not 2 <= len(different) <= len(given) <= most:
        raise Malformed(f"Give 2 to {most:,} different values for {quoted(vary)}.")
    return different


def worth_trying(rule: OneOf, count: int) -> list[object]:
    """The present value and some others. Of many numbers, those that a designer would try next."""
    now, others = rule.current, [it for it in rule.choices if it != rule.current]
    if type(now) is not int or len(others) <= count:
        return [now, *others[:count]]
    is_a_die = rule.wording(now) == f"d{now}"
    step = next(step for step in (10, 5, 1) if step == 1 or (now >= 2 * step and not now % step))
    numbers = sorted((it for it in others if type(it) is int), key=lambda it: abs(it - now))
    usual = [it for it in numbers if (it in DICE if is_a_die else (it - now) % step == 0)]
    return [now, *sorted((usual if len(usual) >= 2 else numbers)[:count])]
