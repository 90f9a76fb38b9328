"""Whole games that a seat's copy could be, with a guess for each secret."""

from typing import Any

from tableside.bots.experience import Experience, Glimpse
from tableside.bots.outlook import Outlook, Place, filled
from tableside.engine import Chance, Hidden, Seat
from tableside.engine.game import AnyGame
from tableside.engine.secrets import Path


class Unimaginable(Exception):
    """No imagined game had this secret, so there is nothing to guess it from."""


class Guesser:
    def __init__(self, seen: AnyGame, seat: Seat, experience: Experience) -> None:
        # Built anew, since a seat's copy still has the real game's chance, counts and notes.
        self._seen = type(seen)(seen.players, seen.rules, Chance(0))
        self._seen.status, self._seen.state = seen.status, seen.state
        self._seen.moves_made = dict(sorted(seen.moves_made.items()))
        self._experience, self._outlook = (
            experience,
            Outlook(seen.state if seen.has_secrets else None),
        )
        self.has_gaps = bool(self._outlook.hidden)
        if self.has_gaps:
            self._alike = experience.like(self._outlook, seat)
            self._packs = [(pack, pack.unseen(self._outlook)) for pack in experience.packs]

    def new_game(self) -> AnyGame:
        """To load guesses into."""
        return self._seen.__showing__(None)

    def guess(self, chance: Chance, *, deals: bool = True) -> bytes:
        """A position, as it is saved. Unless it `deals`, even the cards are an imagined game's."""
        game = self._seen
        if self.has_gaps:
            glimpse = chance.choose(self._alike) if self._alike else Glimpse(0, 0, {})
            guesses = {
                path: self._a_value(glimpse, path, place, hidden, chance)
                for path, (place, hidden) in self._outlook.hidden.items()
            }
            for pack, unseen in self._packs if deals else ():
                guesses |= pack.dealt(guesses, unseen, self._outlook, chance)
            game = game.__showing__(filled(game.state, guesses))
        if imagine := game.study.imagine:
            game = game.copy(chance=chance)
            imagine(game, self._seen, chance)
        return game.saved()

    def _a_value(
        self, glimpse: Glimpse, path: Path, place: Place, hidden: Hidden, chance: Chance
    ) -> Any:
        if place not in self._experience.secrets:
            raise Unimaginable
        secret, met = self._experience.secrets[place]
        value = glimpse.secrets[path] if path in glimpse.secrets else chance.choose(met)
        if not secret.counted or len(value) == len(hidden):
            return value
        if not isinstance(value, list | tuple):
            return chance.choose([it for it in met if len(it) == len(hidden)] or met)
        items = list(value)
        while len(items) > len(hidden):
            items.pop(chance.choose(range(len(items))))
        if len(items) < len(hidden) and not (sources := self._experience.not_empty(place)):
            raise Unimaginable
        while len(items) < len(hidden):
            items.append(chance.choose(chance.choose(sources)))
        return items
