"""The GM approves or refuses each clue (M4), chip (M8), flashback (M9) and scar (M19)."""

from collections.abc import Callable
from typing import Annotated

from tableside.engine import Asked, OneOf, Seat, Text, asking, counted, move
from tableside.games.minion import scars, spending, winning
from tableside.games.minion.requests import hand_back
from tableside.games.minion.state import AnyRequest, Crew, ForChip, ForClue, ForFlashback, ForScar
from tableside.props.campaign import GM, gm_move, has_a_character

GRANTS: dict[type, Callable[..., None]] = {
    ForClue: spending.grant_a_clue,
    ForFlashback: spending.grant_a_flashback,
    ForChip: winning.grant_a_chip,
    ForScar: scars.grant_a_scar,
}


@asking(
    lambda game: f"to answer {counted(len(game.state.requests), 'request')}",
    "There is nothing to choose from just now.",
    stand_in="",
    move="approve",
)
def gm_is_asked(game: Crew) -> Asked[None] | None:
    return Asked([GM]) if game.state.requests else None


def _queue(game: Crew, seat: Seat) -> str:
    """An answer names its request, so it holds whatever else has been asked since."""
    return "queue"


def a_request(game: Crew, seat: Seat) -> OneOf:
    own = [it for it in game.state.requests if seat in (GM, it.seat)]
    words = {it.number: f"{game.characters[it.seat].name}: {it.wish}" for it in own}
    gone = "That request has already been answered or withdrawn."
    return OneOf("Which request?", words, otherwise=gone)


def _numbered(game: Crew, number: int) -> AnyRequest:
    return next(it for it in game.state.requests if it.number == number)


Which = Annotated[int, a_request]
Words = Annotated[str, Text("What you say", 500)]


@gm_move("Approve", gm_is_asked, decision=_queue)
def approve(game: Crew, seat: Seat, request: Which, words: Words = "") -> None:
    """A request is granted, and only then is its point paid or its chip won (M4, M8, M9)."""
    asked = _numbered(game, request)
    game.state.requests.remove(asked)
    GRANTS[type(asked)](game, asked, words)


@gm_move("Refuse", gm_is_asked, decision=_queue)
def refuse(game: Crew, seat: Seat, request: Which, words: Words = "") -> None:
    """A request that is refused costs nothing (M9)."""
    hand_back(game, _numbered(game, request), "is refused", words)


@move("Never mind", has_a_character, decision=_queue, public=True, people_only=True)
def never_mind(game: Crew, seat: Seat, request: Which) -> None:
    """Nor does one that its player withdraws (M9)."""
    hand_back(game, _numbered(game, request), "is withdrawn")
