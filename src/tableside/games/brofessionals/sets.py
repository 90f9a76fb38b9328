"""A lucky set wins a Work outright (C10), and an unlucky one brings the Wrath on another (C11).

With no cards picked, the table finds a set. What else it brings differs between the editions.
Only number cards count, with an Ace as 1. In the Panic edition a Joker is any of them (P15).
"""

from collections.abc import Callable
from typing import Annotated, Any

from tableside.engine import Refusal, Seat, SomeOf, guard
from tableside.games.brofessionals.state import AnyFlat
from tableside.games.brofessionals.working import NO_NUMBER, cards_to_lay, laying
from tableside.props.card_sums import Handful
from tableside.props.cards import CardCode, longest_run, named, of_a_kind

UNLUCKY = 13


def largest_lucky(cards: list[CardCode]) -> list[CardCode]:
    """Three 7s, or a run of three or more in one suit, within 1 to 10."""
    if len(cards) < 3:
        return []
    return max(of_a_kind(cards, 7, count=3), longest_run(cards, least=3, top=10), key=len)


def smallest_unlucky(pool: Handful) -> list[CardCode]:
    """Cards that make 13 with + − × ÷, or three 6s if that takes fewer."""
    thirteen, sixes = pool.match(UNLUCKY), of_a_kind(pool.cards, 6, count=3)
    return sixes if not thirteen or (sixes and len(thirteen.cards) > 3) else thirteen.cards


def cards_for_a_run(game: AnyFlat, seat: Seat) -> SomeOf:
    return SomeOf("Cards", game.pool(seat).cards, 3, 10, otherwise=NO_NUMBER)


Lucky = Annotated[list[CardCode] | None, cards_for_a_run]
Unlucky = Annotated[list[CardCode] | None, cards_to_lay]


@guard("You have no lucky set.")
def holds_lucky_set(game: AnyFlat, seat: Seat) -> bool:
    return bool(largest_lucky(game.pool(seat).cards))


@guard(f"You have neither three 6s nor cards that make {UNLUCKY}.")
def holds_unlucky_set(game: AnyFlat, seat: Seat) -> bool:
    return bool(smallest_unlucky(game.pool(seat)))


def lucky(game: AnyFlat, seat: Seat, cards: Lucky = None) -> list[CardCode]:
    if cards and len(largest_lucky(cards)) != len(cards):
        raise Refusal("A lucky set is three 7s, or a run of three or more in one suit.")
    return cards or largest_lucky(game.pool(seat).cards)


def unlucky(game: AnyFlat, seat: Seat, cards: Unlucky = None, **_: Seat) -> tuple[list[str], str]:
    """The cards, and what makes them unlucky."""
    cards = cards or smallest_unlucky(game.pool(seat))
    if len(cards) == 3 and of_a_kind(cards, 6, count=3):
        return cards, "three 6s"
    return cards, str(game.pool(seat).match_with(cards, UNLUCKY))


def lucky_move(effect: str) -> Callable[[Any], Any]:
    return laying(
        "Lay a lucky set",
        holds_lucky_set,
        check=lucky,
        candidates=lambda game, seat: [{}],
        hint=lambda game, seat: f"{named(lucky(game, seat))}: {effect}",
    )


def unlucky_move(effect: Callable[[Any], str], *guards: Any) -> Callable[[Any], Any]:
    def hint(game: AnyFlat, seat: Seat) -> str:
        cards, why = unlucky(game, seat)
        return f"Lay {named(cards)} ({why}), or others that you pick. {effect(game)}"

    return laying(
        "Lay an unlucky set",
        *guards,
        holds_unlucky_set,
        check=unlucky,
        candidates=lambda game, seat: [{"victim": s} for s in game.playing if s != seat],
        hint=hint,
    )
