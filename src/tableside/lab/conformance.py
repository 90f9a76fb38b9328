"""Plays a game at random, checking at every step what the engine relies on in any game."""

import copy
import json
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any, NamedTuple, TypeVar

import msgspec
from msgspec import structs

from tableside import loading
from tableside.engine import (
    Asked,
    Chance,
    Countdown,
    Event,
    Game,
    Refusal,
    Seat,
    Text,
    house_rules,
    referee,
)
from tableside.engine.cards import code_of
from tableside.engine.events import Chronicle
from tableside.engine.game import AnyGame
from tableside.engine.mover import Offer
from tableside.engine.seats import Viewer
from tableside.engine.secrets import Leak, as_json, secrets_in
from tableside.engine.traits import traits_of
from tableside.lab import peeking
from tableside.lab.occasions import HOST, occasions
from tableside.lab.playout import name_of

LONGEST_GAME = 5000
CAMPAIGN_STRETCH = 80
DEAD_END, LEAK, CRASH, ENDLESS, LOOP = "A dead end", "A leak", "A crash", "No end", "A loop"
OCCASIONS = 15
"""The percentage of positions at which they are tried, since they cost more than a move does."""
SEARCHES = 30
"""The percentage of decisions at which the search bot is tried, until it has been often enough."""
T = TypeVar("T")


class MadeMove(NamedTuple):
    """A move that was made. With no seat, it is the start of the game."""

    seat: Seat | None
    move: str
    args: dict[str, Any]


class Fault(Exception):
    """A game breaks one of the engine's promises."""

    def __init__(self, what: str, kind: str = "A broken promise") -> None:
        super().__init__(what)
        self.kind = kind


def play_through(
    kind: type[AnyGame], players: int, seed: int, options: Mapping[str, object] | None = None
) -> list[str]:
    """The transcript of one seeded game, or of a stretch of a campaign. Raises a Fault."""
    trial = Trial(kind, players, seed, options or {})
    trial.searches = 0 if options else 3
    if fault := trial.fault_in(trial.run):
        raise Fault("\n".join([str(fault), "After:", *trial.transcript[-20:]])) from fault
    return trial.transcript


class Trial:
    def __init__(
        self, kind: type[AnyGame], players: int, seed: int, options: Mapping[str, object]
    ) -> None:
        rules = house_rules.changed(kind.rules_type(), options)
        self.players, self.seed, self.options = players, seed, options
        self.game = kind({seat: name_of(seat) for seat in range(players)}, rules, Chance(seed))
        self.chronicle = self.game.chronicle = Chronicle(seed=seed)
        # Apart from the game's dice, so that a new check does not change every transcript.
        self.choices, self.probes = Chance(seed + 1_000_003), Chance(seed + 2_000_003)
        self.attributes = set(vars(self.game))
        self.steps: list[MadeMove] = []
        self.transcript: list[str] = []
        self.history: list[Event] = []
        self.chronicle.earlier = lambda: reversed(self.history)
        self.secrets_met: dict[tuple[type, str], list[Any]] = defaultdict(list)
        self.on_offer: Callable[[list[Offer]], object] = lambda offers: None
        """Is shown each seat's offers, at every position."""
        self.typed: set[str] = set()
        self.searches = 0
        """At how many more positions the search bot is to be tried on other secrets."""
        self.is_thorough = False
        """Every seat is probed at every step. One seat covers as much over a whole game."""

    def fault_in(self, play: Callable[[], object]) -> Fault | None:
        try:
            with loading.watched():
                play()
        except Fault as fault:
            return fault
        except loading.Loop as loop:
            return Fault(str(loop), LOOP)
        except loading.FAULTS as error:
            kind = LEAK if isinstance(error, Leak) else CRASH
            found = Fault(loading.blamed(error, type(self.game)), kind)
            found.__cause__ = error
            return found
        return None

    def run(self, most: int | None = None) -> None:
        """At random, to the end. With `most`, for only that many moves."""
        # Now even and now odd, or a choice that can be made and unmade would never stand.
        for _ in range(2 * len(self.game.players) + (self.seed + 1) % 2):
            self.step_at_random()
        self.make(MadeMove(None, "start", {}))
        for _ in range(
            most or (CAMPAIGN_STRETCH if traits_of(self.game).open_ended else LONGEST_GAME)
        ):
            self.step_at_random()
            if self.game.status == "over":
                self.step_at_random()
                return
        if not (most or traits_of(self.game).open_ended):
            raise Fault(f"The game has not ended after {LONGEST_GAME:,} moves.", ENDLESS)

    def replay(self, steps: Iterable[MadeMove]) -> None:
        """Those of the steps that are still legal."""
        self.is_thorough = True
        for step in steps:
            offered = [(seat, offer.move) for seat, offer in self.look()]
            if step.seat is None or (step[:2] in offered and self.is_legal(step)):
                self.make(step)
        self.look()

    def is_legal(self, step: MadeMove) -> bool:
        copy = self.game.copy(chance=Chance(0))
        # Anything but a refusal is left for making it in earnest to report.
        fault = self.fault_in(lambda: self.play(copy, step))
        if fault and fault.kind == LOOP:
            raise fault
        return not (fault and isinstance(fault.__cause__, Refusal))

    def look(self) -> list[tuple[Seat, Offer]]:
        """Every offer, once the position has passed the checks."""
        game = self.game
        self.check_hooks()
        offers = {seat: _sight(game, seat).offers for seat in game.players}
        _sight(game, None)
        for theirs in offers.values():
            self.on_offer(theirs)
        self.check_json()
        if self.is_thorough or game.status != "playing" or self.probes.happens(OCCASIONS):
            self.check_occasions()
        for seat in self.some_of(list(game.players), 1):
            self.check_offers(seat, offers[seat])
            self.check_refusals(seat, offers[seat])
        self.check_the_search_bot()
        everything = [(seat, offer) for seat in offers for offer in offers[seat]]
        # A campaign's master can always put things right, even with everyone away.
        any_kind = traits_of(game).gm_owns_table
        movers = {seat for seat, offer in everything if any_kind or offer.kind == "game"}
        if game.status == "playing" and not movers:
            raise Fault(f"The game is not over, but nobody can move.{_why(game)}", DEAD_END)
        if game.status == "playing" and (stuck := set(game.awaited) - movers):
            lacking = [it.move for it in game.waits() if it.move and it.move not in game.moves]
            why = f" It needs a move called {lacking[0]}." if lacking else ""
            who = game.players[min(stuck)]
            raise Fault(f"The game waits for {who}, who cannot move.{why}", DEAD_END)
        return everything

    def some_of(self, viewers: list[T], count: int) -> list[T]:
        at_the_start = len(self.steps) < 3
        return (
            viewers
            if self.is_thorough or at_the_start
            else [self.probes.choose(viewers) for _ in range(count)]
        )

    def step_at_random(self) -> None:
        game, everything = self.game, self.look()
        plays = [(seat, offer) for seat, offer in everything if offer.kind == "game"]
        # Tools are used now and then: one of them may well end the game.
        with_tools = (
            game.status == "lobby"
            or self.choices.roll(6 if traits_of(game).open_ended else 20).shows(1)
            or not plays
        )
        # Those who are awaited move more often than not, or a busy table would get nowhere.
        pressing = [(seat, offer) for seat, offer in plays if seat in game.awaited] or plays
        if among := everything if with_tools else self.choices.choose([plays, pressing, pressing]):
            seat, offer = self.choices.choose(among)
            if (args := self.arguments(seat, offer)) is not None:
                self.make(MadeMove(seat, offer.move, args), offer)

    def arguments(self, seat: Seat, offer: Offer) -> dict[str, Any] | None:
        """None where the move checks its arguments together, and these do not pass."""
        move, seen = self.game.moves.get(offer.move), self.game.seen_by(seat)
        if move and move.candidates:
            candidates = move.candidates(seen, seat)
            return self.choices.choose(candidates) if candidates else None
        args: dict[str, Any] = as_json(offer.form.sample(self.choices))
        try:
            if move and move.check:
                seen.check(seat, offer.move, offer.prompt, args, hosting=seat == HOST)
        except Refusal:
            return None
        return args

    def make(self, step: MadeMove, offer: Offer | None = None) -> None:
        game = self.game
        self.steps.append(step)
        fields = offer.form.fields if offer else {}
        self.typed |= {it for name, it in step.args.items() if isinstance(fields.get(name), Text)}
        if step.seat is None:
            # Someone may have become the game master.
            while len(game.playing) < self.players:
                game.players = {seat: name_of(seat) for seat in range(len(game.players) + 1)}
            self.check_narration("begin", lambda copy: copy.start())
            game.start()
        else:
            self.transcript.append(
                f"{game.players[step.seat]}: {step.move} {json.dumps(as_json(_as_sent(step.args)))}"
            )
            try:
                self.check_prices(step.seat, step.move)
                self.check_secrets(step, offer)
                self.check_narration(step.move, lambda copy: self.play(copy, step, offer))
                self.play(game, step, offer)
            except Refusal as refusal:
                raise Fault(f"{step.move} was offered, and then refused: {refusal}") from refusal
        self.write_down()

    def play(self, game: AnyGame, step: MadeMove, offer: Offer | None = None) -> referee.Played:
        assert step.seat is not None
        offer = offer or next(o for o in _sight(game, step.seat).offers if o.move == step.move)
        return _play(game, step.seat, step.move, offer.prompt, step.args)

    def write_down(self) -> None:
        for event in self.chronicle.events:
            self.transcript.append(f"    {event.by + ': ' if event.by else ''}{event.text}")
            self.transcript += [f"        to {cue.voice}: {cue.text}" for cue in event.cues]
        self.history += self.chronicle.events
        msgspec.json.decode(msgspec.json.encode(self.chronicle.events), type=list[Event])
        self.chronicle.events.clear()

    def check_hooks(self) -> None:
        game = self.game
        if strays := vars(game).keys() - self.attributes:
            raise Fault(f"self.{min(strays)} would be lost between moves. Keep it in self.state.")
        for asking in game.__askings__ if type(game).waits is Game.waits else ():
            wait = asking.wait(game) if game.status != "lobby" else None
            if wait and (strangers := [seat for seat in wait.seats if seat not in game.players]):
                raise Fault(
                    f"{loading.line_of(asking.who)}: {asking.name} asks {strangers[0]!r}, which is "
                    "not a seat. Have it give None while nobody is asked."
                )
        lists = {"waits": [getattr(wait, "seats", None) for wait in game.waits()]}
        lists["winners"] = [game.winners()] if game.status == "over" else []
        for hook, found in lists.items():
            if not all(isinstance(it, list) and all(s in game.players for s in it) for it in found):
                raise Fault(
                    f"{loading.line_of(getattr(game, hook))}: {hook} must give seats in a list."
                )
        game.rules_can_change()
        if (countdown := game.countdown()) and not isinstance(countdown, Countdown):
            raise Fault(
                f"{loading.line_of(game.countdown)}: countdown must give a Countdown, or None."
            )

    def check_occasions(self) -> None:
        seats = self.some_of(list(self.game.players), 1)
        for when, happen in occasions(self.game, self.history, seats):
            if fault := self.fault_in(happen):
                raise Fault(f"{fault}\nThat is if {when}.", fault.kind) from fault.__cause__

    def check_prices(self, seat: Seat, name: str) -> None:
        move = self.game.moves.get(name)
        for price in move.prices if move else ():
            payer, currency = self.game.copy(chance=Chance(0)), price.currency
            replace(price, purpose=price.purpose and "A trial").pay(payer, seat, {})
            if price.amount(self.game) and payer.state == self.game.state:
                raise Fault(
                    f"{loading.line_of(currency.pay)}: paying in {currency.name} for {name} "
                    "changes nothing. `pay` must take the amount from the state, not give what is "
                    "left."
                )

    def check_json(self) -> None:
        try:
            restored = self.game.copy()
        except Exception as error:
            raise Fault(f"The state cannot be saved and loaded: {error}") from error
        if restored.state != self.game.state:
            raise Fault("The state is not the same after it has been saved and loaded.")
        # As at a table, where play goes on from what was saved.
        self.game.state = restored.state

    def check_offers(self, seat: Seat, offers: list[Offer]) -> None:
        """Offers are made from what the seat sees. They must be the moves that are truly legal."""
        legal = _plainly(self.game.offers(seat, hosting=seat == HOST))
        shown = _plainly([offer for offer in offers if offer.for_seat is None])
        for name, *_ in (it for it in legal + shown if it not in legal or it not in shown):
            raise Fault(
                f"{loading.line_of(self.game.moves[name].run)}: the offer of {name} is not what "
                "its guards allow. They and its fields must read only what their own seat may see.",
                LEAK,
            )

    def check_refusals(self, seat: Seat, offers: list[Offer]) -> None:
        game, before = self.game, self.game.saved()
        offered = {offer.move for offer in offers}
        wrong: list[tuple[str, str, dict[str, object]]] = [
            (name, game.prompt(move, seat), {})
            for name, move in game.moves.items()
            if name not in offered
        ]
        for offer in offers:
            args = as_json(offer.form.sample(self.probes))
            wrong.append((offer.move, offer.prompt + "?", args))
            wrong += [(offer.move, offer.prompt, args | {name: None}) for name in ("?", *args)]
        for name, prompt, args in wrong:
            try:
                _play(game, seat, name, prompt, args)
            except Refusal:
                continue
            raise Fault(f"Seat {seat} got away with {name} {args}, which was not on offer.")
        if game.saved() != before or self.chronicle.events:
            raise Fault("A refused move changed the game.")

    def check_narration(self, name: str, play: Callable[[AnyGame], object]) -> None:
        """The lab plays in silence, so it must be playing the game that a table tells."""
        listener, looked_back = Chronicle(last_id=self.chronicle.last_id, seed=0), []

        def earlier() -> Iterable[Event]:
            looked_back.append(True)
            return reversed(self.history)

        def saved(chronicle: Chronicle | None) -> bytes:
            game = self.game.copy(chance=Chance(len(self.steps)))
            game.chronicle = chronicle
            play(game)
            return game.saved()

        listener.waits, listener.earlier = False, earlier
        told = saved(listener)
        # Putting a ledger right takes its story, which a silent game does not have.
        if looked_back or told == (silent := saved(None)):
            return
        # A game that differs even from itself has another fault, which a replay finds.
        if all(saved(None) == silent for _ in range(20)):
            raise Fault(f"{name} saves something else when it is told than when it is silent.")

    def check_secrets(self, step: MadeMove, offer: Offer | None) -> None:
        """With other values in the secrets that a viewer lacks, they must receive the same."""
        if not self.game.has_secrets:
            return
        for _, holder, name, _ in secrets_in(self.game.state):
            met, value = self.secrets_met[type(holder), name], getattr(holder, name)
            if value not in met:
                met.append(copy.deepcopy(value))
        for viewer in self.some_of([None, *self.game.players], 2):
            real, altered = self.game.copy(), self.altered_for(viewer, self.probes)
            if _received(real, viewer) != _received(altered, viewer):
                raise Fault(f"What {_called(real, viewer)} is shown depends on a secret.", LEAK)
            # Other moves may be meant to reveal something, but not one that can be taken back.
            for game in (real, altered):
                game.chance, game.chronicle = Chance(0), Chronicle(seed=0)
                game.chronicle.earlier = self.chronicle.earlier
            if self.play(real, step, offer).undoable:
                with suppress(Refusal):
                    self.play(altered, step, offer)
                if _received(real, viewer) != _received(altered, viewer):
                    move, who = real.moves[step.move.removesuffix("_for")], _called(real, viewer)
                    advice = f"{move.name} is marked public, but shows {who} a secret."
                    advice += " If it is meant to, give it `public=False`."
                    raise Fault(f"{loading.line_of(move.run)}: {advice}", LEAK)

    def check_the_search_bot(self) -> None:
        game, chance = self.game, Chance(self.seed + len(self.steps))
        if self.searches and chance.happens(SEARCHES) and (seats := peeking.seats_to_try(game)):
            self.searches -= 1
            if peeking.peeks(game, seat := chance.choose(seats), self.altered_for(seat, chance)):
                who = game.players[seat]
                raise Fault(f"What the search bot chooses for {who} depends on a secret.", LEAK)

    def altered_for(self, viewer: Viewer, chance: Chance) -> AnyGame:
        game = self.game.copy()
        unseen = [s for s in secrets_in(game.state) if not s[3].seen_by(s[1], viewer, game)]
        for _, holder, name, secret in unseen:
            value = getattr(holder, name)
            others = [
                other
                for other in self.secrets_met[type(holder), name]
                if other != value and (not secret.counted or len(other) == len(value))
            ]
            # What is frozen stays as it is.
            with suppress(AttributeError):
                if others:
                    setattr(holder, name, copy.deepcopy(chance.choose(others)))
        return game


def _why(game: AnyGame) -> str:
    """Where a question in the state shows what was forgotten."""
    for name, it in structs.asdict(game.state).items():
        if isinstance(it, Asked) and it.all_in:
            return f" All have answered state.{name}, and nothing closes it. Is that in `settle`?"
        if isinstance(it, Asked) and it.waiting:
            return f" No move answers state.{name}. Is its part among the game's `parts`?"
    return ""


def _called(game: AnyGame, viewer: Viewer) -> str:
    return "a spectator" if viewer is None else game.players[viewer]


def _as_sent(value: Any) -> Any:
    """With each card as its code."""
    if isinstance(value, dict):
        return {name: _as_sent(it) for name, it in value.items()}
    return list(map(_as_sent, value)) if isinstance(value, list) else code_of(value)


def _sight(game: AnyGame, viewer: Viewer) -> referee.Sight:
    return referee.sight(game, viewer, hosting=viewer == HOST)


def _play(
    game: AnyGame, seat: Seat, name: str, prompt: str, args: Mapping[str, object]
) -> referee.Played:
    return referee.play(game, seat, name, prompt, args, hosting=seat == HOST)


def _plainly(offers: list[Offer]) -> list[tuple[str, str, object]]:
    return [(offer.move, offer.prompt, offer.form.schema()) for offer in offers]


def _received(game: AnyGame, viewer: Viewer) -> object:
    sight = _sight(game, viewer)
    events: list[Event] = game.chronicle.events if game.chronicle else []
    return (
        sight.state,
        sight.scene,
        sight.waits,
        _plainly(sight.offers),
        [e for e in events if e.reaches(viewer)],
    )
