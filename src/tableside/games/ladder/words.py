"""The Ladder's narration: events for the story, and cues for the players. It decides nothing."""

import tomllib
from collections.abc import Mapping, Sequence
from importlib import resources
from typing import Any
from zlib import crc32

from msgspec import convert, structs, to_builtins

from tableside.engine import Cue, Dice, Die, Roll, Seat, listed, notes
from tableside.games.ladder.state import Life, Lives, Rung, World

PROMPTS = tomllib.loads((resources.files(__package__) / "prompts.toml").read_text("utf-8"))
NAMES: list[str] = PROMPTS["names"].split()
Swap = tuple[Life, Life, Rung, Rung]
"""Who fell, who rose, and the upper and lower rung."""


def name_for(game: World, seat: Seat) -> str:
    """A name that nobody has. It holds still while its player looks at the form."""
    if game.is_alive(seat):
        return game.life_of(seat).name
    taken = {life.name for life in game.state.ladder.values()} | set(game.players.values())
    first = (crc32(game.players[seat].encode()) + game.state.starvations) % len(NAMES)
    return next(name for name in NAMES[first:] + NAMES[:first] if name not in taken)


def called(life: Life) -> str:
    return life.name or "a stranger"


def prologue(game: World) -> None:
    lives = game.players_lives()
    cues = [cue for seat in lives for cue in _introduction(game, seat)]
    _chapter(game, "Born", "prologue", cues=cues)
    for seat in lives:
        arrival(game, seat, cued=False)


def arrival(game: World, seat: Seat, *, cued: bool = True) -> None:
    life, rung = game.life_of(seat), game.rung_of(seat)
    assert rung
    if game.state.year == 0:
        how = f"is born {rung.standing}"
    elif life.stood_on is None:
        how = "is the newcomer"
    else:
        how = f"steps into the story on the {rung.label} rung"
    game.say(
        f"{life.name} {how}, played by {game.players[seat]}.",
        mark="birth",
        cues=_introduction(game, seat) if cued else (),
        # In mid-game it does not hold the year up: its player has had their one tap.
        wait=game.state.year == 0,
        facts={"life": life.number, "name": life.name, "player": game.players[seat]},
    )


def _introduction(game: World, seat: Seat) -> list[Cue]:
    """L3: in the expanded game, a player introduces their character."""
    name = game.life_of(seat).name
    question = f"Introduce {name}. Who are they, and how do they look at the world?"
    return [Cue(seat, name, question)] if game.expanded else []


def meetings(ladder: Mapping[Rung, Life], dice: Mapping[Rung, Die]) -> dict[int, list[Life]]:
    """L7: players' characters who rolled the same number, other than 1, meet."""
    rolled: dict[int, list[Life]] = {}
    for rung, life in ladder.items():
        if life.player is not None and not dice[rung].shows(1):
            rolled.setdefault(dice[rung].face, []).append(life)
    return {face: lives for face, lives in rolled.items() if len(lives) > 1}


def year(
    game: World, before: Mapping[Rung, Life], dice: Mapping[Rung, Die], swaps: Sequence[Swap]
) -> None:
    met = meetings(before, dice) if game.expanded else {}
    starved = before[Rung.POOR] if dice[Rung.POOR].shows(1) else None
    cues = [
        Cue(life.player, life.name, _year_cue(game, life, dice[rung], met, swaps, life is starved))
        for rung, life in before.items()
        if life.player is not None
    ]
    _chapter(game, f"Year {game.state.year}", "year", cues=cues, widget=_rolls(game, before, dice))
    for face, lives in met.items():
        names, all_of = listed(life.name for life in lives), "both" if len(lives) == 2 else "all"
        game.say(f"{names} {all_of} roll {face}, and meet.", mark="meeting")
    if starved:
        # L8. Where a player tells why, the story must not say that it was hunger.
        is_told = game.expanded and starved.player is not None
        death = f"{starved.name or 'A stranger'} {'dies' if is_told else 'starves'}."
        game.say(f"{death} A newcomer is born Poor.", mark="death", facts={"life": starved.number})
    for fell, rose, upper, lower in swaps:
        riser = "the newcomer" if rose.stood_on is None else called(rose)
        falls = f"{fell.name or 'A stranger'} falls to {lower.label}"
        game.say(f"{falls}, and {riser} rises to {upper.label}.", mark="fall")


def _year_cue(
    game: World, life: Life, die: Die, met: dict[int, list[Life]], swaps: Sequence[Swap], dies: bool
) -> str:
    """L6: one cue holds all of a player's year, so that one telling or one tap answers it."""
    verdict, band = _verdict(die)
    rolled = f"{die.face} on a d{die.sides}: {verdict}."
    if dies:
        care = "with care for the others at the table"
        if game.expanded:
            return f"{rolled} {life.name} dies. Tell why, {care}. It need not be hunger."
        return f"{rolled} {life.name} starves. Tell how, {care}."

    asks = []
    if others := [other.name for other in met.get(die.face, ()) if other is not life]:
        asks.append(f"You meet {listed(others)}. Tell it together: how does it mark each of you?")
    for fell, rose, _, lower in swaps:
        if fell is life:
            asks.append(f"You fall to {lower.label}, and {called(rose)} takes your place. Why?")
    if passed := [(fell.name, upper) for fell, rose, upper, _ in swaps if rose is life]:
        names = [name for name, _ in passed if name]
        if strangers := len(passed) - len(names):
            names.append("a stranger" if strangers == 1 else f"{strangers} strangers")
        rung, fallen = passed[-1][1].label, listed(names)
        asks.append(f"You rise to {rung}, past {fallen}. How was their loss your luck?")

    questions = PROMPTS[life.stood_on or ""][band]
    question = questions[(game.state.year + life.number) % len(questions)]
    return " ".join([rolled, *(asks or [question])])


def _verdict(die: Die) -> tuple[str, str]:
    """How a roll compares with its own die, and whether that is bad, middling or good."""
    height = (die.face - 1) / (die.sides - 1)
    if height == 0:
        return "the worst year there is", "bad"
    if height < 0.3:
        return "a poor year", "bad"
    if height < 0.6:
        return "a middling year", "middling"
    if height < 1:
        return "a fine year", "good"
    return "as good as it gets on this rung", "good"


def collapse(game: World, dice: Mapping[Rung, Die] | None) -> None:
    """L11, L12: the player at the top tells what it is. With no dice, the host called it (L13)."""
    ladder, highest = game.state.ladder, game.rules.sides[Rung.ULTRAWEALTHY]
    notes(game)["rolls"] = {}
    rolls = _rolls(game, ladder, dice) if dice else None
    _chapter(game, f"Year {game.state.year}: the collapse", "collapse", widget=rolls)
    cause = "The evening is over, and the host brings on the end."
    if dice:
        cause = f"The d{highest} shows {highest}."
    what = "The world collapses" if game.expanded else "The environment collapses"
    top = ladder[Rung.ULTRAWEALTHY]
    if top.player is None:
        tellers, whose = list(game.players), top.name or "the stranger at the top"
        ask = "Settle together what the collapse is: war, ruin, anything. Any of you may write it."
    else:
        tellers, whose = [top.player], top.name
        ask = f"{top.name} stands at the top, so you say what the collapse is: war, ruin, anything."
    ask += f" The year began splendidly for {whose}. How does their wealth set it off?"
    cues = [Cue(s, "The collapse", f"{ask} It may take decades.") for s in tellers if game.expanded]
    told = f"{cause} {what}, and everyone dies."
    game.say(told, mark="collapse", cues=cues, wait=True, shared=True)


def deaths(game: World) -> None:
    """L12: then each player tells how it reaches their character."""
    names = {seat: life.name for seat, life in game.players_lives().items()}
    if game.expanded and names:
        cues = [Cue(s, n, f"How does it reach {n}, and why do they die?") for s, n in names.items()]
        game.say(f"It comes for {listed(names.values())}.", mark="death", cues=cues, wait=True)


def _chapter(game: World, title: str, mark: str, **details: Any) -> None:
    """Each records who stands where, for the keepsake."""
    facts = {"ladder": [life.number for life in game.state.ladder.values()]}
    game.say(title, chapter=True, mark=mark, wait=True, facts=facts, **details)


def _rolls(game: World, ladder: Mapping[Rung, Life], dice: Mapping[Rung, Die]) -> Dice:
    """The year's dice. They are noted too, for the ladder to show."""
    marks = {rung: "worst" for rung in Rung if dice[rung].shows(1)}
    if game.state.ending:
        marks = {Rung.ULTRAWEALTHY: "doom"}
    rolls = {
        str(life.number): Roll(die.sides, die.face, die.real, life.name, marks.get(rung, ""))
        for (rung, life), die in zip(ladder.items(), dice.values(), strict=True)
    }
    notes(game)["rolls"] = to_builtins(rolls)
    return Dice(list(rolls.values()))


def with_rolls(game: World) -> Lives:
    state, rolls = game.state, convert(notes(game)["rolls"], dict[int, Roll], str_keys=True)
    ladder = {r: structs.replace(it, roll=rolls.get(it.number)) for r, it in state.ladder.items()}
    return structs.replace(state, ladder=ladder)
