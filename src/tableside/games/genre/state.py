"""What a Genre Points campaign remembers."""

from typing import Annotated

from msgspec import field

from tableside.engine import Secret, Text
from tableside.games.genre.schemes import GenreRules, PowerFrom
from tableside.props.adversaries import Adversary
from tableside.props.campaign import Campaign, CampaignState, Character, Stretch, gm_only
from tableside.props.scenes import Backdrop

LASTING = "lasting points"
TEMPORARY = "temporary points"
PROGRESS = "progress to a Power"
POWERS = "Powers gained"
BONUS = "permanent bonus"


class Pilot(Character, kw_only=True):
    powers: list[str] = []
    themes: list[str] = []
    expiring: int = 0
    """How many of their temporary points end with the Operation that is under way."""
    awarded: int = 0
    """In the whole campaign."""
    lately: int = 0
    """Awarded since this Arc's last Operation began."""
    praised: bool = False
    """They have had an award of their own since the last Operation ended."""
    unnamed: int = 0
    """How many of the Powers that they have gained are not yet on the sheet.

    It is below 0 if one that they had named was reversed.
    """
    costs: dict[str, int] = {}
    """What was last spent on each Power."""

    @property
    def points(self) -> int:
        return self[LASTING] + self[TEMPORARY]

    def after_a_reset(self, start: int, awards_stand: bool) -> dict[str, int]:
        """G4: points go back to the start, and the last awards may be kept if still held."""
        kept = min(self.lately, self.points) if awards_stand else 0
        # What was temporary does not become lasting by being let stand (G6).
        lasting = min(kept, self[LASTING])
        return {TEMPORARY: kept - lasting, LASTING: start + lasting}


class Enemy(Adversary):
    notes: Annotated[str, Text("From your book", 1000, paragraphs=True, erasable=True)] = ""


class Arc(Stretch):
    endings = ("arc-end",)


class Episode(Stretch):
    """Its end changes no number."""


class Operation(Stretch):
    endings = ("won", "lost")


class GenreState(CampaignState[Pilot], kw_only=True):
    arc: Arc = field(default_factory=Arc)
    episode: Episode = field(default_factory=Episode)
    operation: Operation = field(default_factory=Operation)
    fought_in: int | None = None
    """The Episode of the last Operation."""
    fought: list[int] = []
    """The numbers of the pilots who were there when the last Operation first ended."""
    fought_this_arc: bool = False
    power_from: PowerFrom | None = None
    """What the characters' progress was earned by."""
    asked_for_the_figure: bool = False

    adversaries: list[Enemy] = []
    hidden_adversaries: Annotated[list[Enemy], Secret(gm_only)] = []
    named_adversaries: list[str] = []
    scenes: Annotated[list[Backdrop], Secret(gm_only)] = []
    on_stage: Backdrop | None = None


Squad = Campaign[GenreState, GenreRules, Pilot]
"""The game, as its parts know it."""
