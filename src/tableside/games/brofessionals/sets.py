"""Lucky sets (C10) and unlucky ones (C11). With no cards picked, the table finds one."""

from collections.abc import Callable
from typing import Annotated, Any

from tableside.engine import Seat, SomeOf, guard
from tableside.games.brofessionals.matching import UNLUCKY, named
from tableside.games.brofessionals.state import AnyFlat
from tableside.games.brofessionals.working import NO_NUMBER, cards_to_lay, laying
from tableside.props.cards import CardCode


def cards_for_a_run(game: AnyFlat, seat: Seat) -> SomeOf:
    return SomeOf("Cards", game.pool(seat).cards, 3, 10, otherwise=NO_NUMBER)


Lucky = Annotated[list[CardCode] | None, cards_for_a_run]
Unlucky = Annotated[list[CardCode] | None, cards_to_lay]


@guard("You have no lucky set.")
def holds_lucky_set(game: AnyFlat, seat: Seat) -> bool:
    return game.pool(seat).lucky_set() is not None


@guard(f"You have neither three 6s nor cards that make {UNLUCKY}.")
def holds_unlucky_set(game: AnyFlat, seat: Seat) -> bool:
    return game.pool(seat).unlucky_set() is not None


def lucky(game: AnyFlat, seat: Seat, cards: Lucky = None) -> list[CardCode]:
    """Three 7s, or a run of three or more in one suit."""
    pool = game.pool(seat)
    cards = cards or pool.lucky_set() or []
    pool.check_lucky(cards)
    return cards


def unlucky(
    game: AnyFlat, seat: Seat, cards: Unlucky = None, **_: Seat
) -> tuple[list[CardCode], str]:
    """Three 6s, or cards that make 13, and which of the two it is."""
    pool = game.pool(seat)
    cards = cards or pool.unlucky_set() or []
    return cards, pool.check_unlucky(cards)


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
        group="Unlucky set",
    )
