"""The checked way into a game, for people.

Offers and refusals are worked out on the seat's redacted copy, so neither can carry a secret.
"""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from typing import Any

from msgspec import Struct

from tableside.engine.asked import kept_in
from tableside.engine.cards import Card
from tableside.engine.game import AnyGame, Countdown, Game
from tableside.engine.mover import NO_CHOICE, Offer
from tableside.engine.refusal import NotYours, TooLate
from tableside.engine.seats import Seat, Viewer
from tableside.engine.secrets import Leak, Path, as_json, redacted_for_each, secrets_in
from tableside.engine.widgets import Scene, Tap, Wait, taps_in

_FOR = "_for"
_VALUES = {str, int, Card}


class TapTerms(Struct, frozen=True):
    """Of a move that a scene has a tap for."""

    price: int
    why_not: str
    """Empty if it is on offer, or if none of its taps stays."""


class Sight(Struct, frozen=True):
    """Everything that one viewer is given of a game, apart from its events."""

    redacted: Any
    """The state, with `Hidden` in the place of each secret."""
    scene: Scene
    waits: list[Wait]
    offers: list[Offer]
    terms: dict[str, TapTerms] = {}
    too_dear: list[tuple[str, str]] = []
    """The label of each move with no tap that lacks only its price, and the reason."""

    @property
    def state(self) -> Any:
        return as_json(self.redacted)


class Played(Struct, frozen=True):
    seat: Seat
    """Whose move it was, which is not the sender when the host stood in."""
    label: str
    """The words on its button, where everyone may know them."""
    undoable: bool
    """It drew no chance and showed nobody a secret."""
    own_label: str = ""
    """The words on its button, where only its seat may know them."""


def sight(game: AnyGame, viewer: Viewer, *, hosting: bool = False) -> Sight:
    return sights(game, [] if viewer is None else [viewer], viewer if hosting else None)[viewer]


def sights(game: AnyGame, seats: Collection[Seat], host: Viewer) -> dict[Viewer, Sight]:
    """Theirs and a spectator's, on whose copy is worked out what is the same for all."""
    viewers = [None, *seats]
    if type(game).seen_by is not Game.seen_by:
        copies = list(map(game.seen_by, viewers))
    elif game.has_secrets:
        copies = list(map(game.__showing__, redacted_for_each(game.state, viewers, game)))
    else:
        copies = [game.seen_by(None)] * len(viewers)
    public = copies[0]
    # Unless a game has something to do in its lobby, it can hardly be waiting for anyone there.
    idle = game.status == "lobby" and not any("lobby" in move.when for move in game.moves.values())
    waits = [] if idle or game.status == "over" else _of_those_here(public)
    scene, has_prices = public.scene(None), bool(game.__priced__)
    taps = taps_in(scene)
    found: dict[Viewer, Sight] = {None: Sight(public.state, scene, waits, [])}
    for seat, seen in zip(seats, copies[1:], strict=True):
        if seat == host:
            # Being host gives no sight of anyone's secrets.
            offers = seen.offers(seat, hosting=True) + _stand_ins(public, seat)
        else:
            offers = seen.offers(seat)
        # Where viewers are shown the same, one copy is kept.
        if _differs(own := seen.scene(seat), scene):
            scene, taps = own, taps_in(own)
        terms = _terms(seen, seat, taps, offers) if taps else {}
        too_dear = _too_dear(seen, seat, terms) if has_prices else []
        found[seat] = Sight(seen.state, scene, waits, offers, terms, too_dear)
    return found


def _terms(seen: AnyGame, seat: Seat, taps: list[Tap], offers: list[Offer]) -> dict[str, TapTerms]:
    barred = {tap.move for tap in taps if tap.stays} - {offer.move for offer in offers}
    found = {}
    for name in {tap.move for tap in taps} & seen.moves.keys():
        move = seen.moves[name]
        why_not = (move.objection(seen, seat) or NO_CHOICE) if name in barred else ""
        price = move.quoted[0].amount(seen) if len(move.quoted) == 1 else 0
        found[name] = TapTerms(price, why_not)
    return found


def _too_dear(seen: AnyGame, seat: Seat, tapped: Collection[str]) -> list[tuple[str, str]]:
    found = []
    for move in seen.__priced__:
        if move.name not in tapped and seen.status in move.when:
            others = (test for test in move.guards if test not in move.prices)
            if all(test(seen, seat) for test in others) and (why := move.objection(seen, seat)):
                found.append((move.label_for(seen, seat), why))
    return found


def _differs(scene: Scene, other: Scene) -> bool:
    try:
        return scene != other
    except Leak:
        return True


def _of_those_here(game: AnyGame) -> list[Wait]:
    """A game that still waits for someone who has gone must not cost the others their page."""
    is_here, found = game.players.__contains__, []
    for wait in game.waits():
        if seats := list(filter(is_here, wait.seats)):
            found.append(Wait(seats, wait.to, wait.move))
    return found


def _stand_ins(public: AnyGame, host: Seat) -> list[Offer]:
    in_reach = public.__in_reach__()
    if not (moves := [it for it in public.stand_in_moves if it in in_reach]):
        return []
    return [
        replace(
            offer,
            move=move.name + _FOR,
            prompt=f"{away}:{offer.prompt}",
            kind="table",
            form=replace(offer.form, label=move.stand_in.format(name=public.players[away])),
            for_seat=away,
        )
        for away in public.players
        for move in moves
        if away != host and move.is_open(public, away) and (offer := public.offer(move, away))
    ]


def play(
    game: AnyGame,
    seat: Seat,
    name: str,
    prompt: str,
    args: Mapping[str, object],
    *,
    hosting: bool = False,
    offers: Sequence[Offer] = (),
) -> Played:
    """Check a move, then make it in place. A refused move changes nothing.

    `offers` are the seat's at this very position, for a caller who has them.
    """
    viewer: Viewer = seat
    stood_in = game.moves.get(name.removesuffix(_FOR)) if name not in game.moves else None
    if stood_in and stood_in.stand_in:
        if not hosting:
            raise NotYours("Only the host can act for someone else.")
        away, _, prompt = prompt.partition(":")
        others = {str(other): other for other in game.players if other != seat}
        if away not in others:
            raise TooLate("That is not a decision that the table is waiting on.")
        seat, name, viewer = others[away], stood_in.name, None
    elif name in game.moves and not game.moves[name].label:
        raise NotYours("That is only ever done for someone who is away.")

    if viewer is None:
        checked = game.seen_by(None).check(seat, name, prompt, args, hosting=hosting)
        label = game.moves[name].stand_in.format(name=game.players[seat])
    elif taken_up := _taken_up(game, offers, name, prompt, args):
        checked, label = taken_up
    else:
        seen = game.seen_by(seat)
        checked = seen.check(seat, name, prompt, args, hosting=hosting)
        label = game.moves[name].label_for(seen, seat)

    move = game.moves[name]
    public = move.public or not game.has_secrets
    draws, hidden = len(game.chance.draws), _unseen(game) if public else {}
    game.make(seat, name, checked)
    undoable = public and len(game.chance.draws) == draws and _still_hides(game, hidden)
    if public or viewer is None:
        return Played(seat, label, undoable)
    return Played(seat, "A move", undoable, own_label=label)


def _taken_up(
    game: AnyGame, offers: Sequence[Offer], name: str, prompt: str, args: Mapping[str, object]
) -> tuple[dict[str, Any], str] | None:
    """The arguments and label of a move on offer, whose guards need not be asked again."""
    if name not in game.moves or game.moves[name].check or type(game).check is not Game.check:
        return None
    for offer in offers:
        if offer.move == name and offer.prompt == prompt and offer.for_seat is None:
            read = offer.form.read(args)
            # Anything else could be a piece of the state that the offer was made from.
            return (read, offer.label) if _VALUES.issuperset(map(type, read.values())) else None
    return None


def leave(game: AnyGame, seat: Seat) -> bool:
    """Someone is removed. True if the game goes on without their seat, and waits for it no more."""
    if has_gone := game.leave(seat):
        for asked in kept_in(game.state):
            asked.drop(seat)
    return has_gone


def time_up(game: AnyGame, countdown: Countdown | None) -> None:
    """The game's countdown has run out."""
    if countdown and countdown.move:
        for seat in list(countdown.seats):
            game.make(seat, countdown.move, {})
    else:
        game.time_up()
        game.settle()


def _unseen(game: AnyGame) -> dict[Path, set[Viewer]]:
    """Who lacks each secret. Those of one holder are often seen by the same rule."""
    viewers, found, verdicts = (None, *game.players), {}, dict[object, set[Viewer]]()
    for path, holder, _, secret in secrets_in(game.state):
        if (key := (id(holder), sees := secret.seen_by)) not in verdicts:
            verdicts[key] = {it for it in viewers if not sees(holder, it, game)}
        found[path] = verdicts[key]
    return found


def _still_hides(game: AnyGame, hidden: dict[Path, set[Viewer]]) -> bool:
    now = _unseen(game)
    return all(lacking <= now.get(path, set()) for path, lacking in hidden.items())
