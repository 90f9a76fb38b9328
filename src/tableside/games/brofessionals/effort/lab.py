"""What the lab asks of draft 0.9."""

from collections.abc import Iterator
from statistics import fmean

from tableside.engine import Metric, Question, Study
from tableside.games.brofessionals import lab
from tableside.games.brofessionals.effort.landlord import Landlord
from tableside.games.brofessionals.effort.state import Rules, Work
from tableside.props.cards import JOKER


def questions(kind: type[Landlord], rules: Rules, settings: object) -> Iterator[Question]:
    return lab.arithmetic(kind, rules, Work(lab.PLAYER))


def _drudgery(game: Landlord) -> list[int]:
    return [bro.final_drudgery() for bro in game.state.bros.values()]


STUDY = Study(
    metrics={
        **lab.METRICS,
        "drudgery": Metric("A player’s final Drudgery", lambda game: fmean(_drudgery(game))),
        "winning_drudgery": Metric("The winner’s Drudgery", lambda game: min(_drudgery(game))),
        "joker_held": Metric(
            "Someone ends with the Joker",
            lambda game: any(JOKER in bro.hand for bro in game.state.bros.values()),
            share=True,
        ),
    },
    moments={**lab.MOMENTS, "Joker’s Wrath": "A Joker is turned up, and brings the Wrath"},
    questions=questions,
)
