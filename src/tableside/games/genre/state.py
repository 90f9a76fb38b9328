"""What a Genre Points campaign remembers."""

from msgspec import field

from tableside.games.genre.schemes import GenreRules, PowerFrom
from tableside.props.campaign import Campaign, CampaignState, Character, Stretch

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

    @property
    def points(self) -> int:
        return self[LASTING] + self[TEMPORARY]

    def after_a_reset(self, start: int, awards_stand: bool) -> dict[str, int]:
        """G4: points go back to the start, and the last awards may be kept if still held."""
        kept = min(self.lately, self.points) if awards_stand else 0
        # What was temporary does not become lasting by being let stand (G6).
        lasting = min(kept, self[LASTING])
        return {TEMPORARY: kept - lasting, LASTING: start + lasting}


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


Squad = Campaign[GenreState, GenreRules, Pilot]
"""The game, as its parts know it."""
