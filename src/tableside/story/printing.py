"""A game on paper: its rules, and its cards at poker size, nine to a page."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from importlib import resources
from math import ceil
from textwrap import wrap
from typing import Literal

from msgspec import structs

from tableside import loading
from tableside.engine import Card, Chance, StoryCard
from tableside.engine.game import AnyGame
from tableside.engine.pieces import Piece
from tableside.engine.traits import traits_of
from tableside.loading.about import asset
from tableside.props import cards as playing_cards
from tableside.props.prose import escaped
from tableside.sheet_games import Playbook, faces, game_from, playbook_of
from tableside.story.html import templates
from tableside.story.rules import rules_html

Paper = Literal["a4", "letter"]
PAPERS = {"a4": "A4", "letter": "Letter"}
ACROSS, ON_A_PAGE, ON_A_TRACK = 3, 9, 20
SIZES = (12, 10.5, 9.5, 8, 7)
"""In points. A card is set in the largest that it fits, and else goes on to another card."""
WIDTH, HEIGHT = 150, 205
"""In points, of the room for a card's words."""
LETTER_WIDTH, LINE_HEIGHT = 0.56, 1.3


@dataclass(frozen=True)
class Printed:
    face: StoryCard
    size: float
    back: "Printed | None" = None


def as_html(game: type[AnyGame], paper: Paper, root: str = "") -> str:
    """`root` is the way to the home page, where a server shows it."""
    book = playbook_of(game)
    cards = list(_of_a_sheet(book) if book else _of_a_deck(game))
    pages: list[list[Printed | None]] = []
    for first in range(0, len(cards), ON_A_PAGE):
        fronts = cards[first : first + ON_A_PAGE]
        pages.append([*fronts])
        if any(it.back for it in cards):
            pages.append(_backs_of(fronts))
    return templates.get_template("print.html").render(
        game=game,
        rules=rules_html(game),
        count=len(cards),
        has_backs=any(it.back for it in cards),
        pages=pages,
        paper=paper,
        papers=PAPERS,
        css=(resources.files(__package__) / "print.css").read_text(encoding="utf-8"),
        root=root,
        is_unofficial=bool(asset(game, "rules.md")),
    )


def sheet_as_html(game_id: str, stored: str, paper: Paper, root: str) -> str:
    """For a process of its own, to which no class can be sent."""
    return as_html(game_from(game_id, stored), paper, root=root)


def _backs_of(fronts: list[Printed]) -> list[Printed | None]:
    """Each row is reversed, to lie behind its fronts when the page is turned on its long edge."""
    backs = [it.back for it in fronts] + [None] * (-len(fronts) % ACROSS)
    return [it for n in range(0, len(backs), ACROSS) for it in reversed(backs[n : n + ACROSS])]


def _of_a_sheet(book: Playbook) -> Iterator[Printed]:
    for deck in book.decks:
        for number, slip in ((n, it) for pile in deck.piles for n, it in enumerate(pile, 1)):
            face = faces.as_written(deck, slip)
            if not deck.is_shuffled and deck.draws > 1:
                face.kicker += f" · {number}"
            fronts, backs = _set(face), _set(faces.back(slip.back)) if slip.back else []
            yield Printed(fronts[0].face, fronts[0].size, backs[0] if backs else None)
            yield from (*fronts[1:], *backs[1:])
            for role, text in slip.secrets.items():
                # Its back says whose it is, so that it can be dealt unread.
                cover = Printed(StoryCard(role, "", face.kicker, mark="cover"), SIZES[0])
                yield from (
                    Printed(it.face, it.size, cover) for it in _set(faces.secret(role, text))
                )
    for number, end in enumerate(book.ends, 1):
        ending = faces.ending(book, number, f"Ending {number}")
        ending.note = end.condition if end.clauses or number == 1 else "If no other ending holds"
        yield from _set(ending)
    for name, start in book.counters.items():
        yield Printed(_track(name, start), SIZES[1])


def _track(name: str, start: int) -> StoryCard:
    """Numbers to move a coin along, with the first in bold."""
    lowest = max(min(0, start), start - ON_A_TRACK + 5)
    counts = range(lowest, lowest + ON_A_TRACK)
    text = "\n\n".join(f"**{it}**" if it == start else str(it) for it in counts)
    return StoryCard(name, text.replace("-", "−"), f"Starts at {start}", mark="track")


def _of_a_deck(game: type[AnyGame]) -> Iterator[Printed]:
    """Those that the largest table has when it begins. Playing cards need no printing."""
    seats = range(game.max_players + traits_of(game).first_player)
    with loading.watched():
        begun = game({seat: f"Player {seat + 1}" for seat in seats}, None, Chance(0))
        begun.start()
    found = list(_cards_in(Piece("state", begun.state, game.state_type)))
    if set(found) <= set(playing_cards.pack(1)):
        return
    for card in sorted(
        found, key=lambda it: (it.number or 0, it.code) if type(it) is Card else (0, it)
    ):
        if not isinstance(card, Card):
            yield from _set(StoryCard(str(card), mark="cover"))
            continue
        number = "" if card.number is None else str(card.number).replace("-", "−")
        text = "\n".join(map(escaped, card.text.splitlines()))
        yield from _set(StoryCard(card.title, text, number, mark="numbered"))


def _cards_in(piece: Piece, is_of_a_deck: bool = False) -> Iterator[Card | str | int]:
    """A plain word or number is a card only where it is declared to be."""
    is_of_a_deck |= bool(piece.secret and piece.secret.deck) or piece.name == "discards"
    if isinstance(piece.value, Card) or (is_of_a_deck and type(piece.value) in (str, int)):
        yield piece.value
    for field in piece.fields:
        yield from _cards_in(field)
    for item in piece.items:
        yield from _cards_in(item, is_of_a_deck)


def _set(face: StoryCard) -> list[Printed]:
    for size in SIZES:
        if _height(face, size) <= HEIGHT:
            return [Printed(face, size)]
    size, parts = SIZES[-1], [structs.replace(face, text="", note="", options=[])]
    for line in face.text.split("\n"):
        for piece in wrap(line, 300) or [""]:
            longer = structs.replace(parts[-1], text=f"{parts[-1].text}\n{piece}")
            is_full = parts[-1].text and _height(longer, size) > HEIGHT
            parts[-1:] = [parts[-1], StoryCard("", piece, mark=face.mark)] if is_full else [longer]
    whole = structs.replace(parts[-1], note=face.note, options=face.options)
    rest = StoryCard("", "", "", face.note, face.options, face.mark)
    parts[-1:] = [whole] if _height(whole, size) <= HEIGHT else [parts[-1], rest]
    for number, part in enumerate(parts, 1):
        part.kicker = f"{face.kicker} ({number} of {len(parts)})".strip()
    return [Printed(part, size) for part in parts]


def _height(face: StoryCard, size: float) -> float:
    """An estimate that errs on the tall side, since paper has no script to measure with."""

    def lines(text: str, scale: float = 1) -> float:
        across = WIDTH / (LETTER_WIDTH * size * scale)
        # A character of Chinese, or an emoji, is as wide as two letters.
        widths = (len(it) + len(re.findall("[\u2e80-\U0010ffff]", it)) for it in text.split("\n"))
        return scale * sum(ceil(it / across) or 0.5 for it in widths) if text else 0

    options = sum(lines(label, 0.9) + lines(note, 0.85) + 0.5 for label, note in face.options)
    all_lines = lines(face.title, 1.45) + 0.6 + lines(face.text) + 1.6 * lines(face.note) + options
    return all_lines * size * LINE_HEIGHT
