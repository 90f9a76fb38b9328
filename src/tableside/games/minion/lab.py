"""What the lab asks of Witless Minion: where the points go, and what betrayal pays."""

from collections.abc import Hashable, Iterator, Mapping
from fractions import Fraction
from functools import partial
from itertools import product
from typing import Annotated, Any, Literal

from msgspec import Struct, structs

from tableside.engine import Chance, Choice, HouseRule, Outcome, Question, Seat, Study
from tableside.games.minion.dilemma import Dilemma
from tableside.games.minion.state import POINTS, POT, Rules
from tableside.props.campaign import GM
from tableside.props.campaign.lab import number, posted, rate

Moves = Iterator[tuple[Seat, Choice]]
POTS = (4, 7, 12)
QUARTERS = range(5)
USES = ("reroll", "heal", "clue", "flashback", "sudden_ability")


class Policy(Struct, frozen=True):
    """These figures are ours, not the game's. A scene gives each player one action."""

    evenings: Annotated[int, number("Evenings in the campaign", 1, 50)] = 6
    scenes: Annotated[int, number("Scenes in an evening", 1, 20)] = 5
    failure_rate: Annotated[int, rate("Chance that an action fails")] = 40
    wound_rate: Annotated[int, rate("Chance that a failure brings two wounds")] = 30
    limit_rate: Annotated[int, rate("Chance that a failure is put down to a Limit")] = 50
    cheer_rate: Annotated[int, rate("Chance that an action makes the table cheer")] = 20
    spend_rate: Annotated[int, rate("Chance of spending a point on an action")] = 50
    check_rate: Annotated[int, rate("Chance that a scene ends in a Dilemma")] = 25
    evening_xp: Annotated[int, number("XP for an evening", 1, 3)] = 2
    pot: Annotated[
        Literal["several"] | int,
        HouseRule(
            "The pot, for exact odds",
            {"several": "4, 7 and 12", **{n: str(n) for n in range(100)}},
        ),
    ] = "several"


def director(game: Dilemma, policy: Policy, chance: Chance) -> Moves:
    for _ in range(policy.evenings):
        yield GM, Choice("start_evening")
        for _ in range(policy.scenes):
            for seat in game.characters:
                yield from _an_action(game, seat, policy, chance)
            if game.rules.dilemma:
                yield (
                    GM,
                    Choice("call_check" if chance.happens(policy.check_rate) else "raise_stakes"),
                )
        yield GM, Choice("end_evening", {"xp": policy.evening_xp})
        for seat in game.characters:
            yield from _try(game, seat, chance, "raise_stat")
    yield GM, Choice("end_campaign")


def _an_action(game: Dilemma, seat: Seat, policy: Policy, chance: Chance) -> Moves:
    fails = chance.happens(policy.failure_rate)
    blames = fails and chance.happens(policy.limit_rate)
    spends = game.has_a_point(seat) and chance.happens(policy.spend_rate)
    use = chance.choose(("extra", *USES)) if spends else None
    if blames and chance.happens(50):
        yield from _try(game, seat, chance, "fail_on_purpose")
    else:
        yield seat, Choice("roll", {"dice": 3, **({"extra": "yes"} if use == "extra" else {})})
        yield from _try(game, seat, chance, "blame_limit") if blames else ()
    if fails and chance.happens(policy.wound_rate):
        yield GM, Choice("wound", {"who": seat, "wounds": 2})
        yield from _try(game, seat, chance, "scar")
    if use in USES:
        yield from _try(game, seat, chance, use)
    if chance.happens(policy.cheer_rate):
        yield GM, Choice("cheer", {"who": seat})


def _try(game: Dilemma, seat: Seat, chance: Chance, name: Any) -> Moves:
    """Make the move if the rules allow it. This GM approves everything."""
    if game.may(seat, name) and (args := game.moves[name].sample(game, seat, chance)) is not None:
        yield seat, Choice(name, args)
    for request in game.state.requests[:1]:
        yield GM, Choice("approve", {"request": request.number})


# The Dilemma. Seat 1 chooses last, knowing nothing.


def _a_check(kind: type[Dilemma], rules: Rules, players: int, pot: int) -> Dilemma:
    game = kind(
        {seat: f"Seat {seat}" for seat in range(players + 1)}, structs.replace(rules, dilemma=True)
    )
    for seat in game.playing:
        game.make(seat, "make_character", {"name": game.players[seat]})
    game.start()
    game.make(GM, "start_evening", {})
    game.make(GM, "set_chips", {"pile": POT, "chips": pot})
    game.make(GM, "call_check", {})
    return game


def _one_coin(name: str, side: str, quarters: int, game: Dilemma) -> Outcome | None:
    seat = game.awaited[-1]
    theirs = ["tails"] * quarters + ["heads"] * (4 - quarters)
    game.make(seat, "flip", {"side": side if seat == 1 else game.chance.choose(theirs)})
    return None if game.state.flips else {name: game.characters[1][POINTS]}


def _coins_down(game: Dilemma) -> Hashable:
    return tuple(sorted(flip.side or "" for flip in game.state.flips))


def questions(kind: type[Dilemma], rules: Rules, policy: Policy) -> Iterator[Question]:
    pots = POTS if policy.pot == "several" else (policy.pot,)
    choices = {"loyalty": "heads", "betrayal": "tails"}
    for pot, players, choice, quarters in product(
        pots, range(2, kind.max_players + 1), choices, QUARTERS
    ):
        group = f"{choice}.pot-{pot}.players-{players}"
        yield Question(
            partial(_a_check, kind, rules, players, pot),
            partial(_one_coin, f"{group}.{Fraction(quarters, 4)}", choices[choice], quarters),
            _coins_down,
            alike=str,
            titles={group: f"Pot of {pot}, {players} players: {choice}"},
            legend="Chips won on average, by the chance that each other player betrays",
        )


def verdicts(exact: Mapping[str, Fraction]) -> Iterator[str]:
    loyal = {name: pays for name, pays in exact.items() if name.startswith("loyalty")}
    edges = [exact[name.replace("loyalty", "betrayal")] - pays for name, pays in loyal.items()]
    more, less = sum(edge > 0 for edge in edges), sum(edge < 0 for edge in edges)
    yield (
        f"Of {len(edges)} cases, betrayal pays more than loyalty in {more}, "
        f"the same in {len(edges) - more - less}, and less in {less or 'none'}."
    )


STUDY = Study(
    metrics={
        "points_won": posted(
            "Drama points won by each", "won", says="Each player wins {} drama points."
        ),
        "points_spent": posted("Spent by each", "spend", -1, says="Each spends {}."),
        "points_lost": posted("Lost unused by each", "lost", -1, says="Each loses {} unused."),
        "xp": posted("XP earned by each", "earned", says="Each earns {} XP."),
    },
    score=(
        "Chips from Dilemmas, if they are on",
        lambda game, seat: game.counts.get(f"pot to {seat}", 0),
    ),
    moments={
        "shared": "The pot is shared",
        "stolen": "One traitor takes the pot",
        "squandered": "The pot is lost",
        "arrears": "A debt of XP is carried over",
    },
    questions=questions,
    verdicts=verdicts,
    settings=Policy,
    for_odds=["pot"],
    ignores=["leave_out", "call_off", "clear_coins", "never_mind", "judge", "refuse"],
    director=director,
)
