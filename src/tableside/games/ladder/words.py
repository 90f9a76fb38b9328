"""The Ladder's narration: events for the story, and cues for the players. It decides nothing."""

import tomllib
from collections.abc import Collection, Mapping, Sequence
from importlib import resources
from typing import Any, NamedTuple
from zlib import crc32

from msgspec import convert, structs, to_builtins

from tableside.engine import (
    Cue,
    Dice,
    Die,
    Lineup,
    Moment,
    Named,
    Place,
    Ranking,
    Roll,
    Seat,
    alike,
    listed,
    notes,
    story_chance,
)
from tableside.games.ladder.state import Life, Lives, Rung, World

PROMPTS = tomllib.loads((resources.files(__package__) / "prompts.toml").read_text("utf-8"))
NAMES: list[str] = PROMPTS["names"].split()
Swap = tuple[Life, Life, Rung, Rung]
"""Who fell, who rose, and the upper and lower rung."""


class Year(NamedTuple):
    ladder: Mapping[Rung, Life]
    """As the year found it."""
    dice: Mapping[Rung, Die]
    seen: Collection[Rung]
    """Those whose dice were thrown one by one, and have been in view."""


def name_for(game: World, seat: Seat) -> str:
    """A name that nobody has. It holds still while its player looks at the form."""
    if game.is_alive(seat):
        return game.life_of(seat).name
    taken = {life.name for life in game.state.ladder.values()} | set(game.players.values())
    first = (crc32(game.players[seat].encode()) + game.state.starvations) % len(NAMES)
    return next(
        name for name in NAMES[first:] + NAMES[:first] if not any(alike(name, it) for it in taken)
    )


def called(life: Life) -> str:
    return life.name or ("the newcomer" if life.stood_on is None else "a stranger")


def how_they_came(rung: Rung, life: Life) -> tuple[str, str]:
    """A mark and a note, for a life that has just changed rungs."""
    if not life.stood_on or life.stood_on == rung:
        return "", ""
    return ("fell", "↓ fell here") if life.stood_on.depth < rung.depth else ("rose", "↑ rose here")


def place_of(game: World, rung: Rung, life: Life, roll: Roll | None = None) -> Place:
    stake = "roll 1 and die" if rung == Rung.POOR else "roll 1 and fall"
    if rung == Rung.ULTRAWEALTHY:
        stake = f"1: fall. {game.rules.sides[rung]}: the end"
    return Place(
        rung.label, f"life-{life.number}", life.name or "A stranger", life.player, roll, stake=stake
    )


def fresh(game: World, *lists: str) -> str:
    """A line of the first of these lists that has one left, which this game has not had."""
    used = notes(game).setdefault("asked", {})
    for name in lists:
        group, _, band = name.partition(".")
        lines, had = PROMPTS[group][band], used.setdefault(name, [])
        if left := [n for n in range(len(lines)) if n not in had]:
            had.append(story_chance(game).choose(left))
            return str(lines[had[-1]])
    used[lists[0]] = used[lists[0]][-2:]
    return fresh(game, *lists)


def prologue(game: World) -> None:
    lives = game.players_lives()
    cues = [cue for seat in lives for cue in _introduction(game, seat)]
    ladder = Ranking("The ladder", [place_of(game, *place) for place in game.state.ladder.items()])
    shown = Moment(
        "Born", "The lower the rung, the smaller the die.", ladder, seconds=4, sound="toll"
    )
    for place, sides in zip(ladder.places, game.rules.sides.values(), strict=True):
        place.roll = Roll(sides)
    chapter(game, "Born", "prologue", cues=cues, show=shown)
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
        facts={"life": life.number, "name": life.name, "player": game.players[seat], "seat": seat},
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


def year(game: World, it: Year, swaps: Sequence[Swap]) -> None:
    before, dice = it.ladder, it.dice
    met = meetings(before, dice) if game.expanded else {}
    starved = before[Rung.POOR] if dice[Rung.POOR].shows(1) else None
    cues = [
        Cue(life.player, life.name, _year_cue(game, life, dice[rung], met, swaps, life is starved))
        for rung, life in before.items()
        if life.player is not None
    ]
    chapter(game, f"Year {game.state.year}", "year", cues=cues, **rolled(game, it))
    for face, lives in met.items():
        names, all_of = listed(life.name for life in lives), "both" if len(lives) == 2 else "all"
        together = Lineup("A meeting", [Named(life.name, life.player) for life in lives], "&")
        shown = Moment("A meeting", f"They {all_of} rolled {face}.", together, seconds=3)
        game.say(f"{names} {all_of} roll {face}, and meet.", mark="meeting", show=shown)
    if starved:
        _death(game, starved)
    falls = [_fall(*swap) for swap in swaps]
    for n, told in enumerate(falls, 1):
        game.say(told, mark="fall", show=_falling(game, falls) if n == len(falls) else None)


def _death(game: World, life: Life) -> None:
    # L8. Where a player tells why, the story must not say that it was hunger.
    is_told = game.expanded and life.player is not None
    death = f"{life.name or 'A stranger'} {'dies' if is_told else 'starves'}"
    notes(game).setdefault("graves", []).append([life.name, game.state.year])
    born = "A newcomer is born Poor."
    shown = Moment(
        death, "A 1 on the lowest rung.", None, born, 4 if life.name else 3, "toll", "grave"
    )
    game.say(f"{death}. {born}", mark="death", facts={"life": life.number}, show=shown)


def _fall(fell: Life, rose: Life, upper: Rung, lower: Rung) -> str:
    riser = "another" if called(rose) == called(fell) else called(rose)
    return (
        f"{fell.name or 'A stranger'} falls to {lower.label}, and {riser} rises to {upper.label}."
    )


def _falling(game: World, falls: list[str]) -> Moment:
    places = []
    for rung, life in game.state.ladder.items():
        places.append(place := place_of(game, rung, life))
        place.mark, place.note = how_they_came(rung, life)
        place.rose = (life.stood_on or Rung.POOR).depth - rung.depth
    title, told = ("A fall", falls[0]) if len(falls) == 1 else ("Fortunes turn", "")
    return Moment(title, "", Ranking("The ladder", places), told, 4, "lose")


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
        asks.append(f"You meet {listed(others)}. {fresh(game, 'turns.meeting')}")
    for fell, rose, _, lower in swaps:
        if fell is life:
            falls = f"You fall to {lower.label}, and {called(rose)} takes your place."
            asks.append(f"{falls} {fresh(game, 'turns.fall')}")
    if passed := [(fell.name, upper) for fell, rose, upper, _ in swaps if rose is life]:
        names = [name for name, _ in passed if name]
        if strangers := len(passed) - len(names):
            names.append("a stranger" if strangers == 1 else f"{strangers} strangers")
        rises = f"You rise to {passed[-1][1].label}, past {listed(names)}."
        asks.append(f"{rises} {fresh(game, 'turns.rise')}")
    return " ".join([rolled, *(asks or [fresh(game, f"{life.stood_on}.{band}", f"anyone.{band}")])])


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


def chapter(game: World, title: str, mark: str, **details: Any) -> None:
    """Each records who stands where, for the keepsake."""
    facts = {"ladder": [life.number for life in game.state.ladder.values()]}
    game.say(title, chapter=True, mark=mark, wait=True, facts=facts, **details)


def rolled(game: World, it: Year) -> dict[str, Any]:
    """The year's dice, for the story and as a moment. They are noted for the ladder too."""
    marks = {rung: "worst" for rung in Rung if it.dice[rung].shows(1)}
    if game.state.ending:
        marks = {Rung.ULTRAWEALTHY: "doom"}
    rolls, places = {}, []
    for (rung, life), die in zip(it.ladder.items(), it.dice.values(), strict=True):
        roll = rolls[str(life.number)] = Roll(
            die.sides, die.face, die.real, life.name, marks.get(rung, "")
        )
        places.append(place_of(game, rung, life, roll))
        places[-1].mark = "seen" if rung in it.seen else ""
    notes(game)["rolls"] = to_builtins(rolls)
    shown = Moment(f"Year {game.state.year}", "", Ranking("The ladder", places), seconds=4)
    return {"widget": Dice(list(rolls.values())), "show": shown}


def with_rolls(game: World) -> Lives:
    state, rolls = game.state, convert(notes(game).get("rolls", {}), dict[int, Roll], str_keys=True)
    ladder = {r: structs.replace(it, roll=rolls.get(it.number)) for r, it in state.ladder.items()}
    return structs.replace(state, ladder=ladder)
