"""Rolls dice, from a chance or from the faces that real dice showed."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field

from tableside.engine import Chance, Roll
from tableside.engine.refusal import Malformed
from tableside.engine.text import quoted
from tableside.props.dice.terms import SIGNS, Expression, Joined, Negative, Pool, Term

MOST_THROWS = 2000
Throw = Callable[[Pool], int]


@dataclass
class Thrown:
    die: str
    face: int
    fate: str = ""
    """One of `rerolled`, `dropped`, `exploded` and `success`, or empty."""


@dataclass
class Rolled:
    total: int = 0
    dice: list[Thrown] = field(default_factory=list)
    real: bool = False

    def shown(self) -> list[Roll]:
        sides = {"F": 3, "%": 100}
        return [
            Roll(sides.get(t.die) or int(t.die), t.face, self.real, mark=t.fate) for t in self.dice
        ]

    def __str__(self) -> str:
        return ", ".join(f"{t.face} ({t.fate})" if t.fate else str(t.face) for t in self.dice)


def roll(dice: Expression, chance: Chance) -> Rolled:
    rolled = Rolled()

    def throw(pool: Pool) -> int:
        if not isinstance(faces := pool.faces, range):
            return chance.choose(faces)
        # As a die, so that a player can roll a real one for it.
        die = chance.roll(len(faces))
        rolled.real |= die.real
        return faces[die.face - 1]

    rolled.total = _total(dice.term, throw, rolled.dice)
    return rolled


def typed_in(dice: Expression, faces: str) -> Rolled:
    """The faces come in order, any reroll or extra die straight after the one that caused it."""
    words = re.findall(r"[^\s,;]+", faces.replace("−", "-"))[::-1]

    def next_face(pool: Pool) -> int:
        if not words:
            raise Malformed(f"That is too few dice: {dice.term} needs another d{pool.die}.")
        word = words.pop()
        printed = {"F": {"+": 1, "-": -1}, "10": {"0": 10}, "%": {"00": 100}, "100": {"00": 100}}
        face = printed.get(pool.die, {}).get(word)
        if face is None and re.fullmatch(r"[-+]?\d{1,6}", word):
            face = int(word)
        if face is None or face not in pool.faces:
            raise Malformed(f"A d{pool.die} cannot show {quoted(word)}.")
        return face

    rolled = Rolled(real=True)
    rolled.total = _total(dice.term, next_face, rolled.dice)
    if words:
        raise Malformed(f"That is too many dice: {dice.term} takes {len(rolled.dice)} here.")
    return rolled


def _total(term: Term, throw: Throw, thrown: list[Thrown]) -> int:
    match term:
        case Joined(left, sign, right):
            return int(SIGNS[sign](_total(left, throw, thrown), _total(right, throw, thrown)))
        case Negative(of):
            return -_total(of, throw, thrown)
        case Pool():
            return _pool(term, throw, thrown)
    return term


def _pool(pool: Pool, throw: Throw, thrown: list[Thrown]) -> int:
    def once() -> Thrown:
        if len(thrown) == MOST_THROWS:
            raise Malformed(f"That took more than {MOST_THROWS:,} throws, which is the limit.")
        thrown.append(Thrown(pool.die, throw(pool)))
        return thrown[-1]

    def settled() -> Thrown:
        die = once()
        while pool.rerolls(die.face):
            die.fate, die = "rerolled", once()
            if pool.once:
                break
        return die

    dice = []
    for _ in range(pool.count):
        dice.append(settled())
        while pool.explodes and dice[-1].face == pool.faces[-1]:
            dice[-1].fate = "exploded"
            dice.append(settled())

    if pool.keep:
        dice.sort(key=lambda die: die.face, reverse=not pool.lowest)
        for die in dice[pool.keep :]:
            die.fate = "dropped"
        del dice[pool.keep :]
    if not pool.success:
        return sum(die.face for die in dice)
    successes = [die for die in dice if pool.success(die.face)]
    for die in successes:
        die.fate = "success"
    return len(successes)
