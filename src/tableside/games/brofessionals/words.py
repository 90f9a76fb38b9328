"""Narration that both editions share. It decides nothing."""

import re
from collections.abc import Sequence
from copy import deepcopy
from typing import Any

from msgspec.structs import replace

from tableside.engine import (
    Cue,
    Event,
    Moment,
    Seat,
    Widget,
    counted,
    listed,
    notes,
    story_so_far,
    telling_of,
)
from tableside.games.brofessionals import moments
from tableside.games.brofessionals.state import TABLES, AnyFlat
from tableside.props.card_sums import Match
from tableside.props.cards import CardCode, named, rank_name, short

PITCH = "Name a get-rich-quick scheme that grows from one of your Vices"
IDEAS = 4
LONGEST_TITLE = 60
LONGEST_QUOTE = 70
EPILOGUES = {
    "won": "You won. How do you enjoy it?",
    "lost": "You have to find work. What is the job, and how is your first day?",
    "other": "How does life go on for you?",
}


def notebook(game: AnyFlat) -> dict[str, Any]:
    """The jokes used lately, the scheme that each was given, and this Work's title and plan."""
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


def cue(game: AnyFlat, seat: Seat, question: str, example: str = "", *ideas: str) -> Cue:
    return Cue(seat, game.players[seat], question, example, ideas)


def opening(game: AnyFlat) -> None:
    """C1: the Landlord demands the rent, and each player pitches a scheme."""
    state, cues = game.state, []
    if not state.built_in:
        cues.append(Cue(state.landlord, "The Landlord", "You want the rent. Demand it."))
    game.say("The rent is due", chapter=True, mark="opening")
    for seat, bro in state.bros.items():
        ideas = [TABLES.line(game, "schemes").rstrip(".") for _ in range(IDEAS)]
        notebook(game)["ideas"][str(seat)] = ideas[0]
        vices = listed((f"‘{vice.rstrip('.')}’" for vice in bro.vices), "or")
        cues.append(cue(game, seat, f"{PITCH}: {vices}.", ideas[0], *ideas))
        background = re.sub(r"^(An?|The) ", lambda word: word[0].lower(), bro.background)
        facts = [f"is {background}", *(vice[0].upper() + vice[1:] for vice in bro.vices)]
        game.report(seat, " ".join(f if f[-1] in ".!?…" else f"{f}." for f in facts), "flatmate")
    demand = TABLES.line(game, "demands")
    shown = Moment("The rent is due", demand, seconds=6, sound="knock", drawing="landlord-2")
    game.say(demand, mark="landlord", cues=cues, wait=True, show=shown)
    notebook(game)["pitched_at"] = story_so_far(game)[-1].id


def title_and_plan(scheme: str) -> tuple[str, str]:
    """`Raccoon Valet: they already wear the gloves`. A long one is cut where it first pauses."""
    pause = (
        r": | [-–—] " if len(scheme) <= LONGEST_TITLE else r": | [-–—] |(?<=\w{4})[.,;] |(?<=[!?]) "
    )
    title, *plan = re.split(pause, scheme, maxsplit=1)
    if len(title) > LONGEST_TITLE:
        return f"{title[: LONGEST_TITLE - 1].rsplit(' ', 1)[0]}…", scheme.rstrip(".")
    return title.rstrip(".") or scheme, "".join(plan).rstrip(".")


def is_a_name(title: str) -> bool:
    """`Rent-a-Goose` is, and `We sell the stairs` is not."""
    words = title.split()
    return not (words and (words[0][0].islower() or words[-1][0].islower()))


def as_a_name(title: str) -> str:
    return title if is_a_name(title) else f"“{title}”"


def in_full(scheme: str) -> str:
    """As the end of a sentence."""
    title, plan = title_and_plan(scheme)
    stop = "" if scheme.endswith(("!", "?", "…")) else "."
    if is_a_name(title):
        return f"{title}: {plan}{stop}" if plan else title + stop
    return f"“{scheme.rstrip('.')}”{stop}"


def new_work(game: AnyFlat, seat: Seat, trouble: str = "") -> None:
    """C1: it is about their own scheme, unless a person as Landlord has words for the `trouble`."""
    name, kept = game.players[seat], notebook(game)
    pitch = telling_of(game, kept["pitched_at"], seat) if "pitched_at" in kept else ""
    idea = kept["ideas"].pop(str(seat), "")
    scheme = " ".join((trouble or pitch or idea or TABLES.line(game, "schemes")).split())
    title, plan = title_and_plan(scheme)
    kept["plan"] = plan[:1].upper() + plan[1:] if len(plan) <= LONGEST_QUOTE else ""
    told = f"{name} launches {in_full(scheme)}"
    if trouble and not plan:
        told = f"{title}. It falls to {name}."
    elif pitch and not (trouble or idea):
        plan = told = TABLES.line(game, "sequels", name=name, scheme=as_a_name(title))
    kept["scheme"] = title
    asked = cue(game, seat, f"How does {as_a_name(title)} turn out?")
    line = plan[:1].upper() + plan[1:200]
    shown = Moment(
        title, line, None, f"{name} is called to work.", moments.to_read(line), "knock", seat=seat
    )
    game.say(title, chapter=True, mark="work", show=shown)
    game.say(told, mark="scheme", cues=[asked])


def landed_with(game: AnyFlat, seat: Seat) -> None:
    scheme = as_a_name(notebook(game)["scheme"])
    question = f"You have been landed with {scheme}. How does it turn out?"
    game.say(f"It is {game.players[seat]}’s problem now.", cues=[cue(game, seat, question)])


def targets(game: AnyFlat) -> None:
    if turned := [target.card for target in game.work.targets]:
        game.say(f"The Landlord turns up {named(turned)}.", minor=True)
    else:
        game.say("There is not a number card left in the deck, so nothing comes of it.")


def match(game: AnyFlat, seat: Seat, laid: Match, target: CardCode) -> None:
    game.report(
        seat, f"lays {named(laid.cards)}: {laid}.", "match", moments.match(game, seat, laid, target)
    )


def quip(game: AnyFlat, table: str, /, **seats: Seat) -> str:
    """A line about these players and the scheme."""
    names = {blank: game.players[seat] for blank, seat in seats.items()}
    return TABLES.line(game, table, scheme=as_a_name(notebook(game)["scheme"]), **names)


def success(game: AnyFlat, seat: Seat, effect: str, in_short: str) -> None:
    line = quip(game, "successes", name=seat)
    shown = Moment(
        "It works!", line, None, in_short, moments.to_read(line, in_short), "win", "money"
    )
    game.say(line, mark="success", show=shown)
    game.say(effect, minor=True)


def shirk(game: AnyFlat, seat: Seat, effect: str, in_short: str) -> None:
    line, title = quip(game, "excuses", name=seat), f"{game.players[seat]} shirks"
    shown = Moment(title, line, None, in_short, moments.to_read(line, in_short), "lose", seat=seat)
    game.say(line, mark="shirk", show=shown)
    game.say(effect, minor=True)


def buck(game: AnyFlat, by: Seat, was: Seat, to: Seat) -> None:
    line = quip(game, "volunteers" if to == by else "bucks", by=by, to=to)
    flight = moments.lined_up(game, {was: "", to: ""}, flying="money")
    result = f"It is {game.players[to]}’s problem now."
    game.say(line, mark="buck", show=Moment("The buck", line, flight, result, 5, "whoosh"))
    landed_with(game, to)


def pockets(game: AnyFlat, thefts: list[tuple[Seat, CardCode, Seat]]) -> None:
    names, (by, _, victim) = game.players, thefts[0]
    told = " ".join(f"{names[a]} takes {short(card)} from {names[b]}." for a, card, b in thefts)
    if len({card for _, card, _ in thefts}) < len(thefts):
        told += " That is the luck of a blind pick."
    taken = moments.laid_out("Taken", [card for _, card, _ in thefts])
    shown = Moment(
        f"{names[by]} picks a pocket", "Only you two see this.", taken, told, 5, "whoosh"
    )
    game.say(told, minor=True, mark="secret", audience=(by, victim), show=shown)


def joining(game: AnyFlat, seat: Seat) -> None:
    game.say(quip(game, "joinings", name=seat), mark="team")


def event(game: AnyFlat, seat: Seat, card: CardCode) -> None:
    """C12: each face card and the Joker has a table of events, which change no score."""
    rank = rank_name(card)
    line = TABLES.line(game, rank.lower(), name=game.players[seat])
    turned, result = moments.laid_out(rank, [card]), "Just a twist in the story."
    shown = Moment(f"{rank}!", line, turned, result, moments.to_read(line))
    game.say(f"{rank}! {line}", mark="event", show=shown)


def wrath(game: AnyFlat, victims: dict[Seat, str], why: str = "") -> None:
    """Each victim comes with what it costs them."""
    power = game.state.authority.rstrip(".")
    has_been_seen, notebook(game)["wrath_seen"] = "wrath_seen" in notebook(game), True
    line = f"Once again, {power}." if has_been_seen else f"It takes the form of {power}."
    seconds = 6 if why else 3 if has_been_seen else 4
    who = moments.lined_up(game, victims)
    shown = Moment("The Wrath", line, who, why, seconds, "slam", moments.RAGE)
    game.say(
        f"The Wrath falls on {game.names(victims)}, in the form of {power}.",
        mark="wrath",
        show=shown,
    )


def endings(game: AnyFlat, verdict: str, won: Sequence[Seat], lost: Sequence[Seat] = ()) -> None:
    fates = {s: "won" if s in won else "lost" if s in lost else "other" for s in game.playing}
    cues = [cue(game, s, EPILOGUES[fate], TABLES.line(game, fate)) for s, fate in fates.items()]
    game.say(
        verdict,
        mark="verdict",
        cues=cues,
        facts={"winners": list(won)},
        show=moments.verdict(game, verdict, won, lost),
    )


def summed_up(game: AnyFlat, events: Sequence[Event]) -> tuple[str, list[Widget]]:
    marks = [event.mark for event in events]
    schemes, successes = counted(marks.count("work"), "scheme"), marks.count("success") or "None"
    verdicts = [event.text for event in events if event.mark == "verdict"]
    line = " ".join([f"{schemes}. {successes} came off.", *verdicts]) if "work" in marks else ""
    return line, []
