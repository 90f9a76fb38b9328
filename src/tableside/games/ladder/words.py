"""The Ladder's narration: events for the story, and cues for the players. It decides nothing."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any
from zlib import crc32

from tableside.engine import Cue, Dice, Die, Roll, Seat, listed
from tableside.games.ladder import prompts
from tableside.games.ladder.state import Life, Rung

if TYPE_CHECKING:
    from tableside.games.ladder.game import Ladder

Swap = tuple[Life, Life, Rung, Rung]
"""Who fell, who rose, and the upper and lower rung."""


def name_for(game: "Ladder", seat: Seat) -> str:
    """A name that nobody has. It holds still while its player looks at the form."""
    if game.is_alive(seat):
        return game.life_of(seat).name
    taken = {life.name for life in game.state.ladder.values()} | set(game.players.values())
    first = crc32(game.players[seat].encode()) + game.state.starvations
    names = (prompts.NAMES[(first + n) % len(prompts.NAMES)] for n in range(len(prompts.NAMES)))
    return next(name for name in names if name not in taken)


def called(life: Life) -> str:
    return life.name or "a stranger"


def prologue(game: "Ladder") -> None:
    lives = game.players_lives()
    game.say(
        "Born",
        chapter=True,
        mark="prologue",
        cues=[cue for seat in lives for cue in _introduction(game, seat)],
        wait=True,
        facts=_standing(game),
    )
    for seat in lives:
        _announce(game, seat, cued=False)


def arrival(game: "Ladder", seat: Seat) -> None:
    _announce(game, seat, cued=True)


def _announce(game: "Ladder", seat: Seat, *, cued: bool) -> None:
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


def _introduction(game: "Ladder", seat: Seat) -> list[Cue]:
    """L3."""
    name = game.life_of(seat).name
    question = f"Introduce {name}. Who are they, and how do they look at the world?"
    return [Cue(seat, name, question)] if game.expanded else []


def renaming(game: "Ladder", was: str, life: Life) -> None:
    facts = {"life": life.number, "name": life.name}
    game.say(f"{was} is now called {life.name}.", mark="name", facts=facts)


def leaving(game: "Ladder", life: Life) -> None:
    game.say(f"{life.name} lives on, with nobody to tell of it.", mark="leaving")


def year(
    game: "Ladder", before: Mapping[Rung, Life], dice: Mapping[Rung, Die], swaps: Sequence[Swap]
) -> None:
    meetings = game.meetings(before, dice)
    starved = before[Rung.POOR] if before[Rung.POOR] not in game.state.ladder.values() else None
    cues = [
        Cue(
            life.player,
            life.name,
            _year_cue(game, life, rung, dice[rung], meetings, swaps, starved),
        )
        for rung, life in before.items()
        if life.player is not None
    ]
    game.say(
        f"Year {game.state.year}",
        chapter=True,
        mark="year",
        cues=cues,
        wait=True,
        widget=_rolls(before, dice),
        facts=_standing(game),
    )
    for face, lives in meetings.items():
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
    game: "Ladder",
    life: Life,
    rung: Rung,
    die: Die,
    meetings: Mapping[int, list[Life]],
    swaps: Sequence[Swap],
    starved: Life | None,
) -> str:
    """L6: one cue holds all of a player's year, so that one telling or one tap answers it."""
    verdict, band = _verdict(die)
    rolled = f"{die.face} on a d{die.sides}: {verdict}."
    if life is starved:
        care = "with care for the others at the table"
        if game.expanded:
            return f"{rolled} {life.name} dies. Tell why, {care}. It need not be hunger."
        return f"{rolled} {life.name} starves. Tell how, {care}."

    asks = []
    if others := [other.name for other in meetings.get(die.face, ()) if other is not life]:
        asks.append(f"You meet {listed(others)}. Tell it together: how does it mark each of you?")
    for fell, rose, _, lower in swaps:
        if fell is life:
            asks.append(f"You fall to {lower.label}, and {called(rose)} takes your place. Why?")
    if passed := [(fell.name, upper) for fell, rose, upper, _ in swaps if rose is life]:
        names = [name for name, _ in passed if name]
        if strangers := len(passed) - len(names):
            names.append("a stranger" if strangers == 1 else f"{strangers} strangers")
        fallen = listed(names)
        asks.append(
            f"You rise to {passed[-1][1].label}, past {fallen}. How was their loss your luck?"
        )

    questions = prompts.YEARS[rung][band]
    question = questions[(game.state.year + life.number) % len(questions)]
    return " ".join([rolled, *(asks or [question])])


def _verdict(die: Die) -> tuple[str, int]:
    """How a roll compares with its own die, and whether that is bad (0), middling or good (2)."""
    height = (die.face - 1) / (die.sides - 1)
    if height == 0:
        return "the worst year there is", 0
    if height < 0.3:
        return "a poor year", 0
    if height < 0.6:
        return "a middling year", 1
    if height < 1:
        return "a fine year", 2
    return "as good as it gets on this rung", 2


def collapse(game: "Ladder", dice: Mapping[Rung, Die] | None) -> None:
    """L11 and L12, or with no dice, L13."""
    ladder = game.state.ladder
    for rung, life in ladder.items():
        life.roll, life.stood_on = None, rung
    game.say(
        f"Year {game.state.year}: the collapse",
        chapter=True,
        mark="collapse",
        widget=_rolls(ladder, dice, collapsed=True) if dice else None,
        facts=_standing(game),
    )
    highest = game.sides[Rung.ULTRAWEALTHY]
    cause = (
        f"The d{highest} shows {highest}."
        if dice
        else "The evening is over, and the host brings on the end."
    )
    what = "The world collapses" if game.expanded else "The environment collapses"
    top = ladder[Rung.ULTRAWEALTHY]
    if top.player is None:
        tellers, whose = list(game.players), top.name or "the stranger at the top"
        ask = "Settle together what the collapse is: war, ruin, anything. Any of you may write it."
    else:
        tellers, whose = [top.player], top.name
        ask = f"{top.name} stands at the top, so you say what the collapse is: war, ruin, anything."
    ask += (
        f" The year began splendidly for {whose}. How does their wealth set it off?"
        " It may take decades."
    )
    game.say(
        f"{cause} {what}, and everyone dies.",
        mark="collapse",
        cues=[Cue(seat, "The collapse", ask) for seat in tellers if game.expanded],
        wait=True,
        shared=True,
    )


def deaths(game: "Ladder") -> None:
    """L12."""
    lives = game.players_lives()
    if game.expanded and lives:
        game.say(
            f"It comes for {listed(life.name for life in lives.values())}.",
            mark="death",
            cues=[
                Cue(seat, life.name, f"How does it reach {life.name}, and why do they die?")
                for seat, life in lives.items()
            ],
            wait=True,
        )


def _rolls(
    ladder: Mapping[Rung, Life], dice: Mapping[Rung, Die], *, collapsed: bool = False
) -> Dice:
    """The year's dice. Each life keeps its own too, for the ladder to show."""
    rolls = []
    for rung, life in ladder.items():
        die = dice[rung]
        if collapsed:
            mark = "doom" if rung is Rung.ULTRAWEALTHY else ""
        else:
            mark = "worst" if die.shows(1) else ""
        life.roll = Roll(die.sides, die.face, die.real, life.name, mark)
        life.stood_on = rung
        rolls.append(life.roll)
    return Dice(rolls)


def _standing(game: "Ladder") -> dict[str, Any]:
    return {"ladder": [life.number for life in game.state.ladder.values()]}
