"""What a sheet's game shows: one card, large, with the counters under it."""

from typing import TYPE_CHECKING

from tableside.engine import Badge, Dials, Dossier, Scene, Seat, StoryCard, Tap, Widget, listed
from tableside.props import prose
from tableside.sheet_games import drawing, faces, roles, words
from tableside.sheet_games.playbook import in_words, signed

if TYPE_CHECKING:
    from tableside.sheet_games.game import SheetGame

TIP = "Anyone can pass a card over. Nobody is told who, and nobody asks why."
SHARING_TIP = (
    "Each role reads its own part of each card. If you share a phone, pass it on each time."
)
PASSED = "That card was passed over, and has left the story."


def scene(game: "SheetGame", viewer: Seat | None) -> Scene:
    book, state = game.playbook, game.state
    if game.status == "lobby":
        return Scene(book.title, [words.cast(game)] if state.roles else [])
    found = Scene(_title(game), aside=[faces.at_hand(book)] if book.at_hand else [])
    cards: list[Widget] = [*_cards(game, viewer)]
    counters: list[Widget] = [_dials(game)] if state.counters else []
    found.widgets = [_list(game)] if book.items is not None else []
    if game.status == "over":
        # With nothing in front, a phone has room to ask for last words.
        found.widgets = [*cards, *counters, *(found.widgets if state.items else [])]
        return found
    found.front = [*cards, *counters]
    if viewer is None:
        found.badges = [_badge(game, seat) for seat in game.players]
    elif state.card:
        found.tips = {"roles": SHARING_TIP} if state.roles else {}
        found.tips |= {"pass-over": TIP} if game.deck.kind != "instructions" else {}
    if state.card and game.deck.kind == "instructions" and not game.is_choosing:
        reader = state.card.drawer
        name = game.players.get(reader, "Someone")
        found.line = "Read it aloud." if viewer == reader else f"{name} reads it aloud."
    return found


def _title(game: "SheetGame") -> str:
    state, deck = game.state, game.deck
    if game.status == "over":
        return "The end"
    if not state.card:
        return "Another card" if state.passed else game.title
    if deck.kind == "phases":
        return f"{words.chapter(game)} of {deck.draws // len(deck.piles)}"
    if deck.kind in ("instructions", "last"):
        return f"{deck.title}: {state.drawn} of {deck.draws}" if deck.draws > 1 else deck.title
    return f"Card {state.cards} of {state.cards + drawing.cards_to_come(game)}"


def _cards(game: "SheetGame", viewer: Seat | None) -> list[StoryCard]:
    book, card = game.playbook, game.state.card
    if game.status == "over" and game.state.ending:
        return [faces.ending(book, game.state.ending, book.ends[game.state.ending - 1].cause)]
    if not card:
        cover = PASSED if game.state.passed else book.blurb or prose.escaped(book.byline)
        return [StoryCard("", cover or "Take turns to draw a card.", mark="cover")]
    face, options = words.face_up(game), game.slip.by_code
    if card.chosen:
        face.options = [(f"✓ {options[card.chosen].label}", "")]
    elif card.is_choosing and viewer == card.drawer:
        face.taps = [
            Tap(it.label, "choose", {"choice": code}, note=in_words(it.effect))
            for code, it in options.items()
        ]
    elif card.is_choosing:
        face.options = faces.options_of(game.slip)
    face.taps += [
        Tap("Turn it over", "turn_over"),
        Tap("Skip the instructions", "skip_instructions", mark="aside"),
        Tap("Pass this card over", "pass_over", mark="aside"),
    ]
    found = [face, faces.back(card.back)] if card.back else [face]
    if role := roles.role_of(game, viewer):
        found.append(faces.secret(role.name, role.secret or "*Nothing, on this card.*"))
    return found


def _dials(game: "SheetGame") -> Dials:
    found = faces.dials(game.state.counters)
    for dial in found.dials:
        if (name := dial.figure.label) in game.playbook.nudged:
            dial.taps = [Tap(signed(by), "nudge", {"counter": name, "by": by}) for by in (-1, 1)]
    return found


def _list(game: "SheetGame") -> Dossier:
    taps = [Tap("Add", "add_item", asks=("item",)), Tap("Cross off", "remove_item", asks=("item",))]
    items = listed(game.state.items) or "Nothing yet"
    return Dossier(game.playbook.list_title, items, taps=taps, folded=True, mark="brief")


def _badge(game: "SheetGame", seat: Seat) -> Badge:
    role = roles.role_of(game, seat)
    mark = "active" if seat in game.awaited else ""
    return Badge(seat, game.players[seat], doing=role.name if role else "", mark=mark)
