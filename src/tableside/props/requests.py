"""A part for a campaign: what players ask of the GM. Nothing follows until the GM approves."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import cache
from operator import attrgetter
from typing import Annotated, Any, ClassVar, Generic, TypeVar, cast

from msgspec import Struct, structs

from tableside.engine import (
    Asked,
    Cue,
    Dossier,
    Field,
    Moment,
    OneOf,
    Panel,
    Seat,
    Secret,
    Tap,
    Text,
    Tile,
    asking,
    counted,
    move,
)
from tableside.engine.moves import Guard
from tableside.engine.prices import Price
from tableside.engine.secrets import classes_in, fields_of
from tableside.props.campaign import (
    GM,
    CampaignState,
    because,
    filled,
    gm_move,
    has_a_character,
    sentence,
)
from tableside.props.campaign.campaign import AnyCampaign
from tableside.props.campaign.state import C

__all__ = [
    "TELLING",
    "Request",
    "StateWithRequests",
    "ask",
    "dossier",
    "gm_is_asked",
    "granting",
    "hand_back",
    "kept",
    "may_ask",
    "panel",
    "tell",
]

TELLING = Text("Tell it here, or aloud", 1000, paragraphs=True)
THEY_SAY, SET_ASIDE = "They say", "Set aside"


class Request(Struct, kw_only=True, tag=True):
    """Each kind is a subclass, with whatever else the GM needs to know."""

    wish: ClassVar[str]
    """As in "Ann asks for a clue"."""
    price: ClassVar[Price | None] = None
    grant: ClassVar[Callable[[Any, Any, str], None]]
    number: int = 0
    seat: Seat
    telling: str = ""

    def made(self, game: Any) -> None:
        """It has joined the queue."""

    def dropped(self, game: Any) -> None:
        """It has come to nothing, and its character is still in the story."""


Q = TypeVar("Q", bound=Request)
Kind = TypeVar("Kind", bound=Request)
Grant = Callable[[Any, Kind, str], None]


class HandedBack(Struct, Generic[Q]):
    """A player's latest request of each kind, if it came to nothing, for them to rework."""

    seat: Seat
    requests: Annotated[list[Q], Secret(lambda it, viewer, game: viewer in (it.seat, GM))] = []


class StateWithRequests(CampaignState[C], Generic[C, Q], kw_only=True):
    requests: list[Q] = []
    requests_made: int = 0
    handed_back: dict[Seat, HandedBack[Q]] = {}
    """Emptied and never removed, since a move that removes a secret cannot be taken back."""

    def asked(self, seat: Seat, kind: type[Kind]) -> list[Kind]:
        """This seat's requests of that kind, of those that wait."""
        return [it for it in self.requests if it.seat == seat and isinstance(it, kind)]

    def to_rework(self, seat: Seat, kind: type[Kind]) -> Kind | None:
        kept = self.handed_back.get(seat)
        return next((it for it in kept.requests if isinstance(it, kind)), None) if kept else None

    def _promised(self, game: Any, seat: Seat, account: str) -> int:
        if not self.requests:
            return 0
        prices = (it.price for it in self.requests if it.seat == seat and it.price)
        return sum(it.amount(game) for it in prices if it.currency.name == account)


def __fit__(game: Any) -> None:
    if not issubclass(game.state_type, StateWithRequests):
        raise TypeError("For the part requests, base the state on `StateWithRequests[Hero, Kind]`.")


def settle(game: AnyCampaign) -> None:
    """A request lapses when its player has gone, or what it was to be paid with has."""
    for request in game.state.requests[::-1]:
        seat, price = request.seat, request.price
        is_here = seat in game.characters and seat not in game.state.absent
        if not is_here or (price and price.currency.held(game, seat) < 0):
            hand_back(game, request)


def leave(game: AnyCampaign, seat: Seat) -> None:
    """Whoever has the seat next is not handed its requests."""
    state = game.state
    state.requests = [request for request in state.requests if request.seat != seat]
    if theirs := state.handed_back.get(seat):
        theirs.requests.clear()


def may_ask(kind: type[Request], price: Price | None = None) -> Guard:
    """A guard for the move that asks for one. A player has one of a kind waiting, at most.

    The price is set aside meanwhile, and is paid only on approval.
    """
    kind.price = price

    def test(game: AnyCampaign, seat: Seat) -> bool:
        return (price is None or price(game, seat)) and not game.state.asked(seat, kind)

    def reason(game: AnyCampaign, seat: Seat) -> str:
        if price and not game.state.asked(seat, kind):
            return price.reason(game, seat)
        return f"You have already asked for {game.state.asked(seat, kind)[0].wish}."

    vars(test).update(reason=reason, to_pay=price)
    return test


def granting(kind: type[Kind]) -> Callable[[Grant[Kind]], Grant[Kind]]:
    """Mark what approval brings: a function of the game, the request, and the GM's words."""

    def mark(grant: Grant[Kind]) -> Grant[Kind]:
        kind.grant = grant
        return grant

    return mark


@cache
def _vet(game: type[AnyCampaign], kind: type[Request]) -> None:
    if "approve" not in game.moves:
        raise TypeError("Nobody could answer a request. Add `requests` to the game's `parts`.")
    if kind not in classes_in(fields_of(cast(type, game.state_type))["requests"]):
        raise TypeError(f"Add {kind.__name__} to the kinds in `StateWithRequests[Hero, A | B]`.")
    if not hasattr(kind, "wish"):
        raise TypeError(f'Say what {kind.__name__} asks for, as in `wish = "a boon"`.')
    if not hasattr(kind, "grant"):
        raise TypeError(f"Say what approval brings, under @requests.granting({kind.__name__}).")


def ask(game: AnyCampaign, request: Request) -> None:
    state, kind = game.state, type(request)
    _vet(cast(Any, type(game)), cast(Any, kind))
    if earlier := state.to_rework(request.seat, kind):
        state.handed_back[request.seat].requests.remove(earlier)
    request.number = state.requests_made = state.requests_made + 1
    state.requests.append(request)
    request.made(game)
    game.say(f"{game.characters[request.seat].name} asks for {request.wish}.", minor=True)


def tell(
    game: AnyCampaign,
    request: Request,
    text: str,
    words: str,
    mark: str = "",
    show: Moment | None = None,
) -> None:
    """Say what was granted, with the GM's `words` and the player's telling."""
    cue = Cue(request.seat, game.characters[request.seat].name, "How did it happen?")
    adds = f" The GM adds: {sentence(words)}" if words else ""
    game.say(text + adds, mark=mark, cues=[cue] if request.telling else [], show=show)
    if request.telling and game.chronicle:
        game.chronicle.add_telling(game.chronicle.last_id, cue, request.telling)


def hand_back(game: AnyCampaign, request: Request, how: str = "lapses", words: str = "") -> None:
    state, seat = game.state, request.seat
    state.requests.remove(request)
    kept = state.handed_back.setdefault(seat, HandedBack(seat))
    kept.requests = [*(it for it in kept.requests if type(it) is not type(request)), request]
    if character := game.characters.get(seat):
        request.dropped(game)
        game.say(f"{character.name}’s request for {request.wish} {how}{because(words)}", minor=True)


def kept(
    field: Text | OneOf | Callable[[Any, Seat], Text | OneOf],
    kind: type[Kind],
    words: str | Callable[[Kind], object],
) -> Callable[[AnyCampaign, Seat], Field]:
    """The field, filled in from a request that was handed back: by an attribute, or a function."""
    read: Callable[[Kind], Any] = attrgetter(words) if isinstance(words, str) else words

    def filled_in(game: AnyCampaign, seat: Seat) -> Field:
        request = game.state.to_rework(seat, kind)
        blank = field(game, seat) if callable(field) else field
        return replace(blank, current=read(request)) if request else blank

    return filled_in


@asking(
    lambda game: f"to answer {counted(len(game.state.requests), 'request')}",
    "There is nothing to choose from just now.",
    stand_in="",
    move="approve",
)
def gm_is_asked(game: AnyCampaign) -> Asked[None] | None:
    return Asked([GM]) if game.state.requests else None


def _a_request(game: AnyCampaign, seat: Seat) -> OneOf:
    own = [it for it in game.state.requests if seat in (GM, it.seat)]
    words = {it.number: f"{game.characters[it.seat].name}: {it.wish}" for it in own}
    gone = "That request has already been answered or withdrawn."
    return OneOf("Which request?", words, otherwise=gone)


def _numbered(game: AnyCampaign, number: int) -> Request:
    found: Request = next(it for it in game.state.requests if it.number == number)
    return found


Which = Annotated[int, _a_request]
Words = Annotated[str, Text("What you say, for all to read", 500)]
QUEUE = "queue"
"""An answer names its request, so it holds whatever else has been asked since."""


@gm_move("Approve", gm_is_asked, decision=QUEUE)
def approve(game: AnyCampaign, seat: Seat, request: Which, words: Words = "") -> None:
    game.state.requests.remove(asked := _numbered(game, request))
    if asked.price:
        asked.price.pay(game, asked.seat, structs.asdict(asked))
    type(asked).grant(game, asked, words)


@gm_move("Refuse", gm_is_asked, decision=QUEUE)
def refuse(game: AnyCampaign, seat: Seat, request: Which, words: Words = "") -> None:
    hand_back(game, _numbered(game, request), "is refused", words)


@move("Never mind", has_a_character, decision=QUEUE, public=True, people_only=True)
def never_mind(game: AnyCampaign, seat: Seat, request: Which) -> None:
    hand_back(game, _numbered(game, request), "is withdrawn")


def dossier(
    game: AnyCampaign,
    request: Request,
    viewer: Seat | None,
    facts: Mapping[str, str] | None = None,
    reply: str = "",
) -> Dossier:
    """`reply` is the words on the button by which the GM approves and writes something."""
    which, price = {"request": request.number}, request.price
    cost = price.in_words(game) if price and price.currency.label != "" else ""
    return Dossier(
        f"{game.characters[request.seat].name} asks for {request.wish}",
        facts=filled({THEY_SAY: request.telling, **(facts or {}), SET_ASIDE: cost}),
        taps=[
            Tap("Approve", "approve", which),
            Tap("Refuse", "refuse", which),
            Tap(reply or "Approve, with a word", "approve", which, ("words",)),
            Tap("Never mind", "never_mind", which),
        ],
        mark="urgent" if viewer == GM else "brief",
        key=f"request-{request.number}",
    )


def panel(game: AnyCampaign, tab: str, dossier_of: Callable[[Any], Dossier]) -> Panel:
    """The GM's queue. Touching a request gives all of its dossier."""
    found = Panel(tab, "Asking you", note="Nothing yet. Requests arrive here.", queue=True)
    for request in game.state.requests:
        whole = dossier_of(request)
        approve, refuse, *others = whole.taps
        # A long telling must not push the rest out of sight.
        facts = sorted(whole.facts, key=lambda it: it[0] == THEY_SAY)
        line = "\n".join(f"{name}: {fact}" for name, fact in facts if name != SET_ASIDE)
        taps = [structs.replace(approve, mark="primary"), refuse, *others]
        more = structs.replace(whole, taps=[], mark="")
        tile = Tile(whole.title, line=line, taps=taps, more=more, look="card", seat=request.seat)
        tile.mark, tile.key = "urgent", whole.key
        found.tiles.append(tile)
    return found
