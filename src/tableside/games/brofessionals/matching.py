"""What a handful of cards can do: matches (C6) and sets (C10, C11)."""

from collections.abc import Iterable, Sequence

from msgspec import Struct

from tableside.engine import Refusal, listed
from tableside.props import cards, solver, sums
from tableside.props.cards import JOKER, CardCode
from tableside.props.sums import Division, Sum

UNLUCKY = 13


def _number(card: CardCode) -> int:
    return solver.WILD if card == JOKER else cards.height(card)


def named(some: Iterable[CardCode]) -> str:
    return listed(map(cards.short, some))


class Pool(Struct, frozen=True):
    """The cards that can go into a sum or a set. A Joker among them is wild."""

    cards: list[CardCode]
    division: Division

    def match(self, target: int) -> tuple[list[CardCode], Sum] | None:
        """The fewest cards that make the target."""
        found = solver.using_some(map(_number, self.cards), target, self.division)
        return found and (self.cards_for(found[0]), found[1])

    def makes_each(self, targets: Iterable[int]) -> bool:
        """Taken alone, that is: two of them may need the same card."""
        numbers = list(map(_number, self.cards))
        return all(solver.using_some(numbers, target, self.division) for target in targets)

    def sum_of(self, picked: Sequence[CardCode], target: int) -> Sum:
        """The sum that uses exactly these cards."""
        numbers = list(map(_number, picked))
        if (sum := solver.using_all(numbers, target, self.division)) is not None:
            return sum
        if len(picked) == 1:
            raise Refusal(f"{named(picked)} is not {target}. Pick cards that make it together.")
        reason = f"No sum of {named(picked)} makes {target}"
        if solver.using_some(numbers, target, self.division):
            raise Refusal(f"{reason} using every one. Try fewer of them.")
        if self.division != "fractions" and solver.using_all(numbers, target, "fractions"):
            raise Refusal(f"{reason} under this table’s rule for division.")
        raise Refusal(f"{reason}.")

    def cards_for(self, numbers: Iterable[int]) -> list[CardCode]:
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

    def read(self, typed: str) -> tuple[list[CardCode], Sum, int]:
        """C9: the cards that a typed sum uses, the sum, and what it makes."""
        sum, claimed = sums.read(typed)
        numbers = sums.numbers_in(sum)
        if len(numbers) > solver.MOST_NUMBERS:
            raise Refusal(f"A match can use at most {solver.MOST_NUMBERS} cards.")
        if solver.WILD in numbers:
            raise Refusal("No card is worth 0.")
        used, value = self.cards_for(numbers), sums.value_of(sum, self.division)
        if claimed not in (None, value) or value.denominator != 1:
            raise Refusal(f"{sums.printed(sum)} makes {value}, not {claimed or 'a whole number'}.")
        return used, sum, int(value)

    def lucky_set(self) -> list[CardCode] | None:
        """The largest."""
        if len(self.cards) < 3:
            return None
        best, jokers = self._three_of(7) or [], self.cards.count(JOKER)
        suits = list(map(cards.suit, self.cards))
        for suit in (suit for suit in cards.SUITS if suits.count(suit) + jokers >= 3):
            held = {_number(card): card for card in self.cards if cards.suit(card) == suit}
            for low in range(1, 9):
                run: list[CardCode] = []
                for number in range(low, 11):
                    if number not in held and run.count(JOKER) == jokers:
                        break
                    run.append(held.get(number, JOKER))
                if len(run) > max(2, len(best)):
                    best = run
        return best or None

    def unlucky_set(self) -> list[CardCode] | None:
        """The smallest."""
        thirteen, sixes = self.match(UNLUCKY), self._three_of(6)
        return min(filter(None, [thirteen and thirteen[0], sixes]), key=len, default=None)

    def _three_of(self, number: int) -> list[CardCode] | None:
        alike = [card for card in self.cards if _number(card) == number]
        alike += [JOKER] * self.cards.count(JOKER)
        return alike[:3] if len(alike) >= 3 else None

    def check_lucky(self, picked: list[CardCode]) -> None:
        if len(Pool(picked, self.division).lucky_set() or ()) != len(picked):
            raise Refusal("A lucky set is three 7s, or a run of three or more in one suit.")

    def check_unlucky(self, picked: list[CardCode]) -> str:
        """What makes them unlucky, in words."""
        if len(picked) == 3 and Pool(picked, self.division)._three_of(6):
            return "three 6s"
        return f"{sums.printed(self.sum_of(picked, UNLUCKY))} = {UNLUCKY}"
