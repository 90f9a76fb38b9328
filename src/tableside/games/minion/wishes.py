"""A player can ask the GM for a clue, a flashback, a scar, or a chip, which is a drama point.

A clue or a flashback that is not granted can be asked for again in the same turn (M5, M9).
"""

from typing import Any, ClassVar, Literal

from msgspec import Struct

from tableside.props.requests import Request

Use = Literal["healing", "flashback", "clue", "ability"]
"""What a drama point can buy only once in a turn (M5)."""
ALOUD = "told aloud"


class Flashback(Struct):
    """A tale of how a player prepared (M9): what they did, what for, and any gadget it brings."""

    method: str
    end: str
    gadget: str
    evening: int
    character: int | None = None
    """Whose gadget it is. It is None in older saves."""
    line: int | None = None
    """In the ledger, of the point that paid for one that was told aloud."""

    @property
    def is_noted(self) -> bool:
        """One that was told aloud has no end on record until its player notes it."""
        return bool(self.end)

    def __str__(self) -> str:
        return f"{self.method} — {self.end}" if self.is_noted else f"{ALOUD}, and yet to be noted"


class Wish(Request, kw_only=True):
    """Only the record of one. Its move, and what approval brings, are in the part it is about."""

    buys: ClassVar[Use | None] = None
    turn: int = 0

    def made(self, game: Any) -> None:
        self.turn = game.state.this_turn

    def dropped(self, game: Any) -> None:
        if self.buys and game.characters[self.seat].bought.get(self.buys) == self.turn:
            del game.characters[self.seat].bought[self.buys]


class ForClue(Wish, kw_only=True):
    wish, buys = "a clue", "clue"


class ForFlashback(Wish, kw_only=True):
    wish, buys = "a flashback", "flashback"
    flashback: Flashback


class ForChip(Wish, kw_only=True):
    limit: str
    """The weakness that they blame (M8)."""
    throw: int | None
    """The roll that failed. None is failing on purpose."""

    @property
    def wish(self) -> str:  # type: ignore[override]
        return f"a point, for {'failing on purpose' if self.throw is None else 'a failed roll'}"


class ForScar(Wish, kw_only=True):
    wish = "a scar"
    scar: str
    wounds: int
    """Those that it would take the place of (M19)."""


AnyRequest = ForClue | ForFlashback | ForChip | ForScar
