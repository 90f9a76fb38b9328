"""What every campaign remembers."""

from typing import Annotated, Any, Final, Generic, TypeVar

from msgspec import Struct

from tableside.engine import Seat, Secret

GM: Final = 0
"""Whoever makes the table runs the campaign."""
STAT: Final = " (stat)"
"""A stat's account is its name and then this."""


def gm_only(holder: object, viewer: Seat | None, game: object) -> bool:
    return viewer == GM


class Holder(Struct, kw_only=True):
    """Its numbers are read as `holder[account]`, and change only by a line of the ledger."""

    numbers: dict[str, int] = {}

    def __getitem__(self, account: str) -> int:
        return self.numbers.get(account, 0)


class Character(Holder, kw_only=True):
    number: int
    """The ledger knows them by this, through any change of name."""
    seat: Seat
    name: str

    @property
    def stats(self) -> dict[str, int]:
        """Numbers that the group names for itself."""
        return {a.removesuffix(STAT): n for a, n in self.numbers.items() if a.endswith(STAT) and n}


C = TypeVar("C", bound=Character)


class CampaignState(Holder, Generic[C], kw_only=True):
    """Its own numbers are those that lie in the middle of the table."""

    characters: dict[Seat, C] = {}
    characters_made: int = 0
    retired: list[Seat] = []
    """Those who have had a character, and so are not waited for when they have none."""
    absent: list[Seat] = []
    """From this evening, or between evenings, from the next."""
    evening: int = 0
    underway: bool = False
    undecided: bool = False
    """The evening's ending was reversed, so it can be ended again until the next one starts."""
    attended: list[int] = []
    """The numbers of the characters who were there for any part of the latest evening."""
    lines: int = 0
    reversed: list[int] = []
    notes: Annotated[str, Secret(gm_only)] = ""

    @property
    def holders(self) -> dict[int | None, Holder]:
        """By the number that the ledger knows them by."""
        return {None: self, **{c.number: c for c in self.characters.values()}}

    def _promised(self, game: Any, seat: Seat, account: str) -> int:
        """What a character has set aside, and cannot spend."""
        return 0
