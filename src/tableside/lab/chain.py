"""Answers a question exactly: finds every position that matters, and solves the chain of them."""

from collections import Counter, defaultdict
from collections.abc import Hashable
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any, NamedTuple

from tableside.engine import Question, Refusal
from tableside.engine.game import AnyGame
from tableside.lab.branching import Branching

MOST_PATHS = 400_000
MOST_IN_A_LOOP = 150
"""Positions that can come round again are solved together, at a cost of their number cubed."""


class TooLarge(Refusal):
    """The question has more branches than can be gone through."""


class Exact(NamedTuple):
    value: Fraction
    is_chance: bool


@dataclass
class _Position:
    saved: bytes
    leads_to: list[tuple[Hashable, Fraction]] = field(default_factory=list)
    ends: list[tuple[int, Fraction]] = field(default_factory=list)
    """Each by the number of its outcome."""
    gains: dict[str, Fraction] = field(default_factory=lambda: defaultdict(Fraction))
    """What one visit adds to each total, on average."""
    visits: Fraction = Fraction(0)


_Outcomes = dict[tuple[tuple[str, object], ...], int]


def answer(question: Question, most_paths: int = MOST_PATHS) -> dict[str, Exact]:
    positions, outcomes = _explore(question, most_paths)
    _count_visits(positions)

    chances = [Fraction(0)] * len(outcomes)
    for position in positions.values():
        for outcome, chance in position.ends:
            chances[outcome] += position.visits * chance
    found = {
        name: Exact(sum((p.visits * p.gains[name] for p in positions.values()), Fraction(0)), False)
        for name in question.totals
    }
    named: dict[str, list[tuple[Any, Fraction]]] = defaultdict(list)
    for outcome_items, chance in zip(outcomes, chances, strict=True):
        for name, value in outcome_items:
            named[name].append((value, chance))
    for name, cases in named.items():
        mean = sum(value * chance for value, chance in cases) / sum(chance for _, chance in cases)
        found[name] = Exact(Fraction(mean), all(isinstance(value, bool) for value, _ in cases))
    return found


def _explore(question: Question, most_paths: int) -> tuple[dict[Hashable, _Position], _Outcomes]:
    game: AnyGame = question.start()
    chance = game.chance = Branching(question.alike)
    queue = [_Position(game.saved())]
    positions, outcomes, paths = {question.matters(game): queue[0]}, _Outcomes(), 0
    for position in queue:
        leads, ends = Counter[tuple[Hashable, int]](), Counter[tuple[int, int]]()
        for _ in chance.paths():
            if (paths := paths + 1) > most_paths:
                raise TooLarge(f"it has more than {most_paths:,} branches")
            game.load(position.saved)
            game.counts = {}
            before = [total(game) for total in question.totals.values()]
            outcome = question.step(game)
            for (name, total), was in zip(question.totals.items(), before, strict=True):
                position.gains[name] += Fraction((total(game) - was) * chance.ways, chance.out_of)
            if outcome is not None:
                number = outcomes.setdefault(tuple(outcome.items()), len(outcomes))
                ends[number, chance.out_of] += chance.ways
                continue
            key = question.matters(game)
            if key not in positions:
                positions[key] = _Position(game.saved())
                queue.append(positions[key])
            leads[key, chance.out_of] += chance.ways
        position.leads_to = [(key, Fraction(ways, of)) for (key, of), ways in leads.items()]
        position.ends = [(number, Fraction(ways, of)) for (number, of), ways in ends.items()]
    return positions, outcomes


def _count_visits(positions: dict[Hashable, _Position]) -> None:
    """How often each is reached, on average."""
    start = next(iter(positions))
    positions[start].visits = Fraction(1)
    ways_in = Counter(key for position in positions.values() for key, _ in position.leads_to)
    # A position's count is complete once those of all that lead to it are.
    complete = [] if ways_in[start] else [start]
    for key in complete:
        for onward, chance in positions[key].leads_to:
            positions[onward].visits += positions[key].visits * chance
            ways_in[onward] -= 1
            if not ways_in[onward]:
                complete.append(onward)
    _solve({key: position for key, position in positions.items() if ways_in[key]})


def _solve(loop: dict[Hashable, _Position]) -> None:
    """By Gauss and Jordan: each one's visits are those from outside, plus those from the others."""
    if len(loop) > MOST_IN_A_LOOP:
        raise TooLarge(f"{len(loop):,} of its positions can come round again")
    place = {key: n for n, key in enumerate(loop)}
    rows = [
        [Fraction(n == m) for m in range(len(loop))] + [p.visits]
        for n, p in enumerate(loop.values())
    ]
    for key, position in loop.items():
        for onward, chance in position.leads_to:
            rows[place[onward]][place[key]] -= chance
    for n in range(len(rows)):
        if not (pivot := rows[n][n]):
            raise TooLarge("it can go on for ever")
        rows[n] = [cell / pivot for cell in rows[n]]
        for m, row in enumerate(rows):
            if m != n and (factor := row[n]):
                rows[m] = [a - factor * b if b else a for a, b in zip(row, rows[n], strict=True)]
    for position, row in zip(loop.values(), rows, strict=True):
        position.visits = row[-1]
