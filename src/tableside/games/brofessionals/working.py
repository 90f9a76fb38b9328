"""Working, in either edition: each target is made from cards of its own, with + − × ÷ (C6, C7).

A target is a number card from the deck. An Ace is 1, and a sum uses at most six cards.
"""

from typing import Annotated, Any

from tableside.engine import OneOf, Refusal, Seat, SomeOf, Text, guard, listed, move_with
from tableside.games.brofessionals import words
from tableside.games.brofessionals.flat import Flatshare
from tableside.games.brofessionals.state import AnyFlat, Target
from tableside.props.card_sums import LONGEST_TYPED, MOST_NUMBERS, Match
from tableside.props.cards import CardCode, height, named, short

NO_NUMBER = "Use only number cards of yours, each once. A face card has no value in a sum or a set."
laying = move_with(Flatshare.is_working, Flatshare.may_lay)
face_move = move_with(Flatshare.is_working)


@guard("There are no cards left to draw.")
def deck_has_cards(game: AnyFlat, seat: Seat) -> bool:
    """C5: an empty deck is rebuilt from the discards."""
    return not game.state.deck.is_dry


@guard("You have no number cards.")
def has_numbers(game: AnyFlat, seat: Seat) -> bool:
    return bool(game.pool(seat).cards)


def cards_to_lay(game: AnyFlat, seat: Seat) -> SomeOf:
    return SomeOf("Cards", game.pool(seat).cards, 1, MOST_NUMBERS, otherwise=NO_NUMBER)


def a_target(game: AnyFlat, seat: Seat, verb: str = "") -> OneOf:
    values = {target.card: target.value for target in game.work.unmatched}

    def worded(card: CardCode) -> str:
        is_moved = values[card] != height(card)
        return verb + (f"{values[card]} (was {short(card)})" if is_moved else short(card))

    return OneOf("Which target?", list(values), worded, otherwise="That target is gone or matched.")


Unmatched = Annotated[CardCode, a_target]
ToMake = Annotated[CardCode, lambda game, seat: a_target(game, seat, "Make the ")]


def matches(game: AnyFlat, seat: Seat) -> list[dict[str, Any]]:
    """A way to make each target that can be made."""
    pool = game.pool(seat)
    found = ((target, pool.match(target.value)) for target in game.work.unmatched)
    return [{"cards": match.cards, "target": target.card} for target, match in found if match]


def sum_for(
    game: AnyFlat, seat: Seat, cards: list[CardCode], target: CardCode = ""
) -> tuple[Match, Target]:
    """With no target named, it is for the first that these cards make."""
    pool, wanted = game.pool(seat), [game.work.target(target)] if target else game.work.unmatched
    for each in wanted:
        try:
            return pool.match_with(cards, each.value), each
        except Refusal:
            if len(wanted) == 1:
                raise
    needed = listed(dict.fromkeys(str(it.value) for it in wanted), "or")
    raise Refusal(f"No sum of {named(cards)}, using every one, makes {needed}.")


def how_to_match(game: AnyFlat, seat: Seat) -> str:
    each = "You need every target, each from its own cards. " if game.work.unmatched[1:] else ""
    return f"Tap cards that make it with + − × ÷, then the target. {each}{game.stakes()}"


@laying("Match a target", has_numbers, check=sum_for, candidates=matches, hint=how_to_match)
def match(
    game: AnyFlat, seat: Seat, cards: Annotated[list[CardCode], cards_to_lay], target: ToMake = ""
) -> None:
    """C9: a player picks cards, and the table finds the sum that uses exactly those."""
    lay(game, seat, *sum_for(game, seat, cards, target))


def read(game: AnyFlat, seat: Seat, sum: str) -> tuple[Match, Target]:
    typed = game.pool(seat).read(sum)
    for target in game.work.unmatched:
        if target.value == typed.value:
            return typed, target
    needed = listed(dict.fromkeys(str(target.value) for target in game.work.unmatched), "or")
    raise Refusal(f"{typed.printed} makes {typed.value}, and you need {needed}.")


def typed_matches(game: AnyFlat, seat: Seat) -> list[dict[str, Any]]:
    return [{"sum": sum_for(game, seat, **match)[0].typed} for match in matches(game, seat)]


@laying(
    "Lay a typed sum",
    has_numbers,
    check=read,
    candidates=typed_matches,
    people_only=True,
    likely=False,
)
def type_sum(
    game: AnyFlat,
    seat: Seat,
    sum: Annotated[str, Text("Your sum", LONGEST_TYPED, example="2x5-3")],
) -> None:
    """C9: or types the sum, and the table finds the cards."""
    lay(game, seat, *read(game, seat, sum))


def lay(game: AnyFlat, seat: Seat, laid: Match, target: Target) -> None:
    """C7: cards laid are spent, even if the Work later fails."""
    game.spend(seat, laid.cards)
    target.made_by = laid.printed
    game.count("match")
    game.count("divided", "÷" in target.made_by)
    for card in laid.cards:
        game.count("low laid" if 2 <= height(card) <= 4 else "other laid")
    game.narrate(words.match, seat, laid, target.card)
    game.matched(seat)
