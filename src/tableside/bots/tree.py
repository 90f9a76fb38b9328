"""The decisions that a search has met. Each is one position as the seat to move can see it."""

from copy import deepcopy
from math import log, sqrt

import msgspec

from tableside.bots.aims import Aim, Worth
from tableside.engine import Card, Chance, Choice, Seat
from tableside.engine.game import AnyGame
from tableside.engine.secrets import hidden_as_json, redacted

CURIOSITY = 0.5
LIKE_TRIES = 50
"""How many tries of a choice are worth as much as all the games in which it was made later."""
_UNCHANGING = {str, int, bool, Card, type(None)}
_encode = msgspec.json.Encoder(enc_hook=hidden_as_json).encode


def as_seen(game: AnyGame, seat: Seat) -> int:
    """Positions that a seat cannot tell apart are one decision, so it never plans on a secret."""
    state = redacted(game.state, seat, game) if game.has_secrets else game.state
    return hash(_encode((seat, state, game.moves_made)))


class Decision:
    __slots__ = ("_untried", "choices", "proof", "proofs", "seat", "totals", "tries", "visits")

    def __init__(self, seat: Seat, choices: list[Choice]) -> None:
        self.seat, self.choices, self.visits = seat, choices, 0
        self.tries, self.totals = [0] * len(choices), [0.0] * len(choices)
        self.proofs: dict[int, Worth] = {}
        """How each choice must end with best play, where that is known."""
        self.proof: Worth | None = None
        self._untried = list(range(len(choices)))

    def next_to_try(self, chance: Chance) -> int:
        """Each once, and then by UCB1."""
        while self._untried:
            n = self._untried.pop(chance.choose(range(len(self._untried))))
            if not self.tries[n]:
                return n
        best, most, reach, proofs = 0, -1e300, CURIOSITY * sqrt(log(self.visits)), self.proofs
        for n, tries in enumerate(self.tries):
            if n in proofs:
                hope = proofs[n].get(self.seat, 0)
            else:
                hope = self.totals[n] / tries + reach / sqrt(tries)
            if hope > most:
                best, most = n, hope
        return best

    def make(self, game: AnyGame, n: int) -> None:
        choice = self.choices[n]
        # A move may keep a list that it is given, and change it later.
        is_safe = _UNCHANGING.issuperset(map(type, choice.args.values()))
        game.make(self.seat, choice.move, choice.args if is_safe else deepcopy(choice.args))

    def note(self, n: int, worth: Worth) -> None:
        self.visits += 1
        self.tries[n] += 1
        self.totals[n] += worth.get(self.seat, 0)

    def prove(self, n: int, worth: Worth, aim: Aim) -> Worth | None:
        """Gives the decision's own proof, once one choice wins or all are known."""
        self.proofs[n] = worth
        if aim.is_the_best(worth.get(self.seat, 0)) or len(self.proofs) == len(self.choices):
            self.proof = max(self.proofs.values(), key=lambda it: it.get(self.seat, 0))
        return self.proof

    def value(self, n: int) -> float:
        return (
            self.proofs[n].get(self.seat, 0) if n in self.proofs else self.totals[n] / self.tries[n]
        )


class Hunches:
    """How games went in which a seat made each of its present choices, then or at any later turn.

    A good square is often good whenever it is taken, so each game tells of several choices.
    """

    def __init__(self, decision: Decision) -> None:
        self._decision = decision
        self._tries, self._totals = [0] * len(decision.choices), [0.0] * len(decision.choices)

    def note(self, made: list[tuple[Seat, Choice]], worth: Worth) -> None:
        seat, choices = self._decision.seat, self._decision.choices
        own, result = [choice for by, choice in made if by == seat], worth.get(seat, 0)
        for n, choice in enumerate(choices):
            if choice in own:
                self._tries[n] += 1
                self._totals[n] += result

    def next_to_try(self, chance: Chance) -> int:
        """As the decision's own, with each hunch counted among its choice's tries."""
        decision = self._decision
        if 0 in decision.tries:
            return decision.next_to_try(chance)
        best, most, reach = 0, -1e300, CURIOSITY * sqrt(log(decision.visits))
        for n, tries in enumerate(decision.tries):
            if n in decision.proofs:
                hope = decision.value(n)
            else:
                hunch = LIKE_TRIES * (self._totals[n] / (self._tries[n] or 1))
                hope = (decision.totals[n] + hunch) / (tries + LIKE_TRIES) + reach / sqrt(tries)
            if hope > most:
                best, most = n, hope
        return best
