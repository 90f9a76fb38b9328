"""Drama points are won by making the table cheer (M7), and by invoking a Limit (M8).

A Limit is a weakness. A chip taken from the evening's stack is one drama point.
"""

from typing import Annotated

from tableside.engine import OneOf, Seat, Text, guard
from tableside.games.minion import moments
from tableside.games.minion.state import POINTS, STACK, Crew
from tableside.games.minion.wishes import ForChip
from tableside.props.campaign import Present, because, gm_move, is_evening, player_move
from tableside.props.requests import TELLING, ask, granting, kept, may_ask, tell

Moment = Annotated[str, Text("The moment (optional)", 200)]


@gm_move("Give a drama point", is_evening, hint="For a moment that makes the table cheer.")
def cheer(game: Crew, seat: Seat, *, moment: Moment = "", who: Present) -> None:
    """The GM gives a point for a moment that makes the table cheer (M7)."""
    minion = game.characters[who]
    game.post(minion, POINTS, 1, moment or "The table cheered", "won")
    text = f"The table cheers, and {minion.name} gets a point{because(moment)}"
    game.say(text, mark="cheer", show=moments.cheer(minion, moment))


@guard("The stack is empty.")
def stack_has_a_chip(game: Crew, seat: Seat) -> bool:
    return game.state[STACK] > 0


@guard("That takes an action roll that has failed, and has not yet earned a chip.")
def has_a_failure(game: Crew, seat: Seat) -> bool:
    """A roll that the GM has not judged yet counts too."""
    it = game.characters[seat].throw
    return bool(it and it.kind == "action" and it.failed is not False and not it.earned_a_chip)


def a_limit(game: Crew, seat: Seat) -> OneOf:
    return OneOf("Which Limit?", game.characters[seat].limits)


Limit = Annotated[str, kept(a_limit, ForChip, "limit")]
Telling = Annotated[str, kept(TELLING, ForChip, "telling")]
limit_move = player_move.also(stack_has_a_chip, may_ask(ForChip), group="Invoke a Limit")


@limit_move(
    "Blame it for a failed roll",
    has_a_failure,
    hint="You take a chip, and the GM makes things worse.",
)
def blame_limit(game: Crew, seat: Seat, *, telling: Telling = "", limit: Limit) -> None:
    """After a failed action roll, tell the Limit's part in it, and take what follows (M8)."""
    ask(game, ForChip(seat=seat, telling=telling, limit=limit, throw=game.state.latest_throw(seat)))


@limit_move(
    "Fail on purpose", hint="Instead of rolling, at something that matters. You take a chip."
)
def fail_on_purpose(game: Crew, seat: Seat, *, telling: Telling = "", limit: Limit) -> None:
    """Or fail before rolling, and tell how the Limit caused it (M8)."""
    ask(game, ForChip(seat=seat, telling=telling, limit=limit, throw=None))


@granting(ForChip)
def grant_a_chip(game: Crew, asked: ForChip, words: str) -> None:
    """If the GM approves, a chip comes from the stack. An empty stack gives none (M8)."""
    minion, chips = game.characters[asked.seat], min(1, game.state[STACK])
    game.post(game.state, STACK, -chips, f"Taken by {minion.name}")
    game.post(minion, POINTS, chips, f"Limit: {asked.limit}", "won")
    if asked.throw is None:
        minion.throw = None
    elif minion.throw and minion.throw.number == asked.throw:
        if chips:
            minion.throw.changed_by(game.state.lines)
        minion.throw.failed, minion.throw.earned_a_chip = True, bool(chips)
    how = "fails on purpose" if asked.throw is None else "fails, and it gets worse"
    gain = "They take a chip." if chips else "The stack is empty, so there is no chip."
    text = f"{minion.name} {how}, thanks to a Limit{because(asked.limit)} {gain}"
    tell(game, asked, text, words, "limit", moments.limit(minion, asked.limit, chips))
