"""An author's own cards, and a deck for cards of any kind."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Annotated, Any, Generic, TypeAlias, TypeVar

from msgspec import Struct, structs

from tableside.engine.chance import Chance
from tableside.engine.secrets import Secret, nobody, owner


class Card(Struct, frozen=True):
    """It reads as its title, and sorts by its number. Copies of a card are equal."""

    title: str
    text: str = ""
    number: int | None = None
    code: str = ""
    """What a client calls it. By default, its title and number: `night-watch:3`."""

    def __post_init__(self) -> None:
        if self.code:
            return
        is_worded = isinstance(self.title, str) and self.title and isinstance(self.text, str)
        if not is_worded or not (self.number is None or type(self.number) is int):
            raise TypeError('A card is a title, text and a whole number: Card("Spy", "Peek.", 2).')
        name = re.sub(r"[\s,]+", "-", self.title.lower())
        code = name if self.number is None else f"{name}:{self.number}"
        structs.force_setattr(self, "code", code)

    def __str__(self) -> str:
        return self.title

    def __lt__(self, other: "Card") -> bool:
        return (self.number or 0, self.code) < (other.number or 0, other.code)


def code_of(choice: Any) -> Any:
    """A choice as a client sends it."""
    return choice.code if isinstance(choice, Card) else choice


def told_apart(cards: Iterable[object]) -> None:
    """Raises if a client could not say which of two different cards it meant."""
    codes = Counter(card.code for card in {it for it in cards if isinstance(it, Card)})
    for code in (code for code, count in codes.items() if count > 1):
        raise ValueError(f"Two different cards have the code {code!r}. Give one its own `code=`.")


Hand: TypeAlias = Annotated[list[Card], Secret(owner, counted=True, deck="deck")]
"""Cards from the `Deck`, in a struct that has a `seat`. The others see only how many."""

# The bound is what a plain `Deck` is loaded as.
C = TypeVar("C", bound=Card | str | int)


class Deck(Struct, Generic[C]):
    """The pile has no order. A card is chosen when it is drawn, so no future is stored."""

    pile: Annotated[list[C], Secret(nobody, counted=True, deck="deck")] = []
    discards: list[C] = []

    @classmethod
    def of(cls, cards: Iterable[C] | Mapping[C, int]) -> "Deck[C]":
        """From a list, or from a dict of each card and how many copies it has."""
        told_apart(pile := list(Counter(cards).elements() if isinstance(cards, Mapping) else cards))
        return cls(pile)

    @property
    def is_dry(self) -> bool:
        return not (len(self.pile) or self.discards)

    def draw(self, chance: Chance) -> C:
        """When the pile has run out, the discards become the pile."""
        if not self.pile:
            if not self.discards:
                raise IndexError("There is no card to draw. Ask `is_dry` first, or use `deal`.")
            self.pile, self.discards = self.discards, []
        card = chance.choose(self.pile)
        self.pile.remove(card)
        return card

    def deal(self, chance: Chance, count: int) -> list[C]:
        """That many cards, or as many as there are."""
        return [self.draw(chance) for _ in range(count) if not self.is_dry]

    def discard(self, *cards: C) -> None:
        self.discards += cards
