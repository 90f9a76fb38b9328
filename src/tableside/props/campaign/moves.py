"""What a campaign's moves are made of: who may make them, when, and whom they can name."""

from collections.abc import Callable
from contextlib import nullcontext
from functools import wraps
from typing import TYPE_CHECKING, Annotated, Any, Final, Unpack

from tableside.engine import Currency, OneOf, Seat, Text, guard, move_with
from tableside.engine.moves import Guard, How, Method
from tableside.props.campaign.state import GM

if TYPE_CHECKING:
    from tableside.props.campaign.campaign import AnyCampaign

FROM_THE_START: Final = ("lobby", "playing")
EVERYONE = "all"


@guard("Only the GM can do that.")
def is_gm(game: object, seat: Seat) -> bool:
    return seat == GM


@guard("That has to wait until the GM starts the evening.")
def is_evening(game: "AnyCampaign", seat: Seat) -> bool:
    return bool(game.state.underway)


@guard("That has to wait until the GM starts the evening.")
def has_an_evening_to_end(game: "AnyCampaign", seat: Seat) -> bool:
    return bool(game.state.underway or game.state.undecided)


@guard("That is done between evenings.")
def is_between_evenings(game: "AnyCampaign", seat: Seat) -> bool:
    return not game.state.underway


@guard("Make a character first.")
def has_a_character(game: "AnyCampaign", seat: Seat) -> bool:
    return seat in game.characters


@guard("You already have a part in this campaign.")
def needs_a_character(game: "AnyCampaign", seat: Seat) -> bool:
    return seat != GM and seat not in game.characters


@guard("Make a character first.")
def has_a_sheet_to_edit(game: "AnyCampaign", seat: Seat) -> bool:
    return seat == GM or seat in game.characters


@guard("Only a character who is here this evening can do that.")
def is_in_play(game: "AnyCampaign", seat: Seat) -> bool:
    state = game.state
    return state.underway and seat in state.characters and seat not in state.absent


gm_move = move_with(is_gm, public=True, people_only=True)
"""The GM's, made in everyone's sight unless it says `public=False`."""
player_move = move_with(is_in_play, public=True)
"""That of a character who is here this evening."""
downtime_move = move_with(has_a_character, is_between_evenings, public=True)
"""That of any character, between evenings."""
joining_move = move_with(needs_a_character, when=FROM_THE_START, public=True)
"""For `make_character`, which a player without one can do from the lobby on."""
sheet_move = move_with(has_a_sheet_to_edit, when=FROM_THE_START, kind="table", public=True)
"""Changes a sheet, from the lobby on: a player's own, or any if the GM makes it."""


def closing_move(label: str, *guards: Guard, **how: Unpack[How]) -> Callable[[Method], Method]:
    """The GM ends the evening, or one whose ending was reversed. Its recap follows the move."""
    how.setdefault("group", label)
    how.setdefault("likely", False)

    def mark(run: Any) -> Any:
        @wraps(run)
        def closing(game: "AnyCampaign", seat: Seat, **args: Any) -> None:
            game.state.underway = True  # Its lines are the evening's, even when it is ended again.
            game.call_the_roll()
            # They go with the recap, whatever else is said, so reversing them reopens the evening.
            with game.chronicle.holding_lines() if game.chronicle else nullcontext():
                run(game, seat, **args)
            game.close_evening()

        return gm_move(label, has_an_evening_to_end, *guards, **how)(closing)

    return mark


def currency(account: str, **how: Any) -> Currency:
    """A character pays from this account, by a line that has the price's purpose."""

    def held(game: "AnyCampaign", seat: Seat) -> int:
        state = game.state
        return int(state.characters[seat][account] - state._promised(game, seat, account))

    def pay(game: "AnyCampaign", seat: Seat, amount: int, purpose: str = "Spent") -> None:
        game.post(game.characters[seat], account, -amount, purpose)

    how.setdefault("pay", pay)
    return Currency(account, held=held, **how)


def _anyone(game: "AnyCampaign", seat: Seat) -> OneOf:
    return game.choice_of(list(game.characters))


def _someone_present(game: "AnyCampaign", seat: Seat) -> OneOf:
    return game.choice_of([character.seat for character in game.present])


def _one_or_all(game: "AnyCampaign", seat: Seat) -> OneOf:
    seats = [character.seat for character in game.present]
    choices = [*seats, EVERYONE] if len(seats) > 1 else seats
    return OneOf(
        "To whom?", choices, lambda who: "Everyone" if who == EVERYONE else game.called(who)
    )


def _whose_sheet(game: "AnyCampaign", seat: Seat) -> OneOf | None:
    return _anyone(game, seat) if seat == GM else None


Anyone = Annotated[Seat, _anyone]
Present = Annotated[Seat, _someone_present]
OneOrAll = Annotated[Seat | str, _one_or_all]
"""Someone present, or all of them. `game.chosen` gives the characters."""
WhoseSheet = Annotated[Seat | None, _whose_sheet]
"""Only the GM is asked. `game.sheet_of` gives the character."""
Name = Annotated[str, lambda game, seat: game.name_field]
Reason = Annotated[str, Text("Why (optional)", 200)]
