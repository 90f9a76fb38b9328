"""Answers a question exactly: finds every position that matters, and solves the chain of them."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from functools import partial
from reprlib import repr as short_repr
from typing import Any, NamedTuple

from tableside.engine import Game, NoRules, Question, Refusal
from tableside.engine.game import AnyGame
from tableside.engine.text import quoted
from tableside.lab.blame import BadStudy
from tableside.lab.branching import MOST_BRANCHES, Branching, TooManyBranches, Unbranched, as_meant
from tableside.lab.sealing import sealed

MOST_BYTES = 500 * 10**6
PATHS_REPLAYED = 200
FORKS_IN_A_RECURSION = 20
"""With this many draws behind it, running out of stack is the branching's doing, not the game's."""
MOST_IN_A_LOOP = 150
"""Positions that can come round again are solved together, at a cost of their number cubed."""


class _Bare(Game[NoRules, NoRules]):
    """Has just the attributes that every game has."""


_USUAL_ATTRIBUTES = vars(_Bare({})).keys()


class TooLarge(Refusal):
    """The question has more branches than can be gone through."""


class Endless(TooLarge):
    """It can come to a position from which no branch leads to an outcome."""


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


_Ending = tuple[tuple[str, object], ...]
_Chain = dict[Hashable, _Position]
"""By what matters in each. The first is where it starts."""


def answer(question: Question, most_paths: int = MOST_BRANCHES) -> dict[str, Exact]:
    """Raises TooLarge, or Unbranched, rather than give a figure that is not exact."""
    walk = _Walk(question, most_paths)
    try:
        with sealed(walk.chance):
            chains = walk.chains()
    except TooManyBranches as error:
        raise TooLarge(str(error)) from error
    except RecursionError as error:
        if walk.chance.depth < FORKS_IN_A_RECURSION:
            raise
        raise TooLarge("one step can draw again and again") from error

    chances = [Fraction(0)] * len(walk.outcomes)
    totals = dict.fromkeys(question.totals, Fraction(0))
    for chain in chains:
        _count_visits(chain)
        for position in chain.values():
            for outcome, chance in position.ends:
                chances[outcome] += position.visits * chance
            for name, gain in position.gains.items():
                totals[name] += position.visits * gain
    found = {name: Exact(total, False) for name, total in totals.items()}
    named: dict[str, list[tuple[Any, Fraction]]] = defaultdict(list)
    for outcome_items, chance in zip(walk.outcomes, chances, strict=True):
        for name, value in outcome_items:
            named[name].append((value, chance))
    for name, cases in named.items():
        if name in found:
            raise BadStudy(f"A question has both a total and an outcome called {quoted(name)}.")
        mean = sum(Fraction(value) * chance for value, chance in cases) / sum(c for _, c in cases)
        found[name] = Exact(Fraction(mean), all(isinstance(value, bool) for value, _ in cases))
    return found


class _Walk:
    """Goes down every branch of a question."""

    def __init__(self, question: Question, most_paths: int) -> None:
        self.question, self.chance = question, Branching(question.alike)
        self.outcomes: dict[_Ending, int] = {}
        self._most_paths, self._paths, self._bytes = most_paths, 0, 0

    def chains(self) -> list[_Chain]:
        """One for each way that the game can be set up.

        They share no position, since `matters` may leave out whatever `start` has fixed.
        """
        chains: dict[Hashable, _Chain] = {}
        for _ in self.chance.paths():
            self._count_a_path()
            game = self._start()
            if self._paths <= PATHS_REPLAYED:
                self._replay(game.saved(), lambda: self._start().saved())
            set_up, weight = _set_up(game), Fraction(self.chance.ways, self.chance.out_of)
            if set_up not in chains:
                chains[set_up] = self._explore(game)
            next(iter(chains[set_up].values())).visits += weight
        return list(chains.values())

    def _start(self) -> AnyGame:
        game: AnyGame = self.question.start()
        self.chance.is_open = False
        return game

    def _explore(self, game: AnyGame) -> _Chain:
        chance, queue = self.chance, [self._position(game)]
        chain = {self.question.matters(game): queue[0]}
        for position in queue:
            leads, ends = Counter[tuple[Hashable, int]](), Counter[tuple[int, int]]()
            gained: dict[tuple[str, int], int | Fraction] = defaultdict(int)
            for _ in chance.paths():
                self._count_a_path()
                gains, ending, key = step = self._step(game, position)
                if self._paths <= PATHS_REPLAYED:
                    self._replay(step, partial(self._step, game, position))
                for name, gain in gains:
                    gained[name, chance.out_of] += gain * chance.ways
                if ending is not None:
                    number = self.outcomes.setdefault(ending, len(self.outcomes))
                    ends[number, chance.out_of] += chance.ways
                    continue
                if key not in chain:
                    chain[key] = self._position(game)
                    queue.append(chain[key])
                leads[key, chance.out_of] += chance.ways
            for (name, out_of), total in gained.items():
                position.gains[name] += Fraction(total, out_of)
            position.leads_to = [(key, Fraction(ways, of)) for (key, of), ways in leads.items()]
            position.ends = [(number, Fraction(ways, of)) for (number, of), ways in ends.items()]
        return chain

    def _step(
        self, game: AnyGame, position: _Position
    ) -> tuple[list[tuple[str, int | Fraction]], _Ending | None, Hashable]:
        """What it adds to each total, and then its outcome or what matters in where it leads."""
        question, chance = self.question, self.chance
        chance.is_open = False
        game.load(position.saved)
        game.counts, game.chance = {}, chance
        before = [(n, total, _figure(n, total(game))) for n, total in question.totals.items()]
        extras = _extras(game)
        chance.is_open = True
        outcome = question.step(game)
        chance.is_open = False
        # A position does not hold them, so they would pass from one branch to the next.
        if changed := extras ^ _extras(game):
            raise Unbranched(f"self.{min(changed)[0]} changes in play. Keep it in self.state.")
        gains = [(name, _figure(name, total(game)) - was) for name, total, was in before]
        if outcome is None:
            return gains, None, question.matters(game)
        if not isinstance(outcome, Mapping):
            raise BadStudy(
                f"A question’s step, {getattr(question.step, '__name__', 'a function')}, gave "
                f"{short_repr(outcome)}. It must give a dict of figures, or None to go on."
            )
        return gains, tuple([(name, _figure(name, it)) for name, it in outcome.items()]), None

    def _replay(self, first: object, again: Callable[[], object]) -> None:
        """Catches what no seal can, such as a global counter or another library's dice."""
        depth = self.chance.depth
        self.chance.rewind()
        if again() != first or self.chance.depth != depth:
            raise Unbranched(
                "The same draws gave two different results. Take all chance from the game's "
                "`chance`, keep nothing outside its state, and have `start` make a new game."
            )

    def _position(self, game: AnyGame) -> _Position:
        saved = game.saved()
        self._bytes += len(saved)
        if self._bytes > MOST_BYTES:
            raise TooLarge(f"its positions fill more than {MOST_BYTES // 10**6} MB")
        return _Position(saved)

    def _count_a_path(self) -> None:
        self._paths += 1
        if self._paths > self._most_paths:
            raise TooLarge(f"it has more than {self._most_paths:,} branches")


def _figure(name: str, value: Any) -> int | Fraction:
    if not isinstance(name, str):
        raise BadStudy(f"A question has a figure called {name!r}. Its name must be text.")
    try:
        return value if isinstance(value, int) else as_meant(value)
    except (TypeError, ValueError, OverflowError):
        given = short_repr(value)
        raise BadStudy(f"The figure {quoted(name)} is {given}, which is not a number.") from None


def _extras(game: AnyGame) -> set[tuple[str, str]]:
    """What it keeps outside its state, by name."""
    if len(attributes := vars(game)) == len(_USUAL_ATTRIBUTES):
        return set()
    return {(name, repr(attributes[name])) for name in attributes.keys() - _USUAL_ATTRIBUTES}


def _set_up(game: AnyGame) -> Hashable:
    """The same for games that are alike in every way. One with extras of its own is like none."""
    if _extras(game):
        return object()
    return type(game), game.saved(), repr(game.players), repr(game.rules), *game.own_tables.items()


def _count_visits(positions: _Chain) -> None:
    """How often each is reached, on average, given how often the chain is begun."""
    start = next(iter(positions))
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


def _can_all_end(loop: _Chain) -> bool:
    comes_from = defaultdict(list)
    for key, position in loop.items():
        for onward, _ in position.leads_to:
            comes_from[onward].append(key)
    can_end = [key for key, position in loop.items() if position.ends]
    for key in can_end:
        can_end += comes_from.pop(key, ())
    return len(set(can_end)) == len(loop)


def _solve(loop: _Chain) -> None:
    """By Gauss and Jordan: each one's visits are those from outside, plus those from the others."""
    if not _can_all_end(loop):
        raise Endless("it can go on for ever")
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
        pivot = rows[n][n]
        rows[n] = [cell / pivot for cell in rows[n]]
        for m, row in enumerate(rows):
            if m != n and (factor := row[n]):
                rows[m] = [a - factor * b if b else a for a, b in zip(row, rows[n], strict=True)]
    for position, row in zip(loop.values(), rows, strict=True):
        position.visits = row[-1]
