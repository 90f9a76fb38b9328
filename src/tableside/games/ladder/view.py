"""The Ladder's forms, and the words on its buttons."""

from dataclasses import replace

from tableside.engine import Face, Group, OneOf, Seat, Text
from tableside.games.ladder.state import Rung, World
from tableside.games.ladder.words import name_for


def birth_label(game: World, seat: Seat) -> str:
    if game.state.year == 0:
        return "Change your character" if game.is_alive(seat) else "Make your character"
    return "Make a new character" if seat in game.state.unborn else "Take over a stranger"


def roll_label(game: World, seat: Seat) -> str:
    skipping = "Told it aloud. " if game.open_cue(seat) and not game.rules.real_dice else ""
    return f"{skipping}Roll year {game.state.year + 1}"


def sides_of(game: World, seat: Seat) -> int:
    return game.rules.sides[game.rung_of(seat) or Rung.POOR]


def throw_label(game: World, seat: Seat) -> str:
    return f"{'Told it aloud. ' if game.open_cue(seat) else ''}Throw your d{sides_of(game, seat)}"


def own_die_label(game: World, seat: Seat) -> str:
    return f"Your die for year {game.state.year + 1}"


def own_die(game: World, seat: Seat) -> Face:
    sides = sides_of(game, seat)
    return Face(f"What does your d{sides} show? The last die in rolls the year.", sides)


def a_name(game: World, seat: Seat) -> Text:
    return Text("Character’s name", 40, example=name_for(game, seat))


def a_new_name(game: World, seat: Seat) -> Text:
    return replace(a_name(game, seat), label="New name")


def a_rung(game: World, seat: Seat) -> OneOf:
    def wording(rung: Rung) -> str:
        life = game.state.ladder[rung]
        place = f"{rung.label} · d{game.rules.sides[rung]}"
        if game.state.year == 0:
            return place
        who = life.name or ("the newcomer" if life.stood_on is None else "")
        return f"{place} · {who}" if who else place

    label = "Whose life do you take up?" if game.state.year else "Which rung are they born on?"
    rungs, otherwise = game.open_rungs(seat), "That rung is not free. Pick another."
    return OneOf(label, rungs, wording, current=game.rung_of(seat), otherwise=otherwise)


def dice_to_type(game: World, seat: Seat) -> Group | None:
    """By a house rule, whoever rolls the year types the dice of all who have not typed theirs."""
    if not game.rules.real_dice:
        return None
    faces = {
        rung.value: Face(life.name or rung.label, game.rules.sides[rung])
        for rung, life in game.state.ladder.items()
        if life.player not in game.state.own_dice and rung not in game.state.thrown
    }
    return Group("Type the dice. The table rolls any left blank.", faces) if faces else None
