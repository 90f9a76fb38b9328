"""A year: six dice, by one tap, by a tap each, or real ones typed in, and what comes of them."""

from collections.abc import Mapping
from itertools import pairwise
from typing import Annotated

from tableside.engine import Asked, Die, Seat, asking, guard, move, move_with
from tableside.games.ladder import ending, view, words
from tableside.games.ladder.state import Life, Rung, World

UPWARD = list(pairwise(reversed(Rung)))


@guard("The world has ended.")
def world_stands(game: World, seat: Seat) -> bool:
    return game.state.ending is None


@guard("Someone is still making a character.")
def all_are_born(game: World, seat: Seat) -> bool:
    return not game.state.unborn


@guard("The others must have their say first.")
def others_have_told(game: World, seat: Seat) -> bool:
    # L6. Rolling skips one's own telling, so that nobody needs two taps in a year.
    return set(game.untold) <= {seat}


@asking("to roll a real die", "The table is not waiting for your die.", stand_in="")
def owes_a_die(game: World) -> Asked[int] | None:
    typed = game.state.own_dice
    return Asked([s for s in typed if not typed[s] and game.is_alive(s)]) if typed else None


def yet_to_throw(game: World) -> list[Seat]:
    """From the top down. By a house rule, each player taps their own die."""
    if game.rules.throws != "each" or game.rules.real_dice:
        return []
    state = game.state
    players = (life.player for rung, life in state.ladder.items() if rung not in state.thrown)
    return [seat for seat in players if seat is not None and seat not in state.own_dice]


@guard("Each player throws their own die.")
def nobody_throws(game: World, seat: Seat) -> bool:
    return not yet_to_throw(game)


@guard("You have no die to throw.")
def holds_a_die(game: World, seat: Seat) -> bool:
    return seat in yet_to_throw(game)


@guard("The top die lands last.")
def may_land(game: World, seat: Seat) -> bool:
    others_are_in = yet_to_throw(game) == [seat] and not owes_a_die.wait(game)
    return others_are_in or game.rung_of(seat) != Rung.ULTRAWEALTHY


rolling = move_with(world_stands, all_are_born, others_have_told)
own_dice_are_in = owes_a_die.over("Someone has yet to type their real die.")


@rolling(view.roll_label, own_dice_are_in, nobody_throws)
def roll(
    game: World, seat: Seat, dice: Annotated[Mapping[str, int] | None, view.dice_to_type] = None
) -> None:
    live_a_year(game, dice or {})


@rolling(view.throw_label, holds_a_die, may_land, stand_in="Throw {name}’s die")
def throw_die(game: World, seat: Seat) -> None:
    game.close_cues(seat)
    if yet_to_throw(game) == [seat] and not owes_a_die.wait(game):
        live_a_year(game, {})
    elif rung := game.rung_of(seat):
        face = game.state.thrown[rung] = game.chance.roll(game.rules.sides[rung]).face
        game.say(f"{game.life_of(seat).name} throws {face}.", minor=True)


@move(view.own_die_label, world_stands, owes_a_die)
def type_die(game: World, seat: Seat, face: Annotated[int, view.own_die]) -> None:
    game.state.own_dice[seat] = face
    game.close_cues(seat)
    # If the year waited for nothing else, this was the one tap that it needs.
    if not (game.awaited or view.dice_to_type(game, seat)):
        live_a_year(game, {})


def live_a_year(game: World, typed: Mapping[str, int]) -> None:
    """L5: all six dice are rolled, the NPCs' too. A high roll never lifts anyone."""
    state, ladder = game.state, game.state.ladder
    faces, thrown = {game.rung_of(s): face for s, face in state.own_dice.items()}, state.thrown
    dice = {
        rung: Die(sides, thrown[rung])
        if rung in thrown
        else game.chance.roll(sides, faces.get(rung) or typed.get(rung))
        for rung, sides in game.rules.sides.items()
    }
    state.own_dice = dict.fromkeys(state.own_dice)
    before = next_year(game)

    # L11: when the top die shows its best, the world collapses, and nothing else happens.
    if dice[Rung.ULTRAWEALTHY].shows(game.rules.sides[Rung.ULTRAWEALTHY]):
        state.ending = "collapse"
        game.narrate(ending.collapse, words.Year(before, dice, thrown))
        return

    # L8: on a 1 the Poor character dies, and a newcomer is born.
    if dice[Rung.POOR].shows(1):
        if (player := ladder[Rung.POOR].player) is not None:
            state.unborn.append(player)
        ladder[Rung.POOR] = Life(len(Rung) + state.starvations)
        state.starvations += 1
        game.count("L8")

    # L9: anyone else who rolled 1 changes places with the one below, from the bottom up.
    swaps = []
    for lower, upper in UPWARD:
        if dice[upper].shows(1):
            swaps.append((ladder[upper], ladder[lower], upper, lower))
            ladder[upper], ladder[lower] = ladder[lower], ladder[upper]
            game.count("L9")

    game.narrate(words.year, words.Year(before, dice, thrown), swaps)


def next_year(game: World) -> dict[Rung, Life]:
    """Gives the ladder as the year finds it."""
    state = game.state
    state.year, state.thrown = state.year + 1, {}
    game.close_cues()
    for rung, life in state.ladder.items():
        life.stood_on = rung
    return dict(state.ladder)
