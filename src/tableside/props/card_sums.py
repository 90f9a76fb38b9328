"""Making a target from playing cards, with + − × ÷."""

from collections.abc import Iterable, Sequence

from msgspec import Struct

from tableside.engine import Refusal
from tableside.props import solver, sums
from tableside.props.cards import JOKER, CardCode, height, named
from tableside.props.solver import LARGEST_NUMBER, MOST_NUMBERS
from tableside.props.sums import LONGEST_TYPED, Division, Sum

__all__ = ["LARGEST_NUMBER", "LONGEST_TYPED", "MOST_NUMBERS", "Division", "Handful", "Match"]


def _number(card: CardCode) -> int:
    return solver.WILD if card == JOKER else height(card)


class Match(Struct, frozen=True):
    """It reads as `2 × 5 − 3 = 7`, or for a single card, `a plain 7`."""

    cards: list[CardCode]
    sum: Sum
    value: int

    @property
    def printed(self) -> str:
        return sums.printed(self.sum)

    @property
    def typed(self) -> str:
        return sums.written(self.sum)

    def __str__(self) -> str:
        return f"{self.printed} = {self.value}" if self.cards[1:] else f"a plain {self.value}"


class Handful(Struct, frozen=True):
    """Number cards that can go into a sum. A Joker among them is wild."""

    cards: list[CardCode]
    division: Division

    def match(self, target: int) -> Match | None:
        """With the fewest cards that make the target."""
        found = solver.using_some(map(_number, self.cards), target, self.division)
        return found and Match(self._cards_for(found[0]), found[1], target)

    def makes_each(self, targets: Iterable[int]) -> bool:
        """Taken alone, that is: two of them may need the same card."""
        numbers = list(map(_number, self.cards))
        return all(solver.using_some(numbers, target, self.division) for target in targets)

    def match_with(self, picked: Sequence[CardCode], target: int) -> Match:
        """With exactly these cards. A Refusal says why there is none."""
        numbers = list(map(_number, picked))
        if (sum := solver.using_all(numbers, target, self.division)) is not None:
            return Match(list(picked), sum, target)
        if len(picked) == 1:
            raise Refusal(f"{named(picked)} is not {target}. Pick cards that make it together.")
        reason = f"No sum of {named(picked)} makes {target}"
        if solver.using_some(numbers, target, self.division):
            raise Refusal(f"{reason} using every one. Try fewer of them.")
        if self.division != "fractions" and solver.using_all(numbers, target, "fractions"):
            raise Refusal(f"{reason} under this table’s rule for division.")
        raise Refusal(f"{reason}.")

    def read(self, typed: str) -> Match:
        """From a sum as a player types it. A Refusal says what is wrong with it."""
        sum, claimed = sums.read(typed)
        numbers = sums.numbers_in(sum)
        if len(numbers) > MOST_NUMBERS:
            raise Refusal(f"A match can use at most {MOST_NUMBERS} cards.")
        if solver.WILD in numbers:
            raise Refusal("No card is worth 0.")
        used, value = self._cards_for(numbers), sums.value_of(sum, self.division)
        if claimed not in (None, value) or value.denominator != 1:
            raise Refusal(f"{sums.printed(sum)} makes {value}, not {claimed or 'a whole number'}.")
        return Match(used, sum, int(value))

    def _cards_for(self, numbers: Iterable[int]) -> list[CardCode]:
        """A card for each number, a Joker where there is none."""
        left, found = list(self.cards), list[CardCode]()
        for number in numbers:
            fitting = [card for card in left if _number(card) == number]
            if not fitting and not (JOKER in left and 1 <= number <= 10):
                other = "other " if number in map(_number, found) else ""
                raise Refusal(f"You have no {other}{number} to use.")
            found.append(fitting[0] if fitting else JOKER)
            left.remove(found[-1])
        return found
