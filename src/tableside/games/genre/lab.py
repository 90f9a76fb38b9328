"""What the lab asks of Genre Points: how fast characters grow, under a GM who keeps to a policy."""

from collections.abc import Iterator
from typing import Annotated

from msgspec import Struct

from tableside.engine import Chance, Choice, HouseRule, Metric, Seat, Study
from tableside.games.genre import points, saga
from tableside.games.genre.schemes import terms
from tableside.games.genre.state import BONUS, LASTING, POWERS, TEMPORARY, Squad
from tableside.props.campaign import GM, held, posted, rate

Moves = Iterator[tuple[Seat, Choice]]


class GenrePolicy(Struct, frozen=True):
    """These figures are ours, not the book's."""

    operations: Annotated[int, HouseRule("Operations in the campaign", range(1, 101))] = 12
    operations_per_arc: Annotated[int, HouseRule("Operations in an Arc", range(1, 21))] = 4
    episodes_per_operation: Annotated[
        int, HouseRule("Episodes for each Operation", range(1, 7))
    ] = 2
    award_rate: Annotated[int, rate("Chance that a player is rewarded in an Episode")] = 60
    award_size: Annotated[
        int, HouseRule("Points in an award, where the scheme allows", range(1, 11))
    ] = 2
    victory_rate: Annotated[int, rate("Chance of winning an Operation")] = 75
    operation_xp: Annotated[int, HouseRule("XP for an Operation, give or take 1", range(1, 31))] = 6
    spend_rate: Annotated[int, rate("Chance that each point held is spent in an Operation")] = 50


def director(game: Squad, policy: GenrePolicy, chance: Chance) -> Moves:
    """An evening is one Operation, with the Episodes that lead to it."""
    for operation in range(1, policy.operations + 1):
        yield GM, Choice("start_evening")
        if not game.state.arc.open:
            yield GM, Choice("start_arc")
        for episode in range(1, policy.episodes_per_operation + 1):
            yield GM, Choice("start_episode")
            yield from _awards(game, policy, chance)
            if episode == policy.episodes_per_operation:
                yield from _operation(game, policy, chance)
            yield GM, Choice("end_episode")
        if operation % policy.operations_per_arc == 0:
            yield GM, Choice("end_arc")
        yield GM, Choice("end_evening")
    yield GM, Choice("end_campaign")


def _awards(game: Squad, policy: GenrePolicy, chance: Chance) -> Moves:
    size = {"points": policy.award_size} if points.how_many(game, GM) else {}
    for pilot in game.present:
        # This GM heeds the reminder of Against All Odds.
        too_soon = terms(game.rules).awards == "victory" and pilot.praised
        if chance.happens(policy.award_rate) and game.may(GM, "award") and not too_soon:
            yield GM, Choice("award", {"who": pilot.seat, **size})


def _operation(game: Squad, policy: GenrePolicy, chance: Chance) -> Moves:
    yield GM, Choice("start_operation")
    for pilot in game.present:
        game.count("brought", pilot.points)
        if spent := sum(chance.happens(policy.spend_rate) for _ in range(pilot.points)):
            yield pilot.seat, Choice("spend", {"points": spent})
    xp = policy.operation_xp + chance.choose((-1, 0, 1))
    result = "won" if chance.happens(policy.victory_rate) else "lost"
    worth = {"xp": xp} if saga.its_xp(game, GM) else {}
    yield GM, Choice("end_operation", {"result": result, **worth})


def _brought(game: Squad) -> tuple[int, int]:
    return game.counts["brought"], len(game.characters) * game.state.operation.count


def _gap(game: Squad) -> int:
    awarded = [pilot.awarded for pilot in game.characters.values()]
    return max(awarded) - min(awarded)


STUDY = Study(
    metrics={
        "powers": held("Powers gained", POWERS, says="A character gains {} Powers."),
        "permanent_bonus": held("Permanent bonus", BONUS),
        "awarded": posted("Points awarded to each", "award", says="Each is awarded {} points."),
        "spent": posted("Points spent by each", "spend", -1, says="Each spends {}."),
        "held": held("Points held at the end", LASTING, TEMPORARY),
        "brought": Metric("Points brought to an Operation", _brought),
        "gap": Metric("Gap between the most and least awarded", _gap),
    },
    moments={
        "over the cap": "A point is awarded over the cap",
        "vanished": "A temporary point vanishes",
    },
    settings=GenrePolicy,
    ignores=["use_power", "name_power"],
    director=director,
)
