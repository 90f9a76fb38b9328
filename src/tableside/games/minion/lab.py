"""Witless Minion's bots, and what the lab asks: where the points go, and what betrayal pays."""

from collections.abc import Iterator, Mapping
from fractions import Fraction
from functools import partial
from itertools import product
from typing import Annotated, Any, Literal

from msgspec import Struct, structs

from tableside.engine import Chance, Choice, HouseRule, Question, Seat, Study, any_choice, described
from tableside.games.minion.spending import points
from tableside.games.minion.state import POINTS, POT, Crew, MinionRules
from tableside.props.campaign import GM, posted, rate

Moves = Iterator[tuple[Seat, Choice]]
POTS: dict[Any, str] = {"several": "4, 7 and 12", **{n: str(n) for n in range(100)}}
USES = ("reroll", "heal", "clue", "flashback", "sudden_ability")
SHEET = {"limits": "Takes things literally", "stats": "Brawn 2, Wits 1, Nerve 3"}


def _minion(sides: list[str], game: Crew, seat: Seat, chance: Chance) -> Choice:
    """It does only what the table waits for."""
    if seat in game.state.calls:
        return Choice("answer_call", {"dice": 3})
    if seat in game.state.to_go[:1]:
        return Choice("done")
    if seat in game.characters:
        return Choice("flip", {"side": chance.choose(sides)})
    return Choice("make_character", {"name": game.players[seat], **SHEET})


BOTS = {
    "random": described(partial(_minion, ["heads", "tails"]), "Tosses its coin."),
    "loyal": described(partial(_minion, ["heads"]), "Always stays loyal."),
    "traitor": described(partial(_minion, ["tails"]), "Always sells the others out."),
}


class MinionPolicy(Struct, frozen=True):
    """These figures are ours, not the game's. A scene gives each player one action."""

    evenings: Annotated[int, HouseRule("Evenings in the campaign", range(1, 51))] = 6
    scenes: Annotated[int, HouseRule("Scenes in an evening", range(1, 21))] = 5
    failure_rate: Annotated[int, rate("Chance that an action fails")] = 40
    wound_rate: Annotated[int, rate("Chance that a failure brings two wounds")] = 30
    limit_rate: Annotated[int, rate("Chance that a failure is put down to a Limit")] = 50
    cheer_rate: Annotated[int, rate("Chance that an action makes the table cheer")] = 20
    spend_rate: Annotated[int, rate("Chance of spending a point on an action")] = 50
    check_rate: Annotated[int, rate("Chance that a scene ends in a Dilemma")] = 25
    evening_xp: Annotated[int, HouseRule("XP for an evening", range(1, 4))] = 2
    pot: Annotated[Literal["several"] | int, HouseRule("The pot, for exact odds", POTS)] = "several"


def director(game: Crew, policy: MinionPolicy, chance: Chance) -> Moves:
    for _ in range(policy.evenings):
        yield GM, Choice("start_evening")
        for _ in range(policy.scenes):
            for seat in game.characters:
                yield from _an_action(game, seat, policy, chance)
            if game.rules.dilemma:
                goes_wrong = chance.happens(policy.check_rate)
                yield GM, Choice("call_check" if goes_wrong else "raise_stakes")
        yield GM, Choice("end_evening", {"xp": policy.evening_xp})
        for seat in game.characters:
            yield from _try(game, seat, chance, "raise_stat")
    yield GM, Choice("end_campaign")


def _an_action(game: Crew, seat: Seat, policy: MinionPolicy, chance: Chance) -> Moves:
    fails = chance.happens(policy.failure_rate)
    blames = fails and chance.happens(policy.limit_rate)
    spends = points.held(game, seat) > 0 and chance.happens(policy.spend_rate)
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


def _try(game: Crew, seat: Seat, chance: Chance, name: Any) -> Moves:
    """Make the move if the rules allow it. This GM approves everything."""
    if choice := any_choice(game, seat, name, chance):
        yield seat, choice
    for request in game.state.requests[:1]:
        yield GM, Choice("approve", {"request": request.number})


# The Dilemma. Seat 1 chooses last, knowing nothing.


def _a_check(kind: type[Crew], rules: MinionRules, players: int, pot: int) -> Crew:
    names = {seat: f"Seat {seat}" for seat in range(players + 1)}
    game = kind(names, structs.replace(rules, dilemma=True))
    for seat in game.playing:
        game.make(seat, "make_character", {"name": game.players[seat]})
    game.start()
    game.make(GM, "start_evening", {})
    game.make(GM, "set_chips", {"pile": POT, "chips": pot})
    game.make(GM, "call_check", {})
    return game


def _one_coin(name: str, side: str, quarters: int, game: Crew) -> dict[str, int] | None:
    seat = game.awaited[-1]
    theirs = ["tails"] * quarters + ["heads"] * (4 - quarters)
    game.make(seat, "flip", {"side": side if seat == 1 else game.chance.choose(theirs)})
    return None if game.state.flips else {name: game.characters[1][POINTS]}


def questions(kind: type[Crew], rules: MinionRules, policy: MinionPolicy) -> Iterator[Question]:
    pots = (4, 7, 12) if policy.pot == "several" else (policy.pot,)
    choices = {"loyalty": "heads", "betrayal": "tails"}
    sizes = range(2, kind.max_players + 1)
    for pot, players, choice, quarters in product(pots, sizes, choices, range(5)):
        group = f"{choice}.pot-{pot}.players-{players}"
        yield Question(
            partial(_a_check, kind, rules, players, pot),
            partial(_one_coin, f"{group}.{Fraction(quarters, 4)}", choices[choice], quarters),
            lambda game: tuple(sorted(flip.side or "" for flip in game.state.flips)),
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


def _chips_won(game: Crew, seat: Seat) -> int:
    return game.counts.get(f"pot to {seat}", 0)


STUDY = Study(
    metrics={
        "points_won": posted(
            "Drama points won by each", "won", says="Each player wins {} drama points."
        ),
        "points_spent": posted("Spent by each", "spend", -1, says="Each spends {}."),
        "points_lost": posted("Lost unused by each", "lost", -1, says="Each loses {} unused."),
        "xp": posted("XP earned by each", "earned", says="Each earns {} XP."),
    },
    score=("Chips from Dilemmas, if they are on", _chips_won),
    imagined_bot=BOTS["random"],
    moments={
        "shared": "The pot is shared",
        "stolen": "One traitor takes the pot",
        "squandered": "The pot is lost",
        "arrears": "A debt of XP is carried over",
    },
    questions=questions,
    verdicts=verdicts,
    settings=MinionPolicy,
    for_odds=["pot"],
    ignores=[
        *("leave_out", "call_off", "clear_coins", "never_mind", "judge", "refuse", "mend"),
        *("call_roll", "answer_call", "drop_call", "done", "pass_on", "put_up"),
        *("flashback_aloud", "note_flashback"),
    ],
    director=director,
)
