"""What the lab asks of The Ladder: how long it lasts, and how much birth decides.

There are no choices to be good at, so its one bot only keeps the game moving.
"""

from collections.abc import Iterator
from functools import partial
from operator import attrgetter

from tableside.engine import Chance, Choice, Metric, Outcome, Question, Seat, Study
from tableside.games.ladder.state import RUNGS, LadderRules, Rung, World

STARVATIONS = "It has {} starvations, strangers included."
_years, _starvations = attrgetter("state.year"), attrgetter("state.starvations")


def drifter(game: World, seat: Seat, chance: Chance) -> Choice:
    """Takes any free rung, and rolls."""
    if not game.is_alive(seat):
        return Choice("become", {"rung": chance.choose(game.open_rungs(seat))})
    if seat in game.state.own_dice and game.may(seat, "type_die"):
        return Choice("use_table_die")
    return Choice(
        "throw_die" if game.rules.throws == "each" and game.may(seat, "throw_die") else "roll"
    )


def _born(kind: type[World], rules: LadderRules, rung: Rung) -> World:
    game = kind({0: "The player"}, rules)
    game.make(0, "become", {"rung": rung})
    game.start()
    return game


def _a_year_of_one_life(born: Rung, game: World) -> Outcome | None:
    game.make(0, "roll", {})
    stands_on = game.rung_of(0)
    if stands_on and game.status != "over":
        return None
    ends = {f"ends.{born}.{rung}": stands_on == rung for rung in Rung}
    return {f"starves.{born}": stands_on is None, **ends}


def _a_year_of_the_world(game: World) -> Outcome | None:
    if game.is_alive(0):
        game.make(0, "roll", {})
    else:
        game.make(0, "become", {"rung": game.open_rungs(0)[0]})
    return {} if game.status == "over" else None


def questions(kind: type[World], rules: LadderRules, settings: object) -> Iterator[Question]:
    yield Question(
        partial(_born, kind, rules, Rung.POOR),
        _a_year_of_the_world,
        lambda game: game.rung_of(0),
        totals={"years": _years, "starvations": _starvations},
        titles={
            "years": "Years in a game, on average",
            "starvations": "Starvations in a game, on average",
        },
    )
    for born in Rung:
        yield Question(
            partial(_born, kind, rules, born),
            partial(_a_year_of_one_life, born),
            lambda game: game.rung_of(0),
            titles={
                "starves": "Chance of starving, by birth rung",
                f"ends.{born}": f"Born {born.label}: alive on this rung at the collapse",
            },
        )


def _starving(born: Rung) -> Metric:
    def starved(game: World) -> bool:
        # The first six lives are numbered by the depth of their rung.
        return all(life.number != born.depth for life in game.state.ladder.values())

    says = f"Of those born {born.label}, {{}} starve." if born in (RUNGS[0], RUNGS[-1]) else ""
    return Metric(f"Born {born.label}, and starves", starved, share=True, says=says)


STUDY = Study(
    metrics={
        "years": Metric("Years", _years, says="A game lasts {} years on average."),
        "starvations": Metric("Starvations", _starvations, says=STARVATIONS),
        **{f"starves.{rung}": _starving(rung) for rung in Rung},
    },
    moments={"L8": "Someone starves", "L9": "Someone falls"},
    questions=questions,
    ignores=["type_die", "throw_die"],
)
