"""The queue of what players have asked of the GM. Nothing is paid or won until the GM agrees."""

from collections.abc import Callable
from dataclasses import replace
from operator import attrgetter

from tableside.engine import Cue, Seat, Text
from tableside.games.minion.state import AnyRequest, Crew, HandedBack, Kind
from tableside.props.campaign import because, is_in_play, sentence

HOW = Text("Tell it here, or aloud", 1000, paragraphs=True)


def ask(game: Crew, request: AnyRequest) -> None:
    state, minion = game.state, game.characters[request.seat]
    if earlier := state.to_rework(request.seat, type(request)):
        state.handed_back[request.seat].requests.remove(earlier)
    state.requests_made += 1
    request.number, request.turn = state.requests_made, state.this_turn
    state.requests.append(request)
    if request.buys:
        minion.bought[request.buys] = request.turn
    game.say(f"{minion.name} asks for {request.wish}.", minor=True)


def tell(game: Crew, request: AnyRequest, text: str, words: str, mark: str) -> None:
    """Say what was granted, with the GM's `words` and the player's telling."""
    cue = Cue(request.seat, game.characters[request.seat].name, "How did it happen?")
    adds = f" The GM adds: {sentence(words)}" if words else ""
    game.say_as_told(text + adds, cue, request.telling, mark)


def hand_back(game: Crew, request: AnyRequest, how: str, words: str = "") -> None:
    """It costs nothing, not even the turn's one purchase (M9), and its words are kept."""
    state, seat = game.state, request.seat
    state.requests.remove(request)
    state.handed_back.setdefault(seat, HandedBack(seat)).requests.append(request)
    if minion := game.characters.get(seat):
        if request.buys and minion.bought.get(request.buys) == request.turn:
            del minion.bought[request.buys]
        game.say(f"{minion.name}’s request for {request.wish} {how}{because(words)}", minor=True)


def kept(field: Text, kind: type[Kind], words: str) -> Callable[[Crew, Seat], Text]:
    """The field, filled in from this attribute of a request that was handed back."""

    def filled(game: Crew, seat: Seat) -> Text:
        request = game.state.to_rework(seat, kind)
        return replace(field, current=attrgetter(words)(request)) if request else field

    return filled


def lapse_the_stale(game: Crew) -> None:
    """A request's player may have gone, or a correction may have taken the point to pay for it."""
    for it in game.state.requests[::-1]:
        if not is_in_play(game, it.seat) or (it.buys and game.state.spare_points(it.seat) < 0):
            hand_back(game, it, "lapses")
