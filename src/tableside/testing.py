"""For an author's tests: plays a game's moves, with scripted chance. See docs/testing-a-game.md."""

from collections import deque
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from os import PathLike, fspath
from typing import Any, TypeVar

from tableside import games
from tableside.engine import (
    Card,
    Chance,
    Die,
    Event,
    Refusal,
    Seat,
    Wait,
    counted,
    house_rules,
    presets,
    referee,
)
from tableside.engine.events import Chronicle
from tableside.engine.game import AnyGame
from tableside.engine.mover import Offer
from tableside.engine.refusal import Malformed

__all__ = ["Nth", "Play", "ScriptError"]

HOST = 0
CHOICES_SHOWN = 12
T = TypeVar("T")


class ScriptError(AssertionError):
    """A script ran out, was left over, or does not fit what the game asked of chance."""


@dataclass(frozen=True)
class Nth:
    """In a script, a choice by its place, counted from 1."""

    place: int


class Script(Chance):
    """Gives what a test lists, in order. From a `...` on, it gives what `otherwise` does."""

    def __init__(self, entries: Iterable[object], otherwise: Chance) -> None:
        super().__init__()
        self._left, self._otherwise = deque(entries), otherwise
        if any(entry is ... for entry in list(self._left)[:-1]):
            raise ScriptError("A ... leaves the rest to the seed, so it goes last in a script.")

    def roll(self, sides: int, typed: int | None = None) -> Die:
        if typed is not None or self._is_free:
            return super().roll(sides, typed)
        asked = f"rolls a d{sides}"
        face = self._next(asked)
        if type(face) is not int or not 1 <= face <= sides:
            raise self._misfit(face, asked, f"a face from 1 to {sides}")
        self.draws.append((face, sides))
        return Die(sides, face)

    def choose(self, among: Sequence[T]) -> T:
        if self._is_free:
            return super().choose(among)
        shown = ", ".join(map(repr, among[:CHOICES_SHOWN]))
        more = f" and {len(among) - CHOICES_SHOWN} more" if len(among) > CHOICES_SHOWN else ""
        asked = f"chooses among {shown or 'nothing'}{more}"
        wanted = self._next(asked)
        if not 1 <= (place := _place_of(wanted, among)) <= len(among):
            raise self._misfit(wanted, asked, f"one of those, or Nth(1) to Nth({len(among)})")
        self.draws.append((place, len(among)))
        return among[place - 1]

    def happens(self, percent: float) -> bool:
        if self._is_free:
            return super().happens(percent)
        asked = f"asks whether a {percent:g}% chance happens"
        happened = self._next(asked)
        possible = [it for it, can in ((True, percent > 0), (False, percent < 100)) if can]
        if not isinstance(happened, bool) or happened not in possible:
            raise self._misfit(happened, asked, " or ".join(map(str, possible)))
        self.draws.append((1 if happened else 100, 100))
        return happened

    def close(self) -> list[object]:
        """Gives what is left over. Any later draw is the seed's."""
        left, self._left = [it for it in self._left if it is not ...], deque([...])
        return left

    @property
    def _is_free(self) -> bool:
        return bool(self._left) and self._left[0] is ...

    def _outcome(self, out_of: int) -> int:
        return self._otherwise.roll(out_of).face

    def _next(self, asked: str) -> object:
        if not self._left:
            raise ScriptError(
                f"The script has run out after {counted(len(self.draws), 'draw')}, and the game "
                f"{asked}. Add to it, or end it with ... to leave the rest to the seed."
            )
        return self._left.popleft()

    def _misfit(self, entry: object, asked: str, needed: str) -> ScriptError:
        return ScriptError(
            f"Draw {len(self.draws) + 1} of the script is {entry!r}, but the game {asked}. "
            f"Give {needed}."
        )


def _place_of(wanted: object, among: Sequence[object]) -> int:
    """Counted from 1, and 0 if it is not there. A card can be named by its title."""
    if isinstance(wanted, Nth):
        return wanted.place
    for things in (among, [getattr(it, "title", it) for it in among]):
        if wanted in things:
            return things.index(wanted) + 1
    return 0


class Play:
    """A game in its lobby, whose moves go through the checks that a table makes. Seat 0 hosts.

    `game` is a class, an id or a file. `players` is their names, or how many. Any other keyword
    is a house rule, and `options` can hold one that has the name of a keyword here.
    """

    def __init__(
        self,
        game: type[AnyGame] | str | PathLike[str],
        players: int | Sequence[str],
        /,
        *,
        preset: str | None = None,
        options: Mapping[str, object] | None = None,
        seed: int = 0,
        **rules: object,
    ) -> None:
        kind = game if isinstance(game, type) else games.load(fspath(game))
        names = [f"Player {n}" for n in range(players)] if isinstance(players, int) else players
        wanted = presets.options(kind, preset, {**(options or {}), **rules})
        self._seeded = Chance(seed)
        self.game: Any = kind(
            dict(enumerate(names)), house_rules.changed(kind.rules_type(), wanted), self._seeded
        )
        self.game.chronicle = Chronicle(seed=seed)

    # What a test does.

    def start(self, *script: object) -> "Play":
        """Begin the game, as the host does."""
        game = self.game
        if game.status != "lobby":
            raise Refusal("The game has already begun.")
        if not game.min_players <= len(game.playing) <= game.max_players:
            span = f"{game.min_players} to {game.max_players}"
            besides = "" if game.master is None else " besides the GM"
            raise Refusal(f"{game.title} takes {span} players{besides}, not {len(game.playing)}.")
        with self._script(script) as chance, self._changing(chance):
            game.start()
        return self

    def do(self, seat: Seat, move: str, /, *script: object, **args: object) -> referee.Played:
        """Send a move, or raise the Refusal that a player would read.

        A script lists every draw that the move makes. Without one, they come from the seed.
        """
        with self._script(script) as chance:
            return self.send(seat, move, chance, self._with_cards(seat, move, args))

    def do_for(self, away: Seat, move: str, /, *script: object, **args: object) -> referee.Played:
        """The host stands in for a seat."""
        prompt = f"{away}:{self._prompt(away, move)}"
        with self._script(script) as chance:
            return self._play(HOST, f"{move}_for", prompt, chance, args)

    def time_up(self, *script: object) -> None:
        """The game's countdown runs out."""
        if (countdown := self.game.countdown()) is None:
            raise Refusal("No countdown is running.")
        with self._script(script) as chance, self._changing(chance):
            referee.time_up(self.game, countdown)

    def remove(self, seat: Seat, *script: object) -> bool:
        """The host removes someone. True if the game goes on without their seat."""
        game = self.game
        with self._script(script) as chance, self._changing(chance):
            if has_gone := referee.leave(game, seat):
                game.players = {it: name for it, name in game.players.items() if it != seat}
                game.settle()
        return has_gone

    def send(
        self, seat: Seat, move: str, chance: Chance, args: Mapping[str, object]
    ) -> referee.Played:
        """As `do`, with a Chance of your own."""
        offer = self.offers(seat).get(move)
        prompt = offer.prompt if offer else self._prompt(seat, move)
        return self._play(seat, move, prompt, chance, args)

    # What a test reads.

    @property
    def state(self) -> Any:
        """The real one, secrets and all. A test may change it to set a position up."""
        return self.game.state

    @property
    def events(self) -> list[Event]:
        events: list[Event] = self.game.chronicle.events
        return events

    @property
    def waits(self) -> list[Wait]:
        return referee.sight(self.game, None).waits

    @property
    def awaited(self) -> list[Seat]:
        return sorted({seat for wait in self.waits for seat in wait.seats})

    def said(self, mark: str | None = None) -> list[str]:
        """The words of every event so far, or of those with this mark."""
        return [event.text for event in self.events if mark in (None, event.mark)]

    def heard(self, seat: Seat | None) -> list[str]:
        """The words of the events that reached this seat. None is a spectator."""
        return [event.text for event in self.events if event.reaches(seat)]

    def sees(self, seat: Seat | None) -> referee.Sight:
        """The `state` as the API gives it to this seat, and its `scene`."""
        if seat is not None and seat not in self.game.players:
            raise Malformed(f"There is no seat {seat!r}. They are {list(self.game.players)}.")
        return referee.sight(self.game, seat, hosting=seat == HOST)

    def offers(self, seat: Seat) -> dict[str, Offer]:
        """The moves that this seat may make now, by name."""
        return {offer.move: offer for offer in self.sees(seat).offers}

    def _with_cards(self, seat: Seat, move: str, args: Mapping[str, object]) -> dict[str, object]:
        """A card can be named by its title, as in a script."""
        offer = self.offers(seat).get(move)
        named = dict(args)
        for name, value in args.items():
            choices = getattr(offer and offer.form.fields.get(name), "choices", ())
            cards = {it.title: it for it in reversed(choices) if isinstance(it, Card)}
            if isinstance(value, list):
                named[name] = [cards.get(it, it) if isinstance(it, str) else it for it in value]
            elif isinstance(value, str):
                named[name] = cards.get(value, value)
        return named

    def _prompt(self, seat: Seat, name: str) -> str:
        move = self.game.moves.get(name)
        return str(self.game.seen_by(seat).prompt(move, seat)) if move else ""

    def _play(
        self, seat: Seat, move: str, prompt: str, chance: Chance, args: Mapping[str, object]
    ) -> referee.Played:
        with self._changing(chance):
            return referee.play(self.game, seat, move, prompt, args, hosting=seat == HOST)

    @contextmanager
    def _changing(self, chance: Chance) -> Iterator[None]:
        """As at a table, a move that fails halfway leaves nothing behind."""
        game = self.game
        game.chance, before, told = chance, game.saved(with_notes=True), len(self.events)
        try:
            yield
        except Exception:
            del self.events[told:]
            # Only if need be, since a test may be holding parts of the state.
            if game.saved(with_notes=True) != before:
                game.load(before)
            raise

    @contextmanager
    def _script(self, entries: Sequence[object]) -> Iterator[Chance]:
        script = Script(entries or [...], self._seeded)
        try:
            yield script
        finally:
            left = script.close()
        if left:
            raise ScriptError(
                f"The game made {counted(len(script.draws), 'draw')}, which leaves "
                f"{', '.join(map(repr, left))} over from the script."
            )
