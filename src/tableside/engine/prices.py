"""What a move costs. It is stated once, and gives the guard, the payment and the label."""

from collections.abc import Callable
from dataclasses import KW_ONLY, dataclass
from typing import Any

from tableside.engine.seats import Seat
from tableside.engine.text import counted


@dataclass(frozen=True, eq=False)
class Currency:
    """Something to pay with. Calling it gives a price, which goes among a move's guards."""

    name: str
    _: KW_ONLY
    held: Callable[[Any, Seat], int]
    pay: Callable[[Any, Seat, int], object]
    one: str = ""
    """What a single one is called, if that differs: "coin"."""

    def __call__(self, amount: int | Callable[[Any], int]) -> "Price":
        """The amount can be a function of the game, such as one that reads a house rule."""
        return Price(self, amount if callable(amount) else lambda game: amount)


@dataclass(frozen=True, eq=False)
class Price:
    currency: Currency
    amount: Callable[[Any], int]

    def __call__(self, game: Any, seat: Seat) -> bool:
        """Whether this seat can pay."""
        return self.currency.held(game, seat) >= self.amount(game)

    def reason(self, game: Any, seat: Seat) -> str:
        amount, currency = self.amount(game), self.currency
        return f"That takes {counted(amount, currency.one or currency.name, currency.name)}."

    def pay(self, game: Any, seat: Seat) -> None:
        self.currency.pay(game, seat, self.amount(game))
