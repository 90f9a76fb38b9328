"""What a game tells the lab: what to measure, and which questions have exact answers."""

from collections.abc import Callable, Collection, Hashable, Iterable, Iterator, Mapping
from dataclasses import KW_ONLY, dataclass, field
from fractions import Fraction
from typing import Any

from msgspec import Struct

from tableside.engine.bots import Bot, Choice
from tableside.engine.chance import Chance
from tableside.engine.house_rules import NoRules
from tableside.engine.seats import Seat

Reading = float | tuple[float, float] | None
"""A number, or so many out of so many, or None where it does not apply to this game."""
Outcome = Mapping[str, bool | int | Fraction]


@dataclass(frozen=True)
class Metric:
    """Something to read off each finished game."""

    label: str
    read: Callable[[Any], Reading]
    _: KW_ONLY
    share: bool = False
    """It lies between 0 and 1, and is shown as a percentage."""
    says: str = ""
    """A finding for the head of the report, with `{}` for the figure."""


@dataclass(frozen=True)
class Question:
    """The lab plays `step` from `start` down every branch of chance, until it gives an outcome.

    Each figure is the mean over the outcomes that name it, so leaving a name out makes it
    conditional. Names are dotted, and the figures that differ only in the last part go together.
    """

    start: Callable[[], Any]
    """Gives a new game, set up. It is called once for each branch of any chance that it draws."""
    step: Callable[[Any], Outcome | None]
    """Makes the next of the game's moves, and measures it if the question ends there."""
    matters: Callable[[Any], Hashable]
    """All of the position that bears on the answer. Narration is left out, and so is the past."""
    _: KW_ONLY
    titles: Mapping[str, str] = field(default_factory=dict)
    """For each name, or each group of names."""
    legend: str = ""
    """What the figures are, where their titles leave it out."""
    totals: Mapping[str, Callable[[Any], int]] = field(default_factory=dict)
    """Numbers that only add up as the game goes on. Each gives its mean, and need not matter."""
    alike: Callable[[Any], Hashable] | None = None
    """Of the things that chance chooses among, those with the same key are one branch."""


@dataclass(frozen=True, kw_only=True)
class Study:
    metrics: Mapping[str, Metric] = field(default_factory=dict)
    score: tuple[str, Callable[[Any, Seat], float]] | None = None
    """A label, and what one seat ended with."""
    together: bool = False
    """All win or none does, and a metric says how often. So no seat's wins are reported."""
    imagine: Callable[[Any, Any, Chance], object] | None = None
    """Corrects the search bot's guess at a game, given that and its seat's copy."""
    imagined_bot: Bot | None = None
    """Plays every seat in the games that the search bot imagines, in place of random play."""
    moments: Mapping[str, str] = field(default_factory=dict)
    """Rules that are not moves, in words, by the name under which the game counts them."""
    endings: Mapping[str, str] = field(default_factory=dict)
    """As `moments`, for the ways that it can end. An audit says how often each comes."""
    called: Mapping[str, str] = field(default_factory=dict)
    """What an audit calls a value of a move's argument, where its button says too little."""
    questions: Callable[[Any, Any, Any], Iterable[Question]] | None = None
    """Given the game's class, its house rules and the settings."""
    verdicts: Callable[[Mapping[str, Fraction]], Iterable[str]] = lambda exact: ()
    """Findings that take several of the exact figures together."""
    settings: type[Struct] = NoRules
    """What can be set in the lab besides house rules. They are declared in the same way."""
    for_odds: Collection[str] = ()
    """The settings that only the questions read."""
    ignores: Collection[str] = ()
    """Moves that are only housekeeping, and so are not worth counting."""
    director: Callable[[Any, Any, Chance], Iterator[tuple[Seat, Choice]]] | None = None
    """Runs a campaign from the settings: it gives each move that no bot is awaited for."""
