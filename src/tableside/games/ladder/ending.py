"""How the collapse is told, and the dead are remembered. It decides nothing."""

from msgspec import to_builtins

from tableside.engine import Cue, Lineup, Moment, Named, counted, listed, notes, story_so_far
from tableside.games.ladder import keepsake, words
from tableside.games.ladder.state import Rung, World


def collapse(game: World, year: words.Year | None) -> None:
    """L11, L12: the player at the top tells what it is. With no dice, the host called it (L13)."""
    top, highest = game.state.ladder[Rung.ULTRAWEALTHY], game.rules.sides[Rung.ULTRAWEALTHY]
    notes(game)["rolls"] = {}
    rolled = words.rolled(game, year) if year else {}
    words.chapter(game, f"Year {game.state.year}: the collapse", "collapse", **rolled)
    cause = (
        f"The d{highest} shows {highest}."
        if year
        else "The evening is over, and the host brings on the end."
    )
    what = "The world collapses" if game.expanded else "The environment collapses"
    if top.player is None:
        tellers, whose = list(game.players), top.name or "the stranger at the top"
        ask = "Settle together what the collapse is: war, ruin, anything. Any of you may write it."
    else:
        tellers, whose = [top.player], top.name
        ask = "You stand at the top, so say what the collapse is: war, ruin, anything."
    ask += f" The year began splendidly for {whose}." if year else f" Nobody has more than {whose}."
    ask += " How does that wealth set it off?"
    cues = [Cue(s, "The collapse", f"{ask} It may take decades.") for s in tellers if game.expanded]
    shown = Moment(what, cause, result="Everyone dies.", seconds=6, sound="toll", drawing="ruin")
    told = f"{cause} {what}, and everyone dies."
    game.say(told, mark="collapse", cues=cues, wait=True, shared=True, show=shown)


def deaths(game: World) -> None:
    """L12: then each player tells how it reaches their character."""
    names = {seat: life.name for seat, life in game.players_lives().items()}
    if game.expanded and names:
        cues = [Cue(s, n, f"How does it reach {n}, and why do they die?") for s, n in names.items()]
        game.say(f"It comes for {listed(names.values())}.", mark="death", cues=cues, wait=True)


def roll_call(game: World) -> None:
    """The chart of lives, and the names of the dead. The last scene keeps them."""
    summary, charts = keepsake.summed_up(game, story_so_far(game))
    last = [(life.name, game.state.year) for life in game.state.ladder.values()]
    dead = _stones([*notes(game).get("graves", ()), *last])
    notes(game)["the_end"] = to_builtins([*charts, dead])
    for chart in charts:
        game.say(
            summary,
            minor=True,
            mark="chart",
            show=Moment("Every life", "", chart, summary, 6, "toll"),
        )
    game.say(
        "Nobody is left.",
        mark="graves",
        show=Moment("The dead", "", dead, "", 6, "toll"),
    )


def graves(game: World, *, but_the_last: bool) -> list[Lineup]:
    dead = notes(game).get("graves", [])
    dead = dead[:-1] if but_the_last else dead
    return [_stones(dead)] if dead else []


def _stones(dead: list[tuple[str, int]]) -> Lineup:
    stones = [Named(name, None, f"year {year}", drawing="grave") for name, year in dead if name]
    if strangers := len(dead) - len(stones):
        stones.append(Named(counted(strangers, "stranger"), mark="nobodys", drawing="grave"))
    return Lineup("Graves", stones)
