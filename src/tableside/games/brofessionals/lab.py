"""What the lab asks of both editions: how the arithmetic works out."""

from collections.abc import Callable, Hashable, Iterator
from functools import partial
from typing import Any, get_args

from msgspec import structs

from tableside.engine import Metric, Outcome, Question, Seat, counted
from tableside.games.brofessionals import chair
from tableside.games.brofessionals.state import AnyFlat, CardRules
from tableside.props import cards
from tableside.props.card_sums import Division
from tableside.props.cards import CardCode, height

PLAYER: Seat = 0
LANDLORD: Seat = 1
LARGEST_HAND = 4
USUAL_HAND = 3


def value_of(card: CardCode) -> int:
    """Suits change no sum, and one face card spoils things just as another does."""
    return min(height(card), 11)


def lodger(kind: type[AnyFlat], rules: CardRules, deck: list[CardCode]) -> AnyFlat:
    """One player with no cards, under a Landlord who does nothing unasked."""
    game = kind({PLAYER: "The player", LANDLORD: "The Landlord"}, rules)
    chair.LANDLORD.give(game, LANDLORD)
    game.status = "playing"
    game.state.bros = {PLAYER: kind.bro_type(PLAYER)}
    game.state.deck.pile = deck
    return game


def _deal_one(size: int, game: AnyFlat) -> Outcome | None:
    work = game.work
    if not work.targets:
        game.add_targets(1)
        return None
    game.deal(PLAYER)
    if len(game.hand(PLAYER)) < size:
        return None

    matches = not game.is_stuck(PLAYER)
    found = {f"match.{size}": matches, f"match.{size}.target.{work.targets[0].value}": matches}
    if size == USUAL_HAND:
        found |= {f"holding.{height(card)}": matches for card in game.hand(PLAYER)}
    rules = game.rules
    for division in get_args(Division):
        game.rules = structs.replace(rules, division=division)
        found[f"match.{size}.division.{division}"] = not game.is_stuck(PLAYER)
    game.rules = rules
    return found


def _on_the_table(game: AnyFlat) -> Hashable:
    return (*(target.value for target in game.work.targets), *map(height, game.hand(PLAYER)))


def _turn_one_up(game: AnyFlat) -> Outcome:
    game.add_targets(1)
    passed_over = sum(not cards.is_number(card) for card in game.state.deck.discards)
    return {"passed_over": passed_over, "passes_over": passed_over > 0}


def arithmetic(kind: type[AnyFlat], rules: CardRules, work: Any) -> Iterator[Question]:
    """`work` is an empty Work of the player's."""

    def at_work(deck: list[CardCode]) -> AnyFlat:
        game = lodger(kind, rules, deck)
        game.state.work = work
        return game

    numbers = [card for card in cards.pack(0) if cards.is_number(card)]
    for size in range(1, LARGEST_HAND + 1):
        hand = counted(size, "card")
        yield Question(
            partial(at_work, numbers),
            partial(_deal_one, size),
            _on_the_table,
            alike=value_of,
            titles={
                "match": "Chance that number cards match a target, by how many",
                f"match.{size}.target": f"{hand}, by target",
                f"match.{size}.division": f"{hand}, by the rule for division",
                "holding": "Three number cards, by a value among them",
            },
        )
    yield Question(
        partial(at_work, cards.pack(rules.jokers)),
        _turn_one_up,
        _on_the_table,
        alike=value_of,
        titles={
            "passed_over": "Face cards and Jokers thrown away for a target, from a full deck",
            "passes_over": "Chance that at least one is",
        },
    )


def out_of(moment: str, *among: str) -> Callable[[AnyFlat], tuple[int, int]]:
    return lambda game: (game.counts.get(moment, 0), sum(game.counts.get(it, 0) for it in among))


def _successes(game: AnyFlat) -> tuple[int, int]:
    return game.counts.get("success", 0), game.state.works


METRICS = {
    "works": Metric("Works", lambda game: game.state.works, says="A game has {} Works."),
    "successes": Metric("Works that succeed", _successes, share=True, says="{} of Works succeed."),
    "divisions": Metric("Matches laid with a division", out_of("divided", "match"), share=True),
    "low_cards": Metric(
        "Cards in matches that are 2s, 3s or 4s",
        out_of("low laid", "low laid", "other laid"),
        share=True,
    ),
    "faces_passed_over": Metric(
        "Face cards and Jokers turned up and thrown away",
        lambda game: game.counts.get("passed over", 0),
        says="{} face cards and Jokers a game are turned up and thrown away.",
    ),
    "faces_per_target": Metric(
        "Those thrown away for each target", out_of("passed over", "target")
    ),
}
MOMENTS = {"reshuffle": "The discards are shuffled", "dry deck": "No card is left to deal"}
