"""What the lab asks of The Ladder: how long it lasts, and how much birth decides."""

from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING

from tableside.engine import Metric, Outcome, Question, Study
from tableside.games.ladder.state import Rules, Rung

if TYPE_CHECKING:
    from tableside.games.ladder.game import Ladder


def _born(kind: type["Ladder"], rules: Rules, rung: Rung) -> "Ladder":
    game = kind({0: "The player"}, rules)
    game.make(0, "become", {"rung": rung})
    game.start()
    return game


def _a_year_of_one_life(born: Rung, game: "Ladder") -> Outcome | None:
    game.make(0, "roll", {})
    stands_on = game.rung_of(0)
    if stands_on and game.status != "over":
        return None
    ends = {f"ends.{born}.{rung}": stands_on == rung for rung in Rung}
    return {f"starves.{born}": stands_on is None, **ends}


def _a_year_of_the_world(game: "Ladder") -> Outcome | None:
    if game.is_alive(0):
        game.make(0, "roll", {})
    else:
        game.make(0, "become", {"rung": game.open_rungs(0).choices[0]})
    return {} if game.status == "over" else None


def questions(kind: type["Ladder"], rules: Rules, settings: object) -> Iterator[Question]:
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


def _years(game: "Ladder") -> int:
    return game.state.year


def _starvations(game: "Ladder") -> int:
    return game.state.starvations


def _starved(born: Rung, game: "Ladder") -> bool:
    # The first six lives are numbered by the depth of their rung.
    return all(life.number != born.depth for life in game.state.ladder.values())


STUDY = Study(
    metrics={
        "years": Metric("Years", _years, says="A game lasts {} years on average."),
        "starvations": Metric(
            "Starvations", _starvations, says="It has {} starvations, strangers included."
        ),
        **{
            f"starves.{rung}": Metric(
                f"Born {rung.label}, and starves",
                partial(_starved, rung),
                share=True,
                says=f"Of those born {rung.label}, {{}} starve."
                * (rung in (Rung.POOR, Rung.ULTRAWEALTHY)),
            )
            for rung in Rung
        },
    },
    moments={"L8": "Someone starves", "L9": "Someone falls"},
    questions=questions,
    ignores=["type_die"],
)
