"""What a bot knows of a game before it sits down, from games that it has imagined from the start.

It depends only on the house rules and the seats, so nothing of a real game can be in it.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from contextlib import suppress
from functools import lru_cache
from typing import Any, NamedTuple

from tableside.bots import decks
from tableside.bots.aims import Aim
from tableside.bots.imagining import play_on, whose_move
from tableside.bots.outlook import Outlook, Place, place_of, token
from tableside.engine import Chance, Seat, Secret, at_random
from tableside.engine.bots import can_move
from tableside.engine.chance import Seeded
from tableside.engine.game import AnyGame
from tableside.engine.secrets import Path, secrets_in

FEWEST_GAMES, MOST_GAMES, GAMES_WITHOUT_SECRETS = 8, 600, 40
MOST_WORK = 150_000
"""In details noted, and ten to a move. It is counted and not timed, so that a seed repeats."""
LONGEST_GAME = 2000
GLIMPSES_OF_A_GAME = 16
LAYOUTS = 120
FEWEST_ALIKE, NEAR_ENOUGH = 5, 24


class Glimpse(NamedTuple):
    """A position of an imagined game, as the seat that was to move saw it, and as it truly was."""

    game: int
    details: int
    """A bit for each."""
    secrets: Mapping[Path, Any]


class Experience:
    def __init__(
        self, kind: type[AnyGame], rules: Any, seats: tuple[Seat, ...], playing: tuple[Seat, ...]
    ) -> None:
        self.secrets: dict[Place, tuple[Secret, list[Any]]] = {}
        """Each, with the values that it has taken."""
        self.is_certain = not kind.has_secrets
        """Nothing is hidden, no die is rolled, and one seat moves at a time."""
        self._glimpses: dict[Seat, list[Glimpse]] = defaultdict(list)
        self._not_empty: dict[Place, list[Any]] = {}
        self._bits: dict[object, int] = {}
        self._outlooks: list[tuple[Outlook, Mapping[Path, Any]]] = []
        self._work, self._lengths = 0, list[int]()

        endings = []
        for number in range(MOST_GAMES if kind.has_secrets else GAMES_WITHOUT_SECRETS):
            game = kind({seat: f"Player {seat + 1}" for seat in seats}, rules, Chance(2 * number))
            endings.append(game)
            # A fault in the game is for real play to meet and report.
            with suppress(Exception):
                self._watch(game, number)
            if self._work > MOST_WORK and number >= FEWEST_GAMES:
                break
        self.aim = Aim.of(playing, endings, is_certain=self.is_certain)
        self.packs = self._packs()
        self.longest = min(max(100, 2 * max(self._lengths, default=0)), LONGEST_GAME)
        """An imagined game is given up after this many moves."""

    def _watch(self, game: AnyGame, number: int) -> None:
        chance, moves = Seeded(2 * number + 1), 0
        usual = sum(self._lengths) / len(self._lengths) if self._lengths else 100

        def before_a_move(seat: Seat) -> None:
            self._work += 10
            if self.is_certain:
                able = game.awaited or [it for it in game.players if can_move(game, it)]
                self.is_certain = able == [seat]
            elif game.has_secrets and chance.happens(100 * GLIMPSES_OF_A_GAME // max(1, usual)):
                self._glimpse(game.copy(), seat, number)

        game.start()
        dealt, director = len(game.chance.draws), game.study.director
        directions = director(game, game.study.settings(), chance) if director else iter(())
        # Some are played at random, to meet what the game's own bot would never do.
        bot = at_random if number % 3 == 1 and not director else None
        while moves < LONGEST_GAME:
            seat = whose_move(game, chance)
            moves += 1 + play_on(game, seat, chance, LONGEST_GAME - moves, before_a_move, bot)
            if game.status == "over" or not (direction := next(directions, None)):
                break
            game.make(direction[0], direction[1].move, direction[1].args)
        self.is_certain &= len(game.chance.draws) == dealt
        self._lengths += [moves] if game.status == "over" else []

    def _glimpse(self, game: AnyGame, seat: Seat, number: int) -> None:
        outlook, secrets = Outlook(game.seen_by(seat).state), {}
        for path, holder, name, secret in secrets_in(game.state):
            secrets[path] = getattr(holder, name)
            place = place_of(game.state, path)
            self.secrets.setdefault(place, (secret, []))[1].append(secrets[path])
        for detail in outlook.details:
            self._bits.setdefault(detail, len(self._bits))
        self._glimpses[seat].append(Glimpse(number, self._as_bits(outlook.details), secrets))
        self._outlooks.append((outlook, secrets))
        self._work += len(outlook.details)
        outlook.details = []

    def _as_bits(self, details: Iterable[object]) -> int:
        bits = bytearray(len(self._bits) // 8 + 1)
        for bit in map(self._bits.get, details):
            if bit is not None:
                bits[bit // 8] |= 1 << bit % 8
        return int.from_bytes(bits, "little")

    def _packs(self) -> list[decks.Pack]:
        outlooks, self._outlooks, layouts = self._outlooks, [], []
        for outlook, secrets in outlooks[:: len(outlooks) // LAYOUTS + 1]:
            layout = defaultdict(Counter, {it: outlook.shown_in(it) for it in outlook.places()})
            for path, (place, _) in outlook.hidden.items():
                cards = decks.cards_in(secrets.get(path), self.secrets[place][0])
                layout[place].update(map(token, cards))
            layouts.append(layout)
        return decks.packs_in(layouts, self.secrets)

    def not_empty(self, place: Place) -> list[Any]:
        """Those of a counted secret's values that hold something."""
        if place not in self._not_empty:
            self._not_empty[place] = list(filter(None, self.secrets[place][1]))
        return self._not_empty[place]

    def like(self, outlook: Outlook, seat: Seat) -> list[Glimpse]:
        """The glimpses that looked most like this, each from a game of its own."""
        details, nearest = self._as_bits(outlook.details), dict[int, tuple[int, Glimpse]]()
        for glimpse in self._glimpses[seat]:
            distance = (glimpse.details ^ details).bit_count()
            if glimpse.game not in nearest or distance < nearest[glimpse.game][0]:
                nearest[glimpse.game] = distance, glimpse
        distances = sorted(distance for distance, _ in nearest.values())
        if not distances:
            return []
        is_familiar = distances.count(distances[0]) >= FEWEST_ALIKE
        reach = distances[0] if is_familiar else distances[:NEAR_ENOUGH][-1]
        return [glimpse for distance, glimpse in nearest.values() if distance <= reach]


_remembered = lru_cache(maxsize=8)(Experience)


def experience_of(game: AnyGame) -> Experience:
    return _remembered(type(game), game.rules, tuple(game.players), tuple(game.playing))  # type: ignore[arg-type]
