"""Arcs, Episodes and Operations (G1), and what happens to points when they end (G4 to G7)."""

from typing import Annotated

from tableside.engine import Number, OneOf, Seat, Text, counted
from tableside.games.genre import moments
from tableside.games.genre.points import MOST_POINTS, gain_powers, give, in_words
from tableside.games.genre.schemes import terms
from tableside.games.genre.state import PROGRESS, TEMPORARY, Arc, Episode, Operation, Squad
from tableside.props.campaign import gm_move, is_evening

Title = Annotated[str, Text("Its title (optional)", 80)]
is_peace = Operation.over("That has to wait until the Operation is over.")
is_war = Operation.under_way("No Operation is under way.")
story_move = gm_move.also(is_evening, is_peace, group="Arcs and Episodes")


def _too_soon(game: Squad, seat: Seat) -> str:
    """Against All Odds advises against Operations in Episodes running, and never refuses (G7)."""
    episode, last = game.state.episode, game.state.fought_in
    is_soon = episode.open and last and episode.count - last <= 1
    if is_soon and terms(game.rules).awards == "victory":
        return f"Episode {last} had an Operation, and the designer advises one only every few."
    return ""


@gm_move("Start an Operation", is_evening, is_peace, hint=_too_soon, likely=False)
def start_operation(game: Squad, seat: Seat, title: Title = "") -> None:
    """A battle begins (G1). The temporary points that are brought to it will end with it (G6)."""
    state = game.state
    if state.operation.undecided:
        left = f"{state.operation} is left without a result."
        game.say(left + _close_operation(game), mark="unfinished")
    state.operation.begin(game, title)
    if advice := _too_soon(game, seat):
        game.tell_the_gm(f"Reminder: {advice}")
    state.fought_in = state.episode.count if state.episode.open else None
    state.fought, state.fought_this_arc = [], True
    for pilot in game.characters.values():
        pilot.expiring, pilot.lately = pilot[TEMPORARY], 0


def _close_operation(game: Squad) -> str:
    """The temporary points that were brought to it vanish (G6). Gives the words for that."""
    game.state.operation.end()
    reason, lost = f"Vanished when Operation {game.state.operation.count} ended", 0
    for pilot in game.characters.values():
        game.post(pilot, TEMPORARY, -pilot.expiring, reason)
        game.count("vanished", pilot.expiring)
        lost += pilot.expiring
        pilot.expiring, pilot.praised = 0, False
    return f" Unspent, and gone: {counted(lost, 'temporary point')}." if lost else ""


def its_xp(game: Squad, seat: Seat) -> Number | None:
    counts = terms(game.rules).awards == "operation" or terms(game.rules).power_from == "xp"
    return Number("XP, by how hard it was", 0, MOST_POINTS) if counts else None


def its_points(game: Squad, seat: Seat) -> Number | None:
    label = "Points each, if not the same as the XP"
    return Number(label, 0, MOST_POINTS) if terms(game.rules).awards == "operation" else None


@gm_move("End the Operation", is_evening, is_war, likely=False)
def end_operation(
    game: Squad,
    seat: Seat,
    *,
    xp: Annotated[int | None, its_xp],
    points: Annotated[int | None, its_points] = None,
    result: Annotated[str, OneOf("It was", Operation.endings, str.title)],
) -> None:
    """The GM says if it was won (G1). All earn its XP in points (G5), or one for a victory (G7)."""
    state, now, xp = game.state, terms(game.rules), xp or 0
    here = [pilot.number for pilot in game.present]
    state.fought = state.fought or here
    name, gone = f"Operation {state.operation.count}", _close_operation(game)

    if now.awards == "operation":
        each = xp if points is None else points
    else:
        each = 1 if now.awards == "victory" and result == "won" else 0
    progress = xp if now.power_from == "xp" else 0
    for pilot in game.characters.values():
        if pilot.number in state.fought:
            give(game, pilot, each, f"{name} {result}")
            game.post(pilot, PROGRESS, progress, f"XP for {name}")

    pay = ""
    earned = {in_words(each): each, f"{progress} XP": progress}
    if gains := [words for words, amount in earned.items() if amount]:
        who = "Everyone here" if state.fought == here else "Everyone who was there"
        pay = f" {who} gets {' and '.join(gains)}."
    shown = moments.ended(state.operation, result, pay.strip())
    game.say(f"{state.operation} is {result}.{pay}{gone}", mark=result, show=shown)


@story_move("Start an Episode", Episode.over("An Episode is already open."))
def start_episode(game: Squad, seat: Seat, title: Title = "") -> None:
    """Episodes are optional, and one is open at a time (G1)."""
    game.state.episode.begin(game, title)


@story_move("End the Episode", Episode.under_way("No Episode is open."))
def end_episode(game: Squad, seat: Seat) -> None:
    """An Episode cannot end during an Operation (G1)."""
    game.state.episode.end()
    game.say(f"{game.state.episode} ends.")


@story_move("Start an Arc", Arc.over("An Arc is already open."))
def start_arc(game: Squad, seat: Seat, title: Title = "") -> None:
    """Arcs are optional, and one is open at a time (G1)."""
    game.state.arc.begin(game, title)


def last_awards(game: Squad, seat: Seat) -> OneOf | None:
    asks = terms(game.rules).reset and any(pilot.lately for pilot in game.characters.values())
    words = {"reset": "Reset them too", "stand": "Let them stand"}
    return OneOf("Awards since the last Operation began", words) if asks else None


def an_arc_brings(game: Squad, seat: Seat) -> str:
    rules, now = game.rules, terms(game.rules)
    effects = [f"Points are reset to {rules.starting_points}."] if now.reset else []
    if now.power_from == "arc" and rules.powers_per_arc:
        effects.append(f"Everyone gains {counted(rules.powers_per_arc, 'Power')}.")
    return " ".join(effects)


@story_move("End the Arc", Arc.under_way("No Arc is open."), hint=an_arc_brings)
def end_arc(game: Squad, seat: Seat, awards: Annotated[str, last_awards] = "reset") -> None:
    """If the scheme says so, all gain Powers, and points are reset but for any let stand (G4)."""
    state, now, reason = game.state, terms(game.rules), f"End of Arc {game.state.arc.count}"
    if state.episode.open:
        end_episode(game, seat)
    state.arc.end()
    state.fought_this_arc = False
    start, stand = game.rules.starting_points, awards == "stand"
    powers = game.rules.powers_per_arc if now.power_from == "arc" else 0
    for pilot in game.characters.values():
        if now.reset:
            for account, points in pilot.after_a_reset(start, stand).items():
                game.post_to(pilot, account, points, reason)
        gain_powers(game, pilot, powers, reason)
        pilot.lately = 0
    standing = " What is left of the last Operation’s awards is kept on top." if stand else ""
    facts = {"reset_to": start if now.reset else None, "awards_stand": stand}
    ending = f"{state.arc} ends. {an_arc_brings(game, seat)}{standing}"
    shown = moments.gained(list(game.characters.values()), powers) if powers else None
    game.say(ending.strip(), mark="arc-end", facts=facts, show=shown)
