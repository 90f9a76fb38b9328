"""Plays a game at random, checking at every step what the engine relies on in any game."""

import copy
import json
from collections import defaultdict
from collections.abc import Mapping
from typing import Any

from tableside.engine import Chance, Event, Offer, Refusal, Seat, house_rules, referee
from tableside.engine.events import Chronicle
from tableside.engine.game import AnyGame
from tableside.engine.seats import Viewer
from tableside.engine.secrets import Leak, as_json, secrets_in
from tableside.lab.playout import name_of

HOST = 0
LONGEST_GAME = 5000
CAMPAIGN_STRETCH = 80


class Fault(Exception):
    """A game breaks one of the engine's promises."""


def play_through(
    kind: type[AnyGame],
    players: int,
    seed: int,
    options: Mapping[str, object] | None = None,
    stretch: int = CAMPAIGN_STRETCH,
) -> list[str]:
    """The transcript of one seeded game, or of a campaign's first `stretch` moves.

    Raises a Fault, with the last moves before it.
    """
    trial = _Trial(kind, players, seed, options or {})
    try:
        trial.run(stretch if kind.campaign else LONGEST_GAME)
    except (Fault, Leak) as fault:
        raise Fault("\n".join([str(fault), "After:", *trial.transcript[-20:]])) from fault
    return trial.transcript


class _Trial:
    def __init__(
        self, kind: type[AnyGame], players: int, seed: int, options: Mapping[str, object]
    ) -> None:
        rules = house_rules.changed(kind.rules_type(), options)
        self.players = players
        self.game = kind({seat: name_of(seat) for seat in range(players)}, rules)
        self.chronicle = self.game.chronicle = Chronicle(seed=seed)
        self.game.chance = Chance(seed)
        # Apart from the game's dice, so that a new check does not change every transcript.
        self.choices, self.probes = Chance(seed + 1_000_003), Chance(seed + 2_000_003)
        self.transcript: list[str] = []
        self.history: list[Event] = []
        self.chronicle.earlier = lambda: reversed(self.history)
        self.secrets_met: dict[tuple[type, str], list[Any]] = defaultdict(list)

    def run(self, steps: int) -> None:
        for _ in range(2 * len(self.game.players)):
            self.step()
        # Someone may have become the game master.
        while len(self.game.playing) < self.players:
            self.game.players = {seat: name_of(seat) for seat in range(len(self.game.players) + 1)}
        self.game.start()
        self.write_down()
        for _ in range(steps):
            self.step()
            if self.game.status == "over":
                self.step()
                return
        if not self.game.campaign:
            raise Fault(f"The game has not ended after {steps:,} moves.")

    def step(self) -> None:
        game = self.game
        offers = {seat: _sight(game, seat).offers for seat in game.players}
        self.check_json()
        # One seat a step: over a game, that covers as much for a fraction of the time.
        seat = self.probes.choose(list(game.players))
        self.check_offers(seat, offers[seat])
        self.check_refusals(seat, offers[seat])

        everything = [(seat, offer) for seat in offers for offer in offers[seat]]
        plays = [(seat, offer) for seat, offer in everything if offer.kind == "game"]
        # A campaign's master can always put things right, even with everyone away.
        if game.status == "playing" and not (everything if game.campaign else plays):
            raise Fault("The game is not over, but nobody can move.")
        # Tools are used now and then: one of them may well end the game.
        with_tools = (
            game.status == "lobby"
            or self.choices.roll(6 if game.campaign else 20).shows(1)
            or not plays
        )
        # Those who are awaited move more often than not, or a busy table would get nowhere.
        pressing = [(seat, offer) for seat, offer in plays if seat in game.awaited]
        among = (
            everything
            if with_tools
            else self.choices.choose([plays, pressing or plays, pressing or plays])
        )
        if among:
            seat, offer = self.choices.choose(among)
            if (args := self.arguments(seat, offer)) is None:
                return
            self.transcript.append(f"{game.players[seat]}: {offer.move} {json.dumps(args)}")
            try:
                self.check_secrets(seat, offer, args)
                _play(game, seat, offer.move, offer.prompt, args)
            except Refusal as refusal:
                raise Fault(f"{offer.move} was offered, and then refused: {refusal}") from refusal
            self.write_down()

    def arguments(self, seat: Seat, offer: Offer) -> dict[str, Any] | None:
        """None where the move checks its arguments together, and no combination would pass."""
        move = self.game.moves.get(offer.move)
        if move and move.candidates:
            candidates = move.candidates(self.game.seen_by(seat), seat)
            return self.choices.choose(candidates) if candidates else None
        args: dict[str, Any] = as_json(offer.form.sample(self.choices))
        return args

    def write_down(self) -> None:
        for event in self.chronicle.events:
            self.transcript.append(f"    {event.by + ': ' if event.by else ''}{event.text}")
            self.transcript += [f"        to {cue.voice}: {cue.text}" for cue in event.cues]
        self.history += self.chronicle.events
        self.chronicle.events.clear()

    def check_json(self) -> None:
        try:
            restored = self.game.copy()
        except Exception as error:
            raise Fault(f"The state cannot be saved and loaded: {error}") from error
        if restored.state != self.game.state:
            raise Fault("The state is not the same after it has been saved and loaded.")

    def check_offers(self, seat: Seat, offers: list[Offer]) -> None:
        """Offers are made from what the seat sees. They must be the moves that are truly legal."""
        legal = self.game.offers(seat, hosting=seat == HOST)
        if _plainly(legal) != _plainly([offer for offer in offers if offer.for_seat is None]):
            raise Fault(f"What seat {seat} is offered is not what its guards allow.")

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

    def check_secrets(self, seat: Seat, offer: Offer, args: dict[str, Any]) -> None:
        """With other values in the secrets that a viewer lacks, they must receive the same."""
        if not self.game.has_secrets:
            return
        for _, holder, name, _ in secrets_in(self.game.state):
            met, value = self.secrets_met[type(holder), name], getattr(holder, name)
            if value not in met:
                met.append(copy.deepcopy(value))
        for viewer in [self.probes.choose([None, *self.game.players]) for _ in range(2)]:
            real, altered = self.game.copy(), self.altered_for(viewer)
            if _received(real, viewer) != _received(altered, viewer):
                raise Fault(f"What viewer {viewer} is shown depends on a secret.")
            # Other moves may be meant to reveal something, but not one that can be taken back.
            for game in (real, altered):
                game.chance, game.chronicle = Chance(0), Chronicle(seed=0)
                game.chronicle.earlier = self.chronicle.earlier
            if _play(real, seat, offer.move, offer.prompt, args).undoable:
                _play(altered, seat, offer.move, offer.prompt, args)
                if _received(real, viewer) != _received(altered, viewer):
                    raise Fault(
                        f"{offer.move} is marked public, but shows viewer {viewer} a secret."
                    )

    def altered_for(self, viewer: Viewer) -> AnyGame:
        game = self.game.copy()
        unseen = [s for s in secrets_in(game.state) if not s[3].seen_by(s[1], viewer, game)]
        for _, holder, name, secret in unseen:
            value = getattr(holder, name)
            others = [
                other
                for other in self.secrets_met[type(holder), name]
                if other != value and (not secret.counted or len(other) == len(value))
            ]
            if others:
                setattr(holder, name, copy.deepcopy(self.probes.choose(others)))
        return game


def _sight(game: AnyGame, viewer: Viewer) -> referee.Sight:
    return referee.sight(game, viewer, hosting=viewer == HOST)


def _play(
    game: AnyGame, seat: Seat, name: str, prompt: str, args: Mapping[str, object]
) -> referee.Played:
    return referee.play(game, seat, name, prompt, args, hosting=seat == HOST)


def _plainly(offers: list[Offer]) -> list[object]:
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
