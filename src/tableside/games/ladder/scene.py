"""What The Ladder shows, and whom it waits for."""

from msgspec import convert, structs

from tableside.engine import Place, Ranking, Roll, Scene, Seat, Tap, Wait, Widget, listed, notes
from tableside.games.ladder import ending, view, years
from tableside.games.ladder.state import Life, Rung, World
from tableside.games.ladder.words import how_they_came, place_of

WHAT_IS_IT = "Settle together what it is: war, ruin, anything. How does wealth set it off?"
TIPS = {
    "throw": "Higher is a better year. But you rise only when someone above you falls.",
    "tell": "Your story is the game. Write a line or two, or say it aloud.",
    "dead": "You play on. When this life is told, you take up another.",
}


def waits(game: World) -> list[Wait]:
    state, tellers = game.state, game.untold
    if game.status == "lobby":
        return [Wait([seat for seat in game.players if not game.is_alive(seat)], "to pick a rung")]
    if tellers and (speaker := _has_the_floor(game)) is not None:
        tellers = [speaker]
    if state.ending:
        to = "to tell what it is" if state.ending == "collapse" else "to tell how it ends"
        return [Wait(tellers, to)]
    if not (tellers or state.unborn):
        throwers = [s for s in years.yet_to_throw(game) if years.may_land(game, s)]
        return [Wait(throwers, "to throw"), *filter(None, [years.owes_a_die.wait(game)])]
    return [
        Wait(
            [s for s in tellers if not _mourns(game, s)],
            "to tell the year" if state.year else "to make introductions",
        ),
        Wait([s for s in tellers if _mourns(game, s)], "to tell of a death", "skip"),
        Wait([s for s in state.unborn if not _mourns(game, s)], "to make a character"),
        *filter(None, [years.owes_a_die.wait(game)]),
    ]


def _has_the_floor(game: World) -> Seat | None:
    is_in_turn = game.rules.telling == "in-turn" and game.cues and not game.cues[0].shared
    return game.cues[0].cue.seat if is_in_turn else None


def _mourns(game: World, seat: Seat) -> bool:
    return seat in game.state.unborn and game.open_cue(seat) is not None


def scene(game: World, viewer: Seat | None) -> Scene:
    state = game.state
    if game.status == "lobby":
        return Scene("Before the first year", [_ladder(game, viewer)])
    if game.status == "over":
        kept = convert(notes(game).get("the_end"), list[Widget] | None)
        note = f"The world ended in year {state.year}."
        if game.expanded and game.rules.telling == "aloud":
            note += " Say what the collapse was, and how it reached each of you."
        return Scene("The end", kept or [_ladder(game, viewer)], note, mood="collapse")
    shown: list[Widget] = [
        _ladder(game, viewer),
        *ending.graves(game, but_the_last=_unburied(game) is not None),
    ]
    if state.ending:
        is_up_to_all = len(game.untold) > 1 and game.cues[0].shared and viewer not in game.untold
        return Scene("The collapse", shown, line=WHAT_IS_IT * is_up_to_all, mood="collapse")
    year = state.year + _is_throwing(game)
    found = Scene(
        f"Year {year}" if year else "Born", shown, f"Anyone can roll year {state.year + 1}."
    )
    if _is_throwing(game) and (awaited := game.awaited):
        names = listed(game.players[seat] for seat in awaited)
        found.line = (
            "The year begins. Throw your die." if viewer in awaited else f"{names} to throw."
        )
    if viewer is not None:
        found.taps, found.tips = _under_the_thumb(game, viewer), _tips(game, viewer)
    return found


def _is_throwing(game: World) -> bool:
    is_time = not (game.cues or game.state.unborn)
    return bool(game.state.thrown or (is_time and years.yet_to_throw(game)))


def _unburied(game: World) -> Seat | None:
    return next((seat for seat in game.state.unborn if _mourns(game, seat)), None)


def _ladder(game: World, viewer: Seat | None) -> Ranking:
    state = game.state
    places = [_place(game, *place) for place in state.ladder.items()]
    if game.status == "playing" and not state.ending and _is_throwing(game):
        _show_the_throws(game, viewer, places)
    if (seat := _unburied(game)) is not None and (asked := game.open_cue(seat)):
        # The dead keep their rung until their story is told. The newcomer waits, unless they rose.
        dead = structs.replace(places[-1], key="dead", name=asked.cue.voice, seat=seat)
        dead.roll = Roll(game.rules.sides[Rung.POOR], 1, mark="worst")
        dead.note, dead.mark = "dies", "gone"
        is_newcomer = places[-1].mark == "new" and places[-1].seat is None
        places[len(places) - is_newcomer :] = [dead]
    if (speaker := _has_the_floor(game)) is not None:
        for place in places:
            place.mark += " active" * (place.seat == speaker)
    return Ranking("The ladder", places)


def _show_the_throws(game: World, viewer: Seat | None, places: list[Place]) -> None:
    for place, (rung, sides) in zip(places, game.rules.sides.items(), strict=True):
        face = game.state.thrown.get(rung)
        place.roll = Roll(sides, face, mark="worst" * (face == 1))
        place.note = place.mark = ""
        if place.seat == viewer is not None and face is None:
            place.tap = Tap("Your die", "throw_die")


def _place(game: World, rung: Rung, life: Life) -> Place:
    place = place_of(game, rung, life, life.roll or Roll(game.rules.sides[rung]))
    if game.state.ending:
        is_told = game.state.ending == "deaths" and life.player not in game.untold
        place.mark = "gone" if is_told or game.status == "over" else ""
    elif life.stood_on is None and game.state.year:
        place.note, place.mark = "just born", "new"
    else:
        place.mark, place.note = how_they_came(rung, life)
    return place


def _under_the_thumb(game: World, seat: Seat) -> list[Tap]:
    if seat not in years.yet_to_throw(game):
        return []
    if not game.open_cue(seat) or game.may(seat, "throw_die"):
        return [Tap(view.throw_label(game, seat), "throw_die", stays=True)]
    if seat in game.awaited:
        return [Tap("Told it aloud", "skip")]
    # It must not look like the button of whoever has the floor.
    return [Tap("Pass my turn", "skip"), Tap("Throw", "throw_die", stays=True)]


def _tips(game: World, seat: Seat) -> dict[str, str]:
    matters = {
        "dead": _mourns(game, seat),
        "tell": game.open_cue(seat) is not None,
        "throw": not game.cues and game.is_alive(seat),
    }
    return {name: TIPS[name] for name in matters if matters[name]}
