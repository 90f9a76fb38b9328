"""Playing cards, written `AS`, `7H`, `10D`, `QC` or `JOKER`."""

from collections.abc import Iterable
from typing import TypeAlias

from tableside.engine import CardFace, listed

__all__ = [
    "JOKER",
    "SUITS",
    "CardCode",
    "face_up",
    "height",
    "in_order",
    "is_face",
    "is_number",
    "longest_run",
    "named",
    "of_a_kind",
    "pack",
    "rank_name",
    "short",
    "suit",
]

CardCode: TypeAlias = str

JOKER = "JOKER"
RANKS = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")
SUITS = {"S": ("♠", "spades"), "H": ("♥", "hearts"), "D": ("♦", "diamonds"), "C": ("♣", "clubs")}
_RANK_NAMES = {"A": "Ace", "J": "Jack", "Q": "Queen", "K": "King"}
_HEIGHTS = {rank + suit: n for suit in SUITS for n, rank in enumerate(RANKS, 1)} | {JOKER: 14}
_PLACES = {card: (height, card) for card, height in _HEIGHTS.items()}


def pack(jokers: int) -> list[CardCode]:
    return [card for card in _HEIGHTS if card != JOKER] + [JOKER] * jokers


def height(card: CardCode) -> int:
    """Ace is 1, King is 13, and the Joker is above them all."""
    return _HEIGHTS[card]


def is_number(card: CardCode) -> bool:
    return _HEIGHTS[card] <= 10


def is_face(card: CardCode) -> bool:
    return 10 < _HEIGHTS[card] < 14


def suit(card: CardCode) -> str:
    return card[-1]


def in_order(cards: Iterable[CardCode]) -> list[CardCode]:
    return sorted(cards, key=_PLACES.__getitem__)


def of_a_kind(cards: list[CardCode], number: int, count: int) -> list[CardCode]:
    """That many of one height, with Jokers wild. Empty if there are too few."""
    alike = [card for card in cards if _HEIGHTS[card] == number] + [JOKER] * cards.count(JOKER)
    return alike[:count] if len(alike) >= count else []


def longest_run(cards: list[CardCode], least: int, top: int = 13) -> list[CardCode]:
    """In one suit, from Ace to `top`, with Jokers wild. Empty if none has `least` cards."""
    best: list[CardCode] = []
    jokers, suits = cards.count(JOKER), list(map(suit, cards))
    for each in (each for each in SUITS if suits.count(each) + jokers >= least):
        held = {_HEIGHTS[card]: card for card in cards if suit(card) == each}
        for low in range(1, top - least + 2):
            run: list[CardCode] = []
            for number in range(low, top + 1):
                if number not in held and run.count(JOKER) == jokers:
                    break
                run.append(held.get(number, JOKER))
            if len(run) >= max(least, len(best) + 1):
                best = run
    return best


def rank_name(card: CardCode) -> str:
    """`Ace`, `7`, `Queen`, `Joker`."""
    return "Joker" if card == JOKER else _RANK_NAMES.get(card[:-1], card[:-1])


def short(card: CardCode) -> str:
    """`7♥`."""
    return "Joker" if card == JOKER else card[:-1] + SUITS[suit(card)][0]


def named(cards: Iterable[CardCode]) -> str:
    """`7♥ and Joker`."""
    return listed(map(short, cards))


def face_up(card: CardCode, caption: str = "", mark: str = "") -> CardFace:
    if card == JOKER:
        return CardFace(card, "Joker", "★", "Joker", caption, mark)
    pip, suit_name = SUITS[suit(card)]
    return CardFace(card, card[:-1], pip, f"{rank_name(card)} of {suit_name}", caption, mark)
