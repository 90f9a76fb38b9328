"""A sheet's cards and counters as widgets: at the table, in the story, in a preview, on paper."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping

from tableside.engine import Dial, Dials, Figure, StoryCard
from tableside.sheet_games.playbook import Playbook, SheetDeck, Slip, in_words, signed


def changes_in_words(changes: Iterable[tuple[str, int]]) -> str:
    net = Counter[str]()
    for counter, change in changes:
        net[counter] += change
    return ", ".join(f"{name} {signed(it) if it else 'stays'}" for name, it in net.items())


def options_of(slip: Slip) -> list[tuple[str, str]]:
    return [(option.label, in_words(option.effect)) for option in slip.options]


def secret(role: str, text: str) -> StoryCard:
    return StoryCard("", text, f"Only for {role}", mark="secret")


def back(text: str) -> StoryCard:
    return StoryCard("", text, "On the back", mark="overleaf")


def ending(book: Playbook, number: int, kicker: str) -> StoryCard:
    mark = "bad" if book.is_bad(number) else "ending"
    return StoryCard("", book.ends[number - 1].text, kicker, mark=mark)


def at_hand(book: Playbook) -> StoryCard:
    return StoryCard("", book.at_hand, "At hand", mark="instruction")


def dials(counters: Mapping[str, int]) -> Dials:
    return Dials("Counters", [Dial(Figure(name, count)) for name, count in counters.items()])


def as_written(deck: SheetDeck, slip: Slip) -> StoryCard:
    """Before it is drawn, with its dice unrolled."""
    heading, kicker = slip.heading, deck.title
    if deck.refills:
        heading, kicker = "", slip.heading or "A wheel"
    face = StoryCard(heading, slip.text, kicker, in_words(slip.effect), options_of(slip))
    face.mark = "instruction" if deck.kind == "instructions" else ""
    return face


def each_side(deck: SheetDeck, slip: Slip) -> Iterator[StoryCard]:
    """As players will see them: its face, its back, and what it tells each role."""
    face = as_written(deck, slip)
    face.title, face.kicker = slip.heading, ""
    yield face
    if slip.back:
        yield back(slip.back)
    yield from (secret(role, text) for role, text in slip.secrets.items())
