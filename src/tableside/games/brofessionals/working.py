"""Working, in either edition: matching targets (C6 to C9) and checking sets (C10, C11)."""

from typing import Annotated, Any, ClassVar

from tableside.engine import OneOf, Refusal, Seat, SomeOf, Text, guard, listed, move
from tableside.games.brofessionals import words
from tableside.games.brofessionals.flat import HAND, Flatshare, R, S
from tableside.games.brofessionals.matching import UNLUCKY, Pool, named
from tableside.games.brofessionals.state import Target, Work
from tableside.props import solver, sums
from tableside.props.cards import JOKER, Card, height, is_number, short

NO_NUMBER = "Use only number cards of yours, each once. A face card has no value in a sum or a set."


class Working(Flatshare[S, R]):
    jokers_are_wild: ClassVar[bool]
    in_short: ClassVar[list[tuple[str, str]]]
    """Enough to play without having read the rules."""

    # What an edition fills in.

    @guard("It is not your Work.")
    def is_working(self, seat: Seat) -> bool:
        raise NotImplementedError

    @guard("")
    def may_lay(self, seat: Seat) -> bool:
        """Whatever else must hold before cards are laid."""
        return True

    def within_reach(self, seat: Seat) -> list[Card]:
        """The cards that this player could lay."""
        return self.hand(seat)

    def spend(self, seat: Seat, some: list[Card]) -> None:
        self.take(seat, some)
        self._work.spent += some

    def stakes(self) -> str:
        """What matching will bring, in a line."""
        raise NotImplementedError

    def matched(self, seat: Seat) -> None:
        """A match has been laid."""

    # What both do alike.

    @property
    def _work(self) -> Work:
        work: Work | None = self.state.work
        assert work
        return work

    def decision(self, seat: Seat) -> str:
        return f"{self.state.works}-{self.moves_made.get(seat, 0)}"

    def pool(self, seat: Seat) -> Pool:
        usable = [
            card
            for card in self.within_reach(seat)
            if is_number(card) or (card == JOKER and self.jokers_are_wild)
        ]
        return Pool(usable, self.rules.division)

    @guard("You can match every target.")
    def is_stuck(self, seat: Seat) -> bool:
        pool = self.pool(seat)
        return not all(pool.can_match(target.value) for target in self._work.unmatched)  # C7

    def add_targets(self, count: int) -> None:
        for _ in range(count):
            if card := self.turn_up(self.passed_over):
                self._work.targets.append(Target(card, height(card)))

    def passed_over(self, card: Card) -> None:
        """A face card or a Joker was turned up in place of a target."""

    def clear_away(self, workers: list[Seat]) -> None:
        """End the Work (C7)."""
        work, self.state.work = self._work, None
        self.state.deck.discards += work.cards()
        if self.rules.refill:  # C4
            for seat in (*work.escaped, *workers):
                self.deal(seat, HAND - len(self.hand(seat)))

    def cards_to_lay(self, seat: Seat) -> SomeOf:
        return SomeOf("Cards", self.pool(seat).cards, 1, solver.MOST_NUMBERS, otherwise=NO_NUMBER)

    def a_target(self, seat: Seat, wording: str = "{}") -> OneOf:
        values = {target.card: target.value for target in self._work.unmatched}

        def worded(card: Card) -> str:
            return wording.format(
                short(card)
                if values[card] == height(card)
                else f"{values[card]} (was {short(card)})"
            )

        return OneOf(
            "Which target?", list(values), worded, otherwise="That target is gone or matched."
        )

    def a_target_to_make(self, seat: Seat) -> OneOf:
        return self.a_target(seat, "Make the {}")

    def matches(self, seat: Seat) -> list[dict[str, Any]]:
        """A way to make each target that can be made."""
        pool = self.pool(seat)
        found = ((target, pool.match(target.value)) for target in self._work.unmatched)
        return [{"cards": match[0], "target": target.card} for target, match in found if match]

    def match_hint(self) -> str:
        each = "You need every target, each from its own cards. " * (len(self._work.unmatched) > 1)
        return f"Tap cards that make it with + − × ÷, then the target. {each}{self.stakes()}"

    def _sum_for(self, seat: Seat, cards: list[Card], target: Card) -> sums.Sum:
        return self.pool(seat).sum_of(cards, self._work.target(target).value)

    @move(
        "Match a target",
        is_working,
        may_lay,
        check=_sum_for,
        candidates=matches,
        hint=lambda game, seat: game.match_hint(),
    )
    def match(
        self,
        seat: Seat,
        cards: Annotated[list[Card], cards_to_lay],
        target: Annotated[Card, a_target_to_make],
    ) -> None:
        self._lay(seat, cards, self._sum_for(seat, cards, target), self._work.target(target))

    def _read(self, seat: Seat, sum: str) -> tuple[list[Card], sums.Sum, Target]:
        cards, read, value = self.pool(seat).read(sum)
        for target in self._work.unmatched:
            if target.value == value:
                return cards, read, target
        needed = listed(dict.fromkeys(str(target.value) for target in self._work.unmatched), "or")
        raise Refusal(f"{sums.printed(read)} makes {value}, and you need {needed}.")

    def _sums(self, seat: Seat) -> list[dict[str, Any]]:
        return [{"sum": sums.written(self._sum_for(seat, **match))} for match in self.matches(seat)]

    @guard("You have no number cards.")
    def has_numbers(self, seat: Seat) -> bool:
        return bool(self.pool(seat).cards)

    @move(
        "Lay a typed sum",
        is_working,
        may_lay,
        has_numbers,
        check=_read,
        candidates=_sums,
        people_only=True,
        likely=False,
        group="Type a sum",
    )
    def type_sum(
        self, seat: Seat, sum: Annotated[str, Text("Your sum", sums.LONGEST_TYPED, example="2x5-3")]
    ) -> None:
        self._lay(seat, *self._read(seat, sum))

    def _lay(self, seat: Seat, cards: list[Card], sum: sums.Sum, target: Target) -> None:
        self.count("match")
        self.spend(seat, cards)
        target.made_by = sums.printed(sum)
        self.count("divided", "÷" in target.made_by)
        self.narrate(words.match, seat, cards, target)
        self.matched(seat)

    # Sets. With no cards picked, the table lays the one that it names.

    @guard("You have no lucky set.")
    def holds_lucky_set(self, seat: Seat) -> bool:
        return self.pool(seat).lucky_set() is not None

    @guard(f"You have neither three 6s nor cards that make {UNLUCKY}.")
    def holds_unlucky_set(self, seat: Seat) -> bool:
        return self.pool(seat).unlucky_set() is not None

    def cards_for_a_run(self, seat: Seat) -> SomeOf:
        return SomeOf("Cards", self.pool(seat).cards, 3, 10, otherwise=NO_NUMBER)

    def lucky(self, seat: Seat, cards: list[Card] | None = None) -> list[Card]:
        pool = self.pool(seat)
        cards = cards or pool.lucky_set() or []
        pool.check_lucky(cards)
        return cards

    def unlucky(
        self, seat: Seat, cards: list[Card] | None = None, victim: Seat | None = None
    ) -> tuple[list[Card], str]:
        pool = self.pool(seat)
        cards = cards or pool.unlucky_set() or []
        return cards, pool.check_unlucky(cards)

    def lucky_hint(self, seat: Seat, effect: str) -> str:
        return f"{named(self.lucky(seat))}: {effect}"

    def unlucky_hint(self, seat: Seat, effect: str) -> str:
        cards, why = self.unlucky(seat)
        return f"Lay {named(cards)} ({why}), or others that you pick. {effect}"

    def victims(self, seat: Seat) -> list[dict[str, Any]]:
        return [{"victim": other} for other in self.another_player(seat).choices]
