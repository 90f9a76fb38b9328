"""What a move costs. It is stated once, and gives the guard, the payment and the label."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Any

from tableside.engine.seats import Seat
from tableside.engine.text import counted, listed


@dataclass(frozen=True, eq=False)
class Currency:
    """Something to pay with. Calling it gives a price, which goes among a move's guards."""

    name: str
    _: KW_ONLY
    held: Callable[[Any, Seat], int]
    pay: Callable[..., object]
    """Takes `(game, seat, amount)`, and then the price's `purpose` if it has one."""
    one: str = ""
    """What a single one is called, if that differs: "coin"."""
    short: str = ""
    """What one who cannot pay reads, in place of "That takes 2 coins."."""
    label: str | None = None
    """What follows a move's label, in place of " (costs 2 coins)": ", for {} XP"."""

    def __call__(self, amount: int | Callable[[Any], int], purpose: str = "") -> "Price":
        """The amount can be a function of the game, such as one that reads a house rule.

        `purpose` is for a ledger, and can name the move's arguments: "Bought {item}".
        """
        return Price(self, amount if callable(amount) else lambda game: amount, purpose)


@dataclass(frozen=True, eq=False)
class Price:
    currency: Currency
    amount: Callable[[Any], int]
    purpose: str = ""

    def __call__(self, game: Any, seat: Seat) -> bool:
        """Whether this seat can pay."""
        return self.currency.held(game, seat) >= self.amount(game)

    def in_words(self, game: Any) -> str:
        currency = self.currency
        return counted(self.amount(game), currency.one or currency.name, currency.name)

    def reason(self, game: Any, seat: Seat) -> str:
        return self.currency.short or f"That takes {self.in_words(game)}."

    def pay(self, game: Any, seat: Seat, args: Mapping[str, Any] = {}) -> None:
        if self.purpose:
            self.currency.pay(game, seat, self.amount(game), self.purpose.format_map(args))
        else:
            self.currency.pay(game, seat, self.amount(game))


def price_tag(prices: Sequence[Price], game: Any) -> str:
    """What follows the label of a move that has these prices."""
    own, plain = "", []
    for price in prices:
        if price.currency.label is None:
            plain.append(price.in_words(game))
        else:
            own += price.currency.label.format(price.amount(game))
    return f"{own} (costs {listed(plain)})" if plain else own
