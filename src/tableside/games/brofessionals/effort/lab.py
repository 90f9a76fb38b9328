"""What the lab asks of draft 0.9."""

from statistics import fmean

from tableside.engine import Metric, Study
from tableside.games.brofessionals import lab
from tableside.games.brofessionals.effort.bots import BOTS, imagine
from tableside.games.brofessionals.effort.state import EffortWork, Flat
from tableside.props.cards import JOKER


def _drudgery(game: Flat) -> list[int]:
    return [bro.final_drudgery() for bro in game.state.bros.values()]


def _joker_is_held(game: Flat) -> bool:
    return any(JOKER in bro.hand for bro in game.state.bros.values())


STUDY = Study(
    metrics={
        **lab.METRICS,
        "drudgery": Metric("A player’s final Drudgery", lambda game: fmean(_drudgery(game))),
        "winning_drudgery": Metric("The winner’s Drudgery", lambda game: min(_drudgery(game))),
        "joker_held": Metric("Someone ends with the Joker", _joker_is_held, share=True),
    },
    moments={**lab.MOMENTS, "Joker’s Wrath": "A Joker is turned up, and brings the Wrath"},
    questions=lambda kind, rules, settings: lab.arithmetic(kind, rules, EffortWork(lab.PLAYER)),
    imagine=imagine,
    imagined_bot=BOTS["sensible"],
)
