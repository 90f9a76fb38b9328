"""What a designer is shown of a sheet before it is played."""

from dataclasses import dataclass

from tableside.engine import StoryCard
from tableside.props import prose
from tableside.sheet_games import Cells, Playbook, cells_in, faces, reading, rules
from tableside.sheet_games.playbook import SheetDeck
from tableside.story import pieces
from tableside.story.markup import Html

MOST_SHOWN = 200
"""Of one deck."""


@dataclass(frozen=True)
class LaidOut:
    title: str
    plan: str
    cards: list[tuple[str, list[Html]]]
    """Each card's cell, and its sides."""
    more: int = 0


@dataclass(frozen=True)
class Preview:
    cells: Cells
    title: str
    byline: str
    format: str
    facts: list[str]
    left_out: list[str]
    doubts: list[str]
    spreads: list[LaidOut]


def preview_of(data: bytes, name: str, format: str) -> Preview:
    book = reading.read(cells := cells_in(data, name, format))
    spreads = [_spread(deck) for deck in book.decks]
    if book.ends:
        ends = [
            (f"{n}. {end.condition}", [pieces.story_card(faces.ending(book, n, end.cause))])
            for n, end in enumerate(book.ends, 1)
        ]
        spreads.append(LaidOut("Endings", "The first that holds ends the game.", ends))
    if book.at_hand:
        box = pieces.story_card(faces.at_hand(book))
        spreads.append(LaidOut("At hand", "It is under Story, on every phone.", [("", [box])]))
    return Preview(
        cells,
        book.title,
        book.byline,
        book.format,
        _facts(book),
        book.left_out,
        book.doubts,
        spreads,
    )


def _facts(book: Playbook) -> list[str]:
    cards = f"{book.length:,} card{'' if book.length == 1 else 's'}"
    facts = [f"Up to {cards} a game" if book.ends else f"{cards} a game"]
    facts += [f"{name} starts at {start}" for name, start in book.counters.items()]
    facts += [f"Roles: {', '.join(book.roles)}"] if book.roles else []
    return facts + ([f"A list: {book.list_title}"] if book.items is not None else [])


def _spread(deck: SheetDeck) -> LaidOut:
    cards: list[tuple[str, list[StoryCard]]] = []
    if deck.kind == "wheels":
        # Players never see one wheel alone.
        for row in range(deck.draws):
            slips = [pile[row % len(pile)] for pile in deck.piles]
            face = StoryCard("", "\n\n".join(it.text for it in slips), mark="spun")
            cards.append((" ".join(it.cell for it in slips), [face]))
    else:
        every = (slip for pile in deck.piles for slip in pile)
        cards = [(f"Row {it.row}", list(faces.each_side(deck, it))) for it in every]
    plan = "Read in order." if deck.kind == "instructions" else prose.as_plain(rules.plan(deck))
    shown = [(cell, list(map(pieces.story_card, sides))) for cell, sides in cards[:MOST_SHOWN]]
    return LaidOut(deck.title, plan, shown, len(cards) - len(shown))
