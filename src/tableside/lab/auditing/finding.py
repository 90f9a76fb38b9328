"""One thing that an audit has to say."""

from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from tableside.lab.estimates import Estimate
from tableside.lab.figures import interval, shown
from tableside.lab.plan import USUAL_GAMES, Plan
from tableside.lab.playout import Playout
from tableside.story import Story

Verdict = Literal["alarm", "look", "unsure", "fine"]
HEADINGS: dict[Verdict, str] = {
    "alarm": "Alarm",
    "look": "Worth a look",
    "unsure": "Too few games to say",
    "fine": "Fine",
}
"""Worst first."""
KINDS = (
    "unfinished", "seats", "skill", "habit", "decided", "ties", "never", "always", "endings",
    "length",
)  # fmt: skip
"""Within a verdict, likewise."""


class Example(NamedTuple):
    plan: Plan
    number: int

    @property
    def command(self) -> str:
        flags = self.plan.flags(self.number if self.number > USUAL_GAMES else None)
        return self.plan.setup.command("simulate", *flags, "--story", self.number)

    def story(self) -> Story:
        return Playout(self.plan).story(self.number)


@dataclass(frozen=True)
class Finding:
    kind: str
    verdict: Verdict
    headline: str
    evidence: str
    estimate: Estimate
    """The figure that the verdict rests on."""
    games: int
    example: Example
    about: str = ""
    """The move, card, rule or habit, by its name."""

    @property
    def is_an_alarm(self) -> bool:
        return self.verdict == "alarm"

    @property
    def text(self) -> str:
        return f"{self.headline} {self.evidence}"

    @property
    def rank(self) -> tuple[int, int]:
        return list(HEADINGS).index(self.verdict), KINDS.index(self.kind)

    def as_json(self) -> dict[str, Any]:
        plan, number = self.example
        return {
            "kind": self.kind,
            "verdict": self.verdict,
            "about": self.about,
            "text": self.text,
            **self.estimate._asdict(),
            "games": self.games,
            "players": plan.players,
            "bots": list(plan.bots),
            "example": {"game": number, "command": self.example.command},
        }


def figure(estimate: Estimate, share: bool = True) -> str:
    return f"{shown(estimate.mean, share)} ({interval(estimate, share)})"


def is_above(estimate: Estimate, bar: float) -> bool:
    return estimate.low is not None and estimate.low > bar


def is_below(estimate: Estimate, bar: float) -> bool:
    return estimate.high is not None and estimate.high < bar
