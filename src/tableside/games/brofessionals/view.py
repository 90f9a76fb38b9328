"""The parts of the scene that both editions show."""

from collections.abc import Callable, Iterable
from functools import cache, lru_cache
from typing import Literal

from tableside.engine import (
    Cards,
    Counters,
    Figure,
    Portrait,
    Scene,
    Seat,
    Sheet,
    Tap,
    Widget,
    counted,
    known,
    listed,
    notes,
)
from tableside.games.brofessionals.state import TABLES, AnyFlat, Bro
from tableside.props import cards
from tableside.props.cards import CardCode

TEMPERS = 4
"""The Landlord's faces, short of the Wrath's own."""
PILES: dict[str, Literal["cards", "chips"]] = {"cards": "cards", "effort": "chips"}
PICKING = "Pick the cards first, and then the target."
TYPE_A_SUM = Tap("Type a sum", "type_sum", asks=("sum",))


def lobby(game: AnyFlat, viewer: Seat | None) -> Scene:
    state = game.state
    landlord = "the built-in one" if state.landlord is None else game.players[state.landlord]
    facts = [("Landlord", landlord), ("Flatmates", game.names(game.playing))]
    if state.authority:
        facts.append(("Authority Power", state.authority))
    shown = [Sheet("The flat", facts), *characters(game, viewer), how_to_play(game.in_short)]
    return Scene("Moving in", shown)


def in_play(game: AnyFlat, viewer: Seat | None, aim: str) -> Scene:
    """For an edition to fill in. The `aim` is on show while the schemes are pitched."""
    state = game.state
    facts = [
        ("The Wrath", state.authority),
        ("Deck", counted(len(state.deck.pile), "card")),
        ("Discards", _in_a_row(*state.deck.discards)),
    ]
    deck = Sheet("The Landlord and the deck", facts, folded=True)
    aside = [*characters(game, viewer), how_to_play(game.in_short), deck]
    if state.works:
        return Scene("Back at the flat", front=[], aside=aside)
    return Scene("The rent is due", front=[], aside=aside, line=aim * bool(game.cues))


@lru_cache(maxsize=8)
def _in_a_row(*pile: CardCode) -> str:
    return " ".join(map(cards.short, cards.in_order(pile))) or "none"


def the_end(game: AnyFlat, viewer: Seat | None, scores: Counters, verdict: str) -> Scene:
    hands = [
        Cards(f"{game.players[seat]}’s hand", [cards.face_up(card) for card in bro.hand])
        for seat, bro in game.state.bros.items()
        if bro.hand
    ]
    return Scene("The reckoning", [scores], verdict, aside=[*hands, *characters(game, viewer)])


def scheme(game: AnyFlat) -> tuple[str, str]:
    """The Work's title, and the plan as it was pitched."""
    return game.work.scheme or "A Work", notes(game).get("plan", "")


def whose(game: AnyFlat, seat: Seat, viewer: Seat | None) -> str:
    return "Your" if seat == viewer else f"{game.players[seat]}’s"


def landlord(caption: str, nearness: float, level: int = 0, out_of: int = 0) -> Portrait:
    """`nearness` is of the Wrath, which has come at 1."""
    return Portrait(f"landlord-{int(TEMPERS * min(nearness, 1))}", caption, level, out_of)


def figures(bro: Bro, *scores: str) -> list[Figure]:
    found = [figure(it, known(getattr(bro, it))) for it in scores]
    return [figure("cards", len(bro.hand)), *found]


# What seldom changes is made once, and a page then sees at a glance that it has not.
@lru_cache(maxsize=256)
def figure(score: str, value: int | None) -> Figure:
    if look := PILES.get(score):
        return Figure(score.title(), value, look=look)
    return Figure(score.title(), value, drawing=score)


@cache
def _by_topic(table: str) -> dict[str, str]:
    return dict(line.split(": ", 1) for line in TABLES.entries(table))


@cache
def how_to_play(table: str) -> Sheet:
    return Sheet("How to play", list(_by_topic(table).items()), folded=True)


def characters(game: AnyFlat, viewer: Seat | None) -> list[Widget]:
    """The viewer's own first, and open."""
    found: list[Widget] = []
    for seat in game.playing:
        if bro := game.state.bros.get(seat):
            goal = known(getattr(bro, "goal", None))
            if goal and known(getattr(bro, "achieved", None)):
                goal += " (Achieved.)"
            name = "" if seat == viewer else game.players[seat]
            found.insert(len(found) if name else 0, _sheet(name, bro.background, goal, *bro.vices))
    return found


@lru_cache(maxsize=64)
def _sheet(name: str, background: str, goal: str | None, *vices: str) -> Sheet:
    facts = [("Background", background), *(("Vice", it) for it in vices), ("Secret Goal", goal)]
    return Sheet(name or "You", [(it, fact) for it, fact in facts if fact], folded=bool(name))


def needed(game: AnyFlat) -> str:
    values = [str(target.value) for target in game.work.unmatched]
    return listed(values) if len(values) < 4 else f"{len(values)} targets"


def targets(game: AnyFlat, is_working: bool, taps: Callable[[CardCode], Iterable[Tap]]) -> Cards:
    """A worker who has several to make says which, by touching it."""
    faces, touched, unmatched = [], {}, game.work.unmatched
    for it in game.work.targets:
        caption = it.made_by or (f"now {it.value}" if it.value != cards.height(it.card) else "")
        mark = "matched" if it.made_by else "moved" if caption else ""
        faces.append(cards.face_up(it.card, caption, mark))
    for it in unmatched:
        make_it = Tap(f"Make the {it.value} with", "match", {"target": it.card}, (), PICKING, True)
        touched[it.card] = [*[make_it] * (is_working and len(unmatched) > 1), *taps(it.card)]
    return Cards("Targets" if faces[1:] else "Target", faces, look="table", taps=touched)


def hand(
    game: AnyFlat, seat: Seat, uses: Callable[[CardCode], tuple[str, list[Tap]]], *, at_work: bool
) -> Cards:
    """`uses` gives a card's caption, and the moves that touching it offers."""
    held = {card: uses(card) for card in game.hand(seat)}
    hint = _hint(game, seat) if at_work and game.rules.hints else ""
    faces = [cards.face_up(card, held[card][0]) for card in game.hand(seat)]
    taps = {card: taps for card, (_, taps) in held.items() if taps}
    note = hint if held else "You have no cards, until you draw some."
    return Cards("Your hand", faces, note, pickable=at_work, look="fan", taps=taps)


def _hint(game: AnyFlat, seat: Seat) -> str:
    """C9: the table points out a match that the hand holds."""
    for target in game.work.unmatched:
        if found := game.pool(seat).match(target.value):
            return f"Hint: {found.printed} makes the {target.value}."
    return "Hint: these cards make no target."


def sets(unlucky: str) -> list[Tap]:
    """They are rare, so they show only when they can be laid."""
    return [
        Tap("Unlucky set", "unlucky_set", asks=("victim",), note=unlucky),
        Tap("Lucky set", "lucky_set"),
    ]


def tips(table: str, **matters: object) -> dict[str, str]:
    """Of those that matter now, in the order given."""
    return {name: _by_topic(table)[name] for name in matters if matters[name]}
