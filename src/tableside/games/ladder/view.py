"""What The Ladder looks like at the table: its scene, its forms and the words on its buttons."""

from dataclasses import replace

from tableside.engine import Face, Group, OneOf, Place, Ranking, Roll, Scene, Seat, Text, Wait
from tableside.games.ladder.state import Life, Rung, World
from tableside.games.ladder.words import name_for


def scene(game: World, viewer: Seat | None) -> Scene:
    state = game.state
    ladder = Ranking("The ladder", [_place(game, *place) for place in state.ladder.items()])
    if game.status == "lobby":
        return Scene("Before the first year", [ladder])
    if game.status == "over":
        return Scene("The end", [ladder], f"The world ended in year {state.year}.")
    title = "The collapse" if state.ending else f"Year {state.year}" if state.year else "Born"
    return Scene(title, [ladder], f"Anyone can roll year {state.year + 1}.")


def waits(game: World) -> list[Wait]:
    state = game.state
    if game.status == "lobby":
        return [Wait([seat for seat in game.players if not game.is_alive(seat)], "to pick a rung")]
    if state.ending:
        to = "to tell what it is" if state.ending == "collapse" else "to tell how it ends"
        return [Wait(game.untold, to)]
    return [
        Wait(game.untold, "to tell the year" if state.year else "to make introductions"),
        Wait(state.unborn, "to make a character"),
        *filter(None, [game.owes_a_die.wait(game)]),
    ]


def _place(game: World, rung: Rung, life: Life) -> Place:
    note, mark = "", ""
    if game.state.ending:
        mark = "gone"
    elif life.stood_on is None and game.state.year:
        note, mark = "just born", "new"
    elif life.stood_on and life.stood_on != rung:
        mark = "fell" if life.stood_on.depth < rung.depth else "rose"
        note = f"{'↓' if mark == 'fell' else '↑'} was {life.stood_on.standing}"
    name, roll = life.name or "A stranger", life.roll or Roll(game.rules.sides[rung])
    return Place(rung.label, f"life-{life.number}", name, life.player, roll, note, mark)


def birth_label(game: World, seat: Seat) -> str:
    if game.state.year == 0:
        return "Change your character" if game.is_alive(seat) else "Make your character"
    return "Make a new character" if seat in game.state.unborn else "Take over a stranger"


def roll_label(game: World, seat: Seat) -> str:
    skipping = "Told it aloud. " if game.open_cue(seat) and not game.rules.real_dice else ""
    return f"{skipping}Roll year {game.state.year + 1}"


def own_die_label(game: World, seat: Seat) -> str:
    return f"Your die for year {game.state.year + 1}"


def own_die(game: World, seat: Seat) -> Face:
    sides = next(n for rung, n in game.rules.sides.items() if rung == game.rung_of(seat))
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
        if life.player not in game.state.own_dice
    }
    return Group("Type the dice. The table rolls any left blank.", faces) if faces else None
