"""The GM can call for a roll. The number to beat is the GM's, and so is the verdict (M2)."""

from typing import Annotated, Any

from tableside.engine import Asked, Number, OneOf, Seat, asking, listed, move
from tableside.games.minion import rolls
from tableside.games.minion.state import Call, Crew
from tableside.props.campaign import OneOrAll, gm_move, is_evening, is_in_play


def a_stat(game: Crew, seat: Seat) -> OneOf:
    return OneOf("Which stat?", list({stat: 0 for it in game.present for stat in it.stats}))


@gm_move("Call a roll", is_evening, group="Rolls")
def call_roll(
    game: Crew,
    seat: Seat,
    *,
    who: OneOrAll,
    against: Annotated[int | None, Number("Against (optional)", 0, 999)] = None,
    purpose: rolls.Purpose = "",
    kind: rolls.RollKind = "action",
    stat: Annotated[str, a_stat] = "",
) -> None:
    """It asks for a roll like any other (M2)."""
    minions, call = game.chosen(who), Call(stat, kind, purpose, against)
    game.state.calls |= {minion.seat: call for minion in minions}
    game.say(f"The GM calls on {listed(it.name for it in minions)} to roll {call}.", minor=True)


@asking("to roll", "The GM has not called for a roll.", move="answer_call")
def is_called(game: Crew) -> Asked[None] | None:
    return Asked(list(game.state.calls)) if game.state.calls else None


def _any_answer(game: Crew, seat: Seat) -> list[dict[str, Any]]:
    return [{"dice": 3}]


@move(
    "Make the roll",
    is_called,
    check=rolls.faces_fit,
    candidates=_any_answer,
    public=True,
    hint=rolls.HOW_MANY,
)
def answer_call(
    game: Crew,
    seat: Seat,
    *,
    extra: rolls.Extra = "no",
    faces: Annotated[str, rolls.FACES] = "",
    dice: rolls.Pool,
) -> None:
    """The player gives only the size of the pool (M2)."""
    rolls.make_a_roll(game, seat, game.state.calls.pop(seat), dice, extra, faces)


@move("", is_called, stand_in="Go on without {name}’s roll")
def miss_call(game: Crew, seat: Seat) -> None:
    """A roll that is never made neither works nor fails (M2)."""
    del game.state.calls[seat]


def someone_called(game: Crew, seat: Seat) -> OneOf:
    return game.choice_of(list(game.state.calls))


@gm_move("Call the roll off", group="Rolls")
def drop_call(game: Crew, seat: Seat, who: Annotated[Seat, someone_called]) -> None:
    """The GM no longer wants the roll (M2)."""
    miss_call(game, who)


def settle(game: Crew) -> None:
    if calls := game.state.calls:
        game.state.calls = {seat: calls[seat] for seat in calls if is_in_play(game, seat)}
