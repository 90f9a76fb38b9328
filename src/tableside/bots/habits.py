"""Bots with one habit and no other thought: `always:shirk`, `highest:bid.card`."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from tableside.engine import Card, Chance, Choice, Seat, at_random, legal_choices
from tableside.engine.cards import code_of
from tableside.engine.game import AnyGame

_NAME = re.compile(r"(always|highest|lowest):(\w+)(?:\.(\w+)(?:=(.+))?)?")


def spelled(value: object) -> str:
    """As it stands in a bot's name, where a comma or a space would end that."""
    return re.sub(r"[\s,]+", "-", str(code_of(value)))


def values_of(choice: Choice, argument: str) -> Iterator[Any]:
    """Each of them, where several are picked."""
    if argument in choice.args:
        value = choice.args[argument]
        yield from value if isinstance(value, list) else [value]


def size_of(choice: Choice, argument: str) -> int:
    numbers = (it.number if isinstance(it, Card) else it for it in values_of(choice, argument))
    return sum(number for number in numbers if type(number) is int)


def label_of(kind: type[AnyGame], move: str) -> str:
    label = kind.moves[move].label
    return label if isinstance(label, str) else move.replace("_", " ").capitalize()


@dataclass(frozen=True)
class Habit:
    RULES = ("always", "highest", "lowest")

    rule: str
    move: str
    argument: str = ""
    value: str = ""

    @staticmethod
    def named(kind: type[AnyGame], name: str) -> "Habit | None":
        if not (found := _NAME.fullmatch(name)):
            return None
        habit = Habit(*found.groups(""))
        move = next((it for it in kind.bot_moves if it.name == habit.move), None)
        if not move or habit.argument not in ("", *(it.name for it in move.parameters)):
            return None
        by_size = habit.rule in ("highest", "lowest")
        return habit if bool(habit.argument and not habit.value) == by_size else None

    @property
    def name(self) -> str:
        return f"{self.rule}:{self.move}.{self.argument}={self.value}".rstrip("=").rstrip(".")

    def words(self, kind: type[AnyGame], value: str = "") -> str:
        move = f"“{label_of(kind, self.move)}”"
        if words := kind.study.called.get(self.value):
            return f"{self.rule} {words}"
        if self.value:
            return f"{self.rule} {move} with “{value or self.value}”"
        if self.argument:
            return f"{move} with the {self.rule} {self.argument.replace('_', ' ')}"
        return f"{self.rule} {move}"

    def __call__(self, game: AnyGame, seat: Seat, chance: Chance) -> Choice:
        if self.rule == "always" and not self.argument:
            move = game.moves[self.move]
            args = move.sample(game, seat, chance) if move.is_open(game, seat) else None
            return at_random(game, seat, chance) if args is None else Choice(self.move, args)
        choices = legal_choices(game, seat, chance=chance) if game.may(seat, self.move) else []
        fitting = self._fitting([it for it in choices if it.move == self.move])
        return chance.choose(fitting) if fitting else at_random(game, seat, chance)

    def _fitting(self, choices: list[Choice]) -> list[Choice]:
        if self.value:
            return [
                it for it in choices if self.value in map(spelled, values_of(it, self.argument))
            ]
        sizes = [size_of(it, self.argument) for it in choices]
        wanted = (max if self.rule == "highest" else min)(sizes, default=0)
        return [it for it, size in zip(choices, sizes, strict=True) if size == wanted]
