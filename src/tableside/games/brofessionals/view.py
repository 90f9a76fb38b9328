"""The parts of the scene that both editions show."""

from collections.abc import Callable, Iterable
from functools import cache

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
)
from tableside.games.brofessionals.state import TABLES, AnyFlat, Bro
from tableside.props import cards
from tableside.props.cards import CardCode

TEMPERS = 4
"""The Landlord's faces, short of the Wrath's own."""
TYPE_A_SUM = Tap("Type a sum", "type_sum", asks=("sum",))


def lobby(game: AnyFlat, viewer: Seat | None) -> Scene:
    state = game.state
    landlord = "the built-in one" if state.landlord is None else game.players[state.landlord]
    facts = [("Landlord", landlord), ("Flatmates", game.names(game.playing))]
    if state.authority:
        facts.append(("Authority Power", state.authority))
    shown = [Sheet("The flat", facts), *characters(game, viewer), how_to_play(game)]
    return Scene("Moving in", shown)


def in_play(game: AnyFlat, viewer: Seat | None, aim: str) -> Scene:
    """For an edition to fill in. The `aim` is on show while the schemes are pitched."""
    state = game.state
    facts = [
        ("The Wrath", state.authority),
        ("Deck", counted(len(state.deck.pile), "card")),
        ("Discards", " ".join(map(cards.short, cards.in_order(state.deck.discards))) or "none"),
    ]
    deck = Sheet("The Landlord and the deck", facts, folded=True)
    aside = [*characters(game, viewer), how_to_play(game), deck]
    if state.works:
        return Scene("Back at the flat", front=[], aside=aside)
    return Scene("The rent is due", front=[], aside=aside, line=aim * bool(game.cues))


def the_end(game: AnyFlat, viewer: Seat | None, scores: Counters, verdict: str) -> Scene:
    hands = [
        Cards(f"{game.players[seat]}’s hand", [cards.face_up(card) for card in bro.hand])
        for seat, bro in game.state.bros.items()
        if bro.hand
    ]
    return Scene("The reckoning", [scores], verdict, aside=[*hands, *characters(game, viewer)])


def whose(game: AnyFlat, seat: Seat, viewer: Seat | None) -> str:
    return "Your" if seat == viewer else f"{game.players[seat]}’s"


def landlord(caption: str, nearness: float, level: int = 0, out_of: int = 0) -> Portrait:
    """`nearness` is of the Wrath, which has come at 1."""
    return Portrait(f"landlord-{int(TEMPERS * min(nearness, 1))}", caption, level, out_of)


def figures(bro: Bro, *scores: str) -> list[Figure]:
    found = [Figure(it.title(), known(getattr(bro, it)), drawing=it) for it in scores]
    return [Figure("Cards", len(bro.hand), look="cards"), *found]


@cache
def _by_topic(table: str) -> dict[str, str]:
    return dict(line.split(": ", 1) for line in TABLES.entries(table))


def how_to_play(game: AnyFlat) -> Sheet:
    return Sheet("How to play", list(_by_topic(game.in_short).items()), folded=True)


def characters(game: AnyFlat, viewer: Seat | None) -> list[Widget]:
    """The viewer's own first, and open."""
    bros = game.state.bros
    seats = sorted(bros.keys() & set(game.playing), key=lambda seat: (seat != viewer, seat))
    names = {seat: "You" if seat == viewer else game.players[seat] for seat in seats}
    return [Sheet(names[seat], _facts(bros[seat]), folded=seat != viewer) for seat in seats]


def _facts(bro: Bro) -> list[tuple[str, str]]:
    facts = [("Background", bro.background), *(("Vice", vice) for vice in bro.vices)]
    if goal := known(getattr(bro, "goal", None)):
        is_achieved = known(getattr(bro, "achieved", None))
        facts.append(("Secret Goal", f"{goal} (Achieved.)" if is_achieved else goal))
    return [(name, fact) for name, fact in facts if fact]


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
        make_it = Tap(f"Make the {it.value} with", "match", {"target": it.card}, stays=True)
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
    note = hint if held else "You have no cards."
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
