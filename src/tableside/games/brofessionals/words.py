"""Narration that both editions share. It decides nothing."""

from collections.abc import Sequence
from typing import Any, TypeAlias

from tableside.engine import Cards, Cue, Event, Seat, counted, listed
from tableside.games.brofessionals.flat import Flatshare
from tableside.games.brofessionals.matching import named
from tableside.games.brofessionals.state import Target
from tableside.props import cards
from tableside.props.cards import Card

AnyFlat: TypeAlias = Flatshare[Any, Any]

DEMANDS = (
    "The Landlord is at the door. The rent was due on the first, and it is no longer that year.",
    "An envelope slides under the door. It is followed by a second, and then by the Landlord.",
    "The Landlord has let themself in, made tea, and is waiting on the sofa with the rent book.",
    "The flat has been pretending to be out for three weeks. The Landlord can see their feet.",
)
PITCHES = (
    "Hear me out. {scheme}. It practically runs itself.",
    "{scheme}. I have already made the logo.",
    "Nobody panic. {scheme}. We will be rich by Thursday.",
    "It came to me in the bath. {scheme}.",
)
SUCCESSES = (
    "Against all advice, {scheme} works.",
    "{scheme} turns a profit. Nobody is more alarmed than {name}.",
    "A member of the public pays real money for {scheme}. {name} has to sit down.",
    "{scheme} is a triumph, in the sense that nobody is pressing charges.",
    "Thanks to {name}, {scheme} comes off. It was suspiciously like having a job.",
    "{scheme} pays out, mostly in coins and one foreign stamp.",
)
EXCUSES = (
    "{name} goes to fetch something, and is next seen on Thursday.",
    "{name} explains that {scheme} was always more of a concept.",
    "{name} feels a cold coming on, some time next month, and lies down to be safe.",
    "{name} leaves a coat on a chair to suggest continued involvement.",
    "{name} has never heard of {scheme}, and resents the question.",
    "{name} backs slowly into a hedge.",
)
ENDINGS = {
    "won": (
        "I have not moved from the sofa since. People come to me for advice.",
        "I am writing a book about my method. I have not started it. That is the method.",
        "I put it all down to staying in bed at the key moments.",
    ),
    "lost": (
        "I have a lanyard now. Please do not look at me.",
        "It turns out that there is a seven o’clock in the morning as well.",
        "They made me Employee of the Month. I have never been so ashamed.",
    ),
    "other": (
        "I have learned nothing, and I have an idea for next month.",
        "I still live here. I think. Nobody has said.",
        "I maintain that it would have worked with more pigeons.",
    ),
}


def names(game: AnyFlat, seats: Sequence[Seat]) -> str:
    return listed(game.players[seat] for seat in seats)


def _filled(line: str, **blanks: str) -> str:
    # Not format(): the line may be from a group's own table, with any braces in it.
    for blank, text in blanks.items():
        line = line.replace(f"{{{blank}}}", text)
    return line


def _fresh_scheme(game: AnyFlat) -> str:
    schemes, tried = game.table("schemes"), game.state.schemes_tried
    if len(tried) >= min(len(schemes), 36):
        tried.clear()
    tried.append(game.whim([n for n in range(len(schemes)) if n not in tried]))
    return str(schemes[tried[-1]]).rstrip(".")


def opening(game: AnyFlat) -> None:
    """C1."""
    state, cues = game.state, []
    if not state.built_in:
        cues.append(Cue(state.landlord, "The Landlord", "You want the rent. Demand it."))
    for seat, bro in state.bros.items():
        ask = f"Pitch a get-rich-quick scheme that grows from one of your Vices: {'; '.join(bro.vices)}."
        pitch = _filled(PITCHES[seat % len(PITCHES)], scheme=_fresh_scheme(game))
        cues.append(Cue(seat, game.players[seat], ask, pitch))
    game.say("The rent is due", chapter=True, mark="opening")
    for seat, bro in state.bros.items():
        vices = ". ".join(vice.rstrip(".") for vice in bro.vices)
        game.say(f"{game.players[seat]} is {bro.background}. {vices}.", mark="flatmate")
    game.say(game.whim(DEMANDS), mark="landlord", cues=cues, wait=True)


def new_work(game: AnyFlat, seat: Seat, trouble: str = "") -> None:
    """`trouble` is a human Landlord's own words for it."""
    name = game.players[seat]
    title, _, plan = (trouble or _fresh_scheme(game)).partition(": ")
    if not plan and len(title) > 40:
        title, plan = f"{name}’s Big Idea", title
    game.state.work.scheme = title
    game.say(title, chapter=True, mark="work")
    game.say(
        f"{name} has a plan: {plan.rstrip('.')}." if plan else f"It falls to {name}.",
        mark="scheme",
        cues=[Cue(seat, name, f"How do you go about {title}, and how does it turn out?")],
    )


def targets(game: AnyFlat) -> None:
    if turned := [target.card for target in game.state.work.targets]:
        game.say(f"The Landlord turns up {named(turned)}.", minor=True)
    else:
        game.say("There is not a number card left in the deck, so nothing comes of it.")


def event(game: AnyFlat, seat: Seat, card: Card) -> None:
    """C12."""
    line = game.whim(game.table(cards.rank_name(card).lower()))
    game.say(f"{cards.rank_name(card)}! {_filled(line, name=game.players[seat])}", mark="event")


def match(game: AnyFlat, seat: Seat, laid: list[Card], target: Target) -> None:
    how = f"{target.made_by} = {target.value}" if len(laid) > 1 else f"a plain {target.value}"
    game.say(f"{game.players[seat]} lays {named(laid)}: {how}.", mark="match")


def success(game: AnyFlat, seat: Seat, gains: str) -> None:
    line = _filled(game.whim(SUCCESSES), scheme=game.state.work.scheme, name=game.players[seat])
    game.say(line, mark="success")
    game.say(gains, minor=True)


def shirking(game: AnyFlat, seat: Seat, cost: str) -> None:
    line = _filled(game.whim(EXCUSES), scheme=game.state.work.scheme, name=game.players[seat])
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
        Cue(seat, game.players[seat], asks[fate], ENDINGS[fate][(seat + game.state.works) % 3])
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
