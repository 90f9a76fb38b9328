"""Narration that both editions share. It decides nothing."""

import re
from collections.abc import Sequence
from typing import Any, TypeAlias

from tableside.engine import Cards, Cue, Event, Seat, counted, listed, story_chance
from tableside.games.brofessionals import tables
from tableside.games.brofessionals.flat import Flatshare
from tableside.games.brofessionals.lines import LINES
from tableside.games.brofessionals.matching import named
from tableside.games.brofessionals.state import Target
from tableside.props import cards
from tableside.props.cards import Card

AnyFlat: TypeAlias = Flatshare[Any, Any]


def names(game: AnyFlat, seats: Sequence[Seat]) -> str:
    return listed(game.players[seat] for seat in seats)


def line_from(game: AnyFlat, table: str, **blanks: str) -> str:
    """An entry of a random table, or one of our own lines, that has not been heard lately."""
    if table in game.own_tables and game.chronicle:
        line = tables.cut(game.own_tables[table](story_chance(game)))
    else:
        lines: Sequence[str] = LINES.get(table) or tables.ours(table)
        used = game.state.lines_used.setdefault(table, [])
        if len(used) == len(lines):
            used.clear()
        used.append(story_chance(game).choose([n for n in range(len(lines)) if n not in used]))
        line = lines[used[-1]]
    # Not format(): a group's own line may have any braces in it.
    return re.sub(r"\{(\w+)\}", lambda blank: blanks.get(blank[1], blank[0]), line)


def opening(game: AnyFlat) -> None:
    """C1."""
    state, cues = game.state, []
    if not state.built_in:
        cues.append(Cue(state.landlord, "The Landlord", "You want the rent. Demand it."))
    for seat, bro in state.bros.items():
        bro.idea = line_from(game, "schemes").rstrip(".")
        ask = (
            "Pitch a get-rich-quick scheme that grows from one of your Vices: "
            f"{'; '.join(bro.vices)}. Or talk up this one. {bro.idea}."
        )
        pitch = line_from(game, "pitches", scheme=bro.idea)
        cues.append(Cue(seat, game.players[seat], ask, pitch))
    game.say("The rent is due", chapter=True, mark="opening")
    for seat, bro in state.bros.items():
        background = re.sub(r"^(An?|The) ", lambda word: word[0].lower(), bro.background)
        parts = [
            f"{game.players[seat]} is {background}",
            *(v[0].upper() + v[1:] for v in bro.vices),
        ]
        game.say(
            " ".join(part if part[-1] in ".!?…" else f"{part}." for part in parts), mark="flatmate"
        )
    game.say(line_from(game, "demands"), mark="landlord", cues=cues, wait=True)


def new_work(game: AnyFlat, seat: Seat, trouble: str = "") -> None:
    """`trouble` is a human Landlord's own words for it."""
    name, bro = game.players[seat], game.state.bros[seat]
    title, _, plan = (trouble or bro.idea or line_from(game, "schemes")).partition(": ")
    bro.idea = ""
    if not plan and len(title) > 40:
        title, plan = "The Big Idea", title
    game.state.work.scheme = title
    game.say(title, chapter=True, mark="work")
    game.say(
        f"{name} launches {title}: {plan.rstrip('.')}."
        if plan
        else f"{title.rstrip('.')}. It falls to {name}.",
        mark="scheme",
        cues=[Cue(seat, name, f"How do you go about {title}, and how does it turn out?")],
    )


def landed_with(game: AnyFlat, seat: Seat) -> None:
    name, scheme = game.players[seat], game.state.work.scheme
    cue = Cue(seat, name, f"You have been landed with {scheme}. How does it turn out?")
    game.say(f"It is {name}’s problem now.", cues=[cue])


def targets(game: AnyFlat) -> None:
    if turned := [target.card for target in game.state.work.targets]:
        game.say(f"The Landlord turns up {named(turned)}.", minor=True)
    else:
        game.say("There is not a number card left in the deck, so nothing comes of it.")


def quip(game: AnyFlat, lines: str, mark: str, /, **seats: Seat) -> None:
    game.say(
        line_from(game, lines, **{blank: game.players[s] for blank, s in seats.items()}), mark=mark
    )


def event(game: AnyFlat, seat: Seat, card: Card) -> None:
    """C12."""
    rank = cards.rank_name(card)
    game.say(f"{rank}! {line_from(game, rank.lower(), name=game.players[seat])}", mark="event")


def match(game: AnyFlat, seat: Seat, laid: list[Card], target: Target) -> None:
    how = f"{target.made_by} = {target.value}" if len(laid) > 1 else f"a plain {target.value}"
    game.say(f"{game.players[seat]} lays {named(laid)}: {how}.", mark="match")


def success(game: AnyFlat, seat: Seat, gains: str) -> None:
    line = line_from(game, "successes", scheme=game.state.work.scheme, name=game.players[seat])
    game.say(line, mark="success")
    game.say(gains, minor=True)


def shirking(game: AnyFlat, seat: Seat, cost: str) -> None:
    line = line_from(game, "excuses", scheme=game.state.work.scheme, name=game.players[seat])
    game.say(line, mark="shirk")
    game.say(cost, minor=True)


def wrath(game: AnyFlat, seats: Sequence[Seat]) -> None:
    power = game.state.authority.rstrip(".")
    game.say(f"The Wrath falls on {names(game, seats)}, in the form of {power}.", mark="wrath")


def hands(game: AnyFlat) -> list[Cards]:
    return [
        Cards(f"{game.players[seat]}’s hand", [cards.face_up(card) for card in bro.hand])
        for seat, bro in game.state.bros.items()
        if bro.hand
    ]


def endings(game: AnyFlat, verdict: str, won: Sequence[Seat], lost: Sequence[Seat]) -> None:
    asks = {
        "won": "You won. How do you enjoy it?",
        "lost": "You have to find work. What is the job, and how is your first day?",
        "other": "How does life go on for you?",
    }
    fates = {
        seat: "won" if seat in won else "lost" if seat in lost else "other" for seat in game.playing
    }
    cues = [
        Cue(seat, game.players[seat], asks[fate], line_from(game, fate))
        for seat, fate in fates.items()
    ]
    game.say(verdict, mark="verdict", cues=cues, facts={"winners": list(won)})


def summed_up(events: Sequence[Event]) -> str:
    marks = [event.mark for event in events]
    tally = (
        f"{counted(marks.count('work'), 'scheme')}. {marks.count('success') or 'None'} came off."
    )
    verdicts = [event.text for event in events if event.mark == "verdict"]
    return " ".join([tally, *verdicts]) if "work" in marks else ""
