"""Information-set Monte Carlo tree search: a bot for any game that can be won, or scored."""

import time
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass
from math import ceil, inf, log2
from statistics import fmean, pstdev

from tableside.bots.aims import Worth
from tableside.bots.experience import experience_of
from tableside.bots.guessing import Guesser, Unimaginable
from tableside.bots.imagining import imagined_bot, play_on, whose_move
from tableside.bots.tree import Decision, Hunches, as_seen
from tableside.engine import Chance, Choice, Seat, legal_choices
from tableside.engine.chance import Seeded
from tableside.engine.game import AnyGame

USUAL_GAMES = 200
FEWEST_LISTED, MOST_LISTED = 10, 200
"""Of the arguments of one move. Where it has more, that many are drawn."""
LISTED_BELOW = 30
"""Likewise, for later decisions in the tree."""
BLIND = 70
"""The percentage of a rival's choices in the tree that are made at random, where there are secrets.

Every guess has this seat's true hand, so a rival who always learnt would play as if they saw it.
"""
SURE_ENOUGH = 1.0
"""In standard errors: how far a choice must outdo that of the game's `imagined_bot`."""


@dataclass(frozen=True)
class Thought:
    choice: Choice
    values: list[tuple[Choice, float]]
    """Each choice that it tried, and what that seemed to be worth. Empty if it had only one."""
    games: int = 0
    moves: int = 0
    """How many it imagined."""


@dataclass(frozen=True)
class Search:
    """The bot. With `seconds` it may imagine fewer games, and a seed no longer repeats."""

    games: int = USUAL_GAMES
    seconds: float = inf

    def __call__(self, seen: AnyGame, seat: Seat, chance: Chance) -> Choice:
        return self.think(seen, seat, chance).choice

    def think(self, seen: AnyGame, seat: Seat, chance: Chance) -> Thought:
        deadline, chance = time.monotonic() + self.seconds, Seeded(chance.choose(range(2**40)))
        listed = min(max(self.games // 2, FEWEST_LISTED), MOST_LISTED)
        choices = legal_choices(seen, seat, most=2 * listed, chance=chance)
        if len(choices) > 1:
            with suppress(Unimaginable):
                pondering = Pondering(seen, seat, chance, self.games, deadline)
                return pondering.choose(_mixed(choices, chance)[:listed])
        return Thought(
            choices[0] if len(choices) == 1 else imagined_bot(seen)(seen, seat, chance), []
        )


def _mixed(choices: list[Choice], chance: Chance) -> list[Choice]:
    """Shuffled, with one of each move before a second of any, in case not all can be tried."""
    left, met = choices.copy(), Counter[str]()
    shuffled = [left.pop(chance.choose(range(len(left)))) for _ in choices]

    def place_in_its_move(choice: Choice) -> int:
        met[choice.move] += 1
        return met[choice.move]

    return sorted(shuffled, key=place_in_its_move)


class Pondering:
    """One seat's search, for one decision."""

    def __init__(
        self, seen: AnyGame, seat: Seat, chance: Chance, games: int, deadline: float = inf
    ) -> None:
        self._seen, self._seat, self._chance = seen, seat, chance
        self._experience = experience_of(seen)
        self._guesser = Guesser(seen, seat, self._experience)
        self._game = self._guesser.new_game()
        self._tree: dict[int, Decision | None] = {}
        """A decision's choices are listed only when it is met again."""
        self._guesses: list[tuple[bytes, int]] = []
        """Each with the seed of its dice."""
        self._made: list[tuple[Seat, Choice]] | None = None
        """In the latest imagined game, if they are wanted."""
        self._games, self._imagined, self.moves = games, 0, 0
        self._began, self._deadline = time.monotonic(), deadline

    def choose(self, choices: list[Choice]) -> Thought:
        usual = None
        if bot := self._seen.study.imagined_bot:
            usual = bot(self._seen, self._seat, self._chance)
            choices = [usual, *(it for it in choices if it != usual)]
        root = Decision(self._seat, choices)
        if self._experience.is_certain:
            best = self._by_proof(root)
        else:
            best = self._by_halving(root, has_a_favourite=usual is not None)
        values = [(it, root.value(n)) for n, it in enumerate(choices) if root.tries[n]]
        return Thought(choices[best], values, self._imagined, self.moves)

    def forecast(self) -> Worth:
        """What each seat can expect from here."""
        worths = [self._imagine(None, 0, number) for number in range(self._games)]
        return {seat: fmean(it[seat] for it in worths) for seat in self._experience.aim.seats}

    def _left(self) -> int:
        left = self._games - self._imagined
        if self._deadline == inf or not self._imagined:
            return left
        now = time.monotonic()
        return min(left, int((self._deadline - now) * self._imagined / (now - self._began + 1e-9)))

    def _by_proof(self, root: Decision) -> int:
        """Where nothing is left to chance, a choice can be shown to win or lose."""
        hunches = Hunches(root)
        while self._left() > 0 and not root.proof:
            self._made = []
            hunches.note(self._made, self._imagine(root, hunches.next_to_try(self._chance), 0))
        tried = [n for n, tries in enumerate(root.tries) if tries]
        # A mean of few games may be luck, so of those not yet proved, only the most tried stands.
        unproved = sorted(
            set(tried) - root.proofs.keys(), key=lambda n: (root.tries[n], root.value(n))
        )
        standing = [*root.proofs, *([] if root.proof else unproved[-1:])]
        return max(standing, key=lambda n: (root.value(n), root.totals[n] / root.tries[n]))

    def _by_halving(self, root: Decision, *, has_a_favourite: bool) -> int:
        """Each choice meets the same guesses and dice, and after each round the worse half go.

        Luck then mostly cancels out, which it would not if UCB1 chose here too.
        """
        worths: list[list[float]] = [[] for _ in root.choices]
        alive = list(range(len(worths)))
        while len(alive) > 1 and (left := self._left()) >= (len(alive) if root.visits else 1):
            rounds = ceil(log2(len(alive)))
            for _ in range(max(1, left // (rounds * len(alive)))):
                for n in alive:
                    if self._left() > 0:
                        worths[n].append(self._imagine(root, n, len(worths[n])).get(self._seat, 0))
            ranked = sorted(filter(worths.__getitem__, alive), key=root.value, reverse=True)
            kept = max(1, min(ceil(len(ranked) / 2), self._left() // max(1, rounds - 1)))
            alive = ranked[:kept]
            if has_a_favourite and 0 not in alive:
                alive = [*alive[: max(1, kept - 1)], 0]
                if kept == 1:
                    break
        best = max(alive, key=root.value)
        return 0 if has_a_favourite and not _outdoes(worths[best], worths[0]) else best

    def _imagine(self, decision: Decision | None, n: int, guess: int) -> Worth:
        """One game, which begins with that choice."""
        self._imagined += 1
        if guess == len(self._guesses):
            is_alike = self._guesses and not (self._guesser.has_gaps or self._game.study.imagine)
            saved = self._guesses[0][0] if is_alike else self._guesser.guess(self._chance)
            self._guesses.append((saved, self._chance.choose(range(0, 2**40, 2))))
        path: list[tuple[Decision, int]] = []
        try:
            worth, proof = self._play(decision, n, *self._guesses[guess], path)
        except Exception:
            # A guess can be impossible, such as a bid of a card that is not in the hand.
            worth, proof = self._experience.aim.undecided(), None
            saved = self._guesser.guess(self._chance, deals=False)
            self._guesses[guess] = saved, self._guesses[guess][1]
        self.moves += len(path)
        for met, tried in reversed(path):
            met.note(tried, worth)
            proof = proof and met.prove(tried, proof, self._experience.aim)
        return worth

    def _play(
        self,
        decision: Decision | None,
        n: int,
        saved: bytes,
        seed: int,
        path: list[tuple[Decision, int]],
    ) -> tuple[Worth, Worth | None]:
        """What it came to, and the same again if that is how it must end."""
        game, tree, experience, chance = self._game, self._tree, self._experience, self._chance
        if decision:
            path.append((decision, n))
        game.load(saved)
        game.counts, game.chance, seat = {}, chance, self._seat
        if not experience.is_certain:
            game.chance, chance = Seeded(seed), Seeded(seed + 1)
        while decision:
            decision.make(game, n)
            if self._made is not None:
                self._made.append((seat, decision.choices[n]))
            if (after := whose_move(game, chance)) is None:
                worth = experience.aim.worth(game, len(path))
                return worth, worth if experience.is_certain else None
            seat, key = after, as_seen(game, after)
            if key not in tree:
                decision = tree[key] = None
                break
            if not (decision := tree[key]):
                choices = legal_choices(game, seat, most=LISTED_BELOW, chance=self._chance)
                if not choices:
                    break
                decision = tree[key] = Decision(seat, choices)
            if decision.proof:
                return decision.proof, decision.proof
            if seat != self._seat and game.has_secrets and chance.happens(BLIND):
                n = chance.choose(range(len(decision.choices)))
            else:
                n = decision.next_to_try(self._chance)
            path.append((decision, n))
        self.moves += (moves := play_on(game, seat, chance, experience.longest, made_by=self._made))
        return experience.aim.worth(game, len(path) + moves), None


def _outdoes(worths: list[float], others: list[float]) -> bool:
    gains = [one - other for one, other in zip(worths, others, strict=False)]
    return bool(gains) and fmean(gains) > SURE_ENOUGH * pstdev(gains) / len(gains) ** 0.5 + 0.005
