"""What a player can ask of the GM: a clue (M4), a chip (M8), a flashback (M9), a scar (M19)."""

from typing import Any, ClassVar, Literal

from msgspec import Struct

from tableside.props.requests import Request

Use = Literal["healing", "flashback", "clue", "ability"]


class Flashback(Struct):
    method: str
    end: str
    gadget: str
    evening: int
    character: int | None = None
    """Whose gadget it is. It is None in older saves."""

    def __str__(self) -> str:
        return f"{self.method} — {self.end}"


class Wish(Request, kw_only=True):
    """Asking uses up the turn's one purchase of what it `buys` (M5), unless it is refused (M9)."""

    buys: ClassVar[Use | None] = None
    turn: int = 0

    def made(self, game: Any) -> None:
        self.turn = game.state.this_turn
        if self.buys:
            game.characters[self.seat].bought[self.buys] = self.turn

    def dropped(self, game: Any) -> None:
        if self.buys and game.characters[self.seat].bought.get(self.buys) == self.turn:
            del game.characters[self.seat].bought[self.buys]

    def stands(self, game: Any) -> bool:
        """Its point is promised and not yet paid, so a correction may have taken it."""
        return not self.buys or game.state.spare_points(self.seat) >= 0


class ForClue(Wish, kw_only=True):
    wish, buys = "a clue", "clue"


class ForFlashback(Wish, kw_only=True):
    wish, buys = "a flashback", "flashback"
    flashback: Flashback


class ForChip(Wish, kw_only=True):
    limit: str
    throw: int | None
    """The roll that failed. None is failing on purpose."""

    @property
    def wish(self) -> str:  # type: ignore[override]
        return f"a chip, for {'failing on purpose' if self.throw is None else 'a failed roll'}"


class ForScar(Wish, kw_only=True):
    wish = "a scar"
    scar: str
    wounds: int


AnyRequest = ForClue | ForFlashback | ForChip | ForScar
