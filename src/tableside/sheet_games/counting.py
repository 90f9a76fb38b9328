"""Counters, the endings that they bring on, and the list that players keep."""

from typing import TYPE_CHECKING, Annotated

from tableside.engine import OneOf, Seat, Text, guard, move_with
from tableside.props import dice
from tableside.sheet_games.playbook import LARGEST_COUNT, Effect, signed
from tableside.sheet_games.reading import LONGEST_ITEM, MOST_ITEMS

if TYPE_CHECKING:
    from tableside.sheet_games.game import SheetGame

# These answer no card, so it is never too late for one.
aside = move_with(kind="table", decision="aside", likely=False, public=True)


def _add(game: "SheetGame", counter: str, amount: int) -> int:
    """Gives how much it changed by."""
    counters = game.state.counters
    was = counters[counter]
    counters[counter] = max(-LARGEST_COUNT, min(LARGEST_COUNT, was + amount))
    return counters[counter] - was


def take_effect(game: "SheetGame", effect: Effect) -> None:
    """All of it happens before any ending is tried."""
    assert game.state.card
    for counter, amount in effect:
        rolled = amount if isinstance(amount, int) else dice.roll(amount, game.chance).total
        game.state.card.changes.append((counter, _add(game, counter, rolled)))
    if effect:
        game.state.ending = game.playbook.ending_for(game.state.counters)


@guard("No counter can be changed by hand now.")
def can_nudge(game: "SheetGame", seat: Seat) -> bool:
    return bool(game.playbook.nudged) and not game.state.ending


def a_counter(game: "SheetGame", seat: Seat) -> OneOf:
    return OneOf("Which?", game.playbook.nudged)


@aside("Change a counter", can_nudge)
def nudge(
    game: "SheetGame",
    seat: Seat,
    counter: Annotated[str, a_counter],
    by: Annotated[int, OneOf("By", [1, -1], signed)],
) -> None:
    _add(game, counter, by)
    now = game.state.counters[counter]
    game.say(f"{game.players[seat]}: {counter} {signed(by)}, to {now}.", minor=True)
    game.state.ending = game.playbook.ending_for(game.state.counters)
    if game.state.ending:
        game.close_cues()
        if game.state.card:
            game.state.card.is_choosing = False


@guard("There is no list with room on it.")
def list_has_room(game: "SheetGame", seat: Seat) -> bool:
    return game.playbook.items is not None and len(game.state.items) < MOST_ITEMS


@aside("Add to the list", list_has_room)
def add_item(
    game: "SheetGame", seat: Seat, item: Annotated[str, Text("What?", LONGEST_ITEM)]
) -> None:
    if item not in game.state.items:
        game.state.items.append(item)
    game.say(f"{game.players[seat]} adds “{item}” to {_the_list(game)}.", minor=True)


def an_item(game: "SheetGame", seat: Seat) -> OneOf:
    return OneOf("Which?", game.state.items[:])


@aside("Cross one off")
def remove_item(game: "SheetGame", seat: Seat, item: Annotated[str, an_item]) -> None:
    game.state.items.remove(item)
    game.say(f"{game.players[seat]} crosses “{item}” off {_the_list(game)}.", minor=True)


def _the_list(game: "SheetGame") -> str:
    return game.playbook.list_title.replace("The list", "the list")
