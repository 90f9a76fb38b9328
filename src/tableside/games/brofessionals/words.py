"""Narration that both editions share. It decides nothing."""

import re
from collections.abc import Sequence
from copy import deepcopy
from typing import Any

from msgspec.structs import replace

from tableside.engine import Cue, Event, Seat, Widget, counted, notes
from tableside.games.brofessionals.state import TABLES, AnyFlat
from tableside.props.card_sums import Match
from tableside.props.cards import CardCode, named, rank_name

PITCH = "Pitch a get-rich-quick scheme that grows from one of your Vices"
EPILOGUES = {
    "won": "You won. How do you enjoy it?",
    "lost": "You have to find work. What is the job, and how is your first day?",
    "other": "How does life go on for you?",
}


def notebook(game: AnyFlat) -> dict[str, Any]:
    """The jokes used lately, the scheme that each was given to pitch, and this Work's title."""
    state, kept = game.state, notes(game)
    if "scheme" not in kept:
        kept["lines_used"] = deepcopy(state.lines_used) | kept.get("lines_used", {})
        kept["ideas"] = {str(seat): bro.idea for seat, bro in state.bros.items()}
        kept["scheme"] = state.work.scheme if state.work else ""
    return kept


def written_into(game: AnyFlat) -> Any:
    """Views have the notebook in their `state`, and so do release 1's saves."""
    state, kept = game.state, notebook(game)
    bros = {s: replace(bro, idea=kept["ideas"].get(str(s), "")) for s, bro in state.bros.items()}
    work = state.work and replace(state.work, scheme=kept["scheme"])
    return replace(state, bros=bros, work=work, lines_used=kept["lines_used"])


def cue(game: AnyFlat, seat: Seat, question: str, example: str = "") -> Cue:
    return Cue(seat, game.players[seat], question, example)


def opening(game: AnyFlat) -> None:
    """C1: the Landlord demands the rent, and each player pitches a scheme."""
    state, cues = game.state, []
    if not state.built_in:
        cues.append(Cue(state.landlord, "The Landlord", "You want the rent. Demand it."))
    game.say("The rent is due", chapter=True, mark="opening")
    for seat, bro in state.bros.items():
        idea = notebook(game)["ideas"][str(seat)] = TABLES.line(game, "schemes").rstrip(".")
        question = f"{PITCH}: {'; '.join(bro.vices)}. Or talk up this one. {idea}."
        cues.append(cue(game, seat, question, TABLES.line(game, "pitches", scheme=idea)))
        background = re.sub(r"^(An?|The) ", lambda word: word[0].lower(), bro.background)
        facts = [f"is {background}", *(vice[0].upper() + vice[1:] for vice in bro.vices)]
        game.report(seat, " ".join(f if f[-1] in ".!?…" else f"{f}." for f in facts), "flatmate")
    game.say(TABLES.line(game, "demands"), mark="landlord", cues=cues, wait=True)


def new_work(game: AnyFlat, seat: Seat, trouble: str = "") -> None:
    """`trouble` is a human Landlord's own words for it."""
    name, idea = game.players[seat], notebook(game)["ideas"].pop(str(seat), "")
    title, _, plan = (trouble or idea or TABLES.line(game, "schemes")).partition(": ")
    if not plan and len(title) > 40:
        title, plan = "The Big Idea", title
    notebook(game)["scheme"] = title
    launch = f"{name} launches {title}: {plan.rstrip('.')}."
    asked = cue(game, seat, f"How do you go about {title}, and how does it turn out?")
    game.say(title, chapter=True, mark="work")
    told = launch if plan else f"{title.rstrip('.')}. It falls to {name}."
    game.say(told, mark="scheme", cues=[asked])


def landed_with(game: AnyFlat, seat: Seat) -> None:
    question = f"You have been landed with {notebook(game)['scheme']}. How does it turn out?"
    game.say(f"It is {game.players[seat]}’s problem now.", cues=[cue(game, seat, question)])


def targets(game: AnyFlat) -> None:
    if turned := [target.card for target in game.work.targets]:
        game.say(f"The Landlord turns up {named(turned)}.", minor=True)
    else:
        game.say("There is not a number card left in the deck, so nothing comes of it.")


def match(game: AnyFlat, seat: Seat, laid: Match) -> None:
    game.report(seat, f"lays {named(laid.cards)}: {laid}.", "match")


def quip(game: AnyFlat, table: str, mark: str, /, effect: str = "", **seats: Seat) -> None:
    """A line about these players and the scheme, and then plainly what came of it."""
    names = {blank: game.players[seat] for blank, seat in seats.items()}
    game.say(TABLES.line(game, table, scheme=notebook(game)["scheme"], **names), mark=mark)
    if effect:
        game.say(effect, minor=True)


def event(game: AnyFlat, seat: Seat, card: CardCode) -> None:
    """C12: each face card and the Joker has a table of events, which change no score."""
    rank = rank_name(card)
    game.say(f"{rank}! {TABLES.line(game, rank.lower(), name=game.players[seat])}", mark="event")


def wrath(game: AnyFlat, seats: Sequence[Seat]) -> None:
    power = game.state.authority.rstrip(".")
    game.say(f"The Wrath falls on {game.names(seats)}, in the form of {power}.", mark="wrath")


def endings(game: AnyFlat, verdict: str, won: Sequence[Seat], lost: Sequence[Seat] = ()) -> None:
    fates = {s: "won" if s in won else "lost" if s in lost else "other" for s in game.playing}
    cues = [cue(game, s, EPILOGUES[fate], TABLES.line(game, fate)) for s, fate in fates.items()]
    game.say(verdict, mark="verdict", cues=cues, facts={"winners": list(won)})


def summed_up(game: AnyFlat, events: Sequence[Event]) -> tuple[str, list[Widget]]:
    marks = [event.mark for event in events]
    schemes, successes = counted(marks.count("work"), "scheme"), marks.count("success") or "None"
    verdicts = [event.text for event in events if event.mark == "verdict"]
    line = " ".join([f"{schemes}. {successes} came off.", *verdicts]) if "work" in marks else ""
    return line, []
