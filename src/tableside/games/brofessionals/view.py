"""The parts of the scene that both editions show."""

from collections.abc import Callable

from tableside.engine import Cards, Counters, Scene, Seat, Sheet, Tally, Widget, counted, known
from tableside.games.brofessionals.state import TABLES, AnyFlat, Bro
from tableside.props import cards


def lobby(game: AnyFlat, viewer: Seat | None) -> Scene:
    state = game.state
    landlord = "the built-in one" if state.landlord is None else game.players[state.landlord]
    facts = [("Landlord", landlord), ("Flatmates", game.names(game.playing))]
    if state.authority:
        facts.append(("Authority Power", state.authority))
    shown = [Sheet("The flat", facts), *characters(game, viewer), how_to_play(game)]
    return Scene("Moving in", shown)


def in_play(
    game: AnyFlat, viewer: Seat | None, title: str, scores: Counters, front: list[Widget]
) -> Scene:
    state = game.state
    facts = [
        ("The Wrath", state.authority),
        ("Deck", counted(len(state.deck.pile), "card")),
        ("Discards", " ".join(map(cards.short, cards.in_order(state.deck.discards))) or "none"),
    ]
    deck = Sheet("The Landlord and the deck", facts, folded=True)
    title = title or ("Back at the flat" if state.works else "The rent is due")
    return Scene(title, [scores, how_to_play(game), *characters(game, viewer), deck], front=front)


def the_end(game: AnyFlat, viewer: Seat | None, scores: Counters, verdict: str) -> Scene:
    hands = [
        Cards(f"{game.players[seat]}’s hand", [cards.face_up(card) for card in bro.hand])
        for seat, bro in game.state.bros.items()
        if bro.hand
    ]
    return Scene("The reckoning", [scores, *hands, *characters(game, viewer)], verdict)


def whose(game: AnyFlat, seat: Seat, viewer: Seat | None) -> str:
    return "Your" if seat == viewer else f"{game.players[seat]}’s"


def scoreboard(
    game: AnyFlat, title: str, columns: list[str], doing: Callable[..., tuple[str, str]]
) -> Counters:
    rows = []
    for seat, bro in game.state.bros.items():
        busy, mark = doing(game, seat)
        numbers = [known(getattr(bro, column.lower())) for column in columns]
        note = " · ".join(filter(None, [counted(len(bro.hand), "card"), busy]))
        rows.append(Tally(game.players[seat], seat, numbers, note, mark))
    return Counters(title, columns, rows)


def how_to_play(game: AnyFlat) -> Sheet:
    lines = (line.partition(": ") for line in TABLES.entries(game.in_short))
    return Sheet("How to play", [(topic, rule) for topic, _, rule in lines], game.state.works > 0)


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


def targets(game: AnyFlat) -> list[Widget]:
    faces = []
    for it in game.work.targets if game.state.work else ():
        caption = it.made_by or (f"now {it.value}" if it.value != cards.height(it.card) else "")
        mark = "matched" if it.made_by else "moved" if caption else ""
        faces.append(cards.face_up(it.card, caption, mark))
    return [Cards("Targets" if faces[1:] else "Target", faces)] if faces else []


def hand(game: AnyFlat, viewer: Seat | None, *, at_work: bool, note: str = "") -> list[Widget]:
    if viewer is None or viewer not in game.state.bros:
        return []
    held = game.hand(viewer)
    hint = _hint(game, viewer) if at_work and game.rules.hints else ""
    note = " ".join(filter(None, ["" if held else "You have no cards.", note, hint]))
    return [Cards("Your hand", [cards.face_up(card) for card in held], note, pickable=at_work)]


def _hint(game: AnyFlat, seat: Seat) -> str:
    """C9: the table points out a match that the hand holds."""
    for target in game.work.unmatched:
        if found := game.pool(seat).match(target.value):
            return f"Hint: {found.printed} makes the {target.value}."
    return "Hint: these cards make no target."
