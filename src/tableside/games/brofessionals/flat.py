"""What both editions play with: the seats, the deck, the Work on the table, and the scores."""

from collections.abc import Callable, Iterable
from typing import Any, ClassVar, Generic, TypeVar

from tableside.engine import Game, Moment, OneOf, Seat, Traits, guard, listed
from tableside.games.brofessionals import chair, characters, words
from tableside.games.brofessionals.chair import LANDLORD
from tableside.games.brofessionals.state import TABLES, Bro, CardRules, Household, Target, W
from tableside.props import cards
from tableside.props.card_sums import Handful
from tableside.props.cards import JOKER, CardCode, is_number

S = TypeVar("S", bound=Household[Any, Any])
R = TypeVar("R", bound=CardRules)

DESIGNERS = "TK-31 (tk31.blogspot.com), from an idea by Jason Quintanilla"
TRAITS = Traits(real_dice=False, with_notes=words.written_into, minutes=(20, 45))
PARTS = [LANDLORD, chair, characters]


class Flatshare(Game[S, R], Generic[S, R, W], parts=PARTS, traits=TRAITS):
    min_players = 2
    max_players = 6
    narrated = True
    random_tables = {
        "vices": "Vices",
        "backgrounds": "Backgrounds",
        "schemes": "Get-rich-quick schemes",
        "goals": "Secret Goals",
        "powers": "Authority Powers",
        **{rank.lower(): f"{rank} events" for rank in ("Jack", "Queen", "King", "Joker")},
    }

    # What an edition fills in.

    bro_type: ClassVar[type[Bro]]
    scores: ClassVar[tuple[str, ...]]
    """The fields of a player that the host can correct."""
    in_short: ClassVar[str]
    """The table of words that says enough to play without having read the rules."""
    stakes: ClassVar[Callable[[Any], str]]
    """What matching will bring, in a line."""
    matched: ClassVar[Callable[[Any, Seat], None]]
    """What follows once a player has laid a match."""
    jokers_are_wild = False

    @guard("It is not your Work.")
    def is_working(self, seat: Seat) -> bool:
        raise NotImplementedError

    @guard("")
    def may_lay(self, seat: Seat) -> bool:
        """Whatever else must hold before cards are laid."""
        return True

    def within_reach(self, seat: Seat) -> list[CardCode]:
        """The cards that this player could lay."""
        return self.hand(seat)

    def spend(self, seat: Seat, some: list[CardCode]) -> None:
        self.take(seat, some)
        self.work.spent += some

    def passed_over(self, card: CardCode) -> None:
        """A face card or a Joker was turned up in place of a target."""

    # What a table calls.

    keepsake = words.summed_up

    def leave(self, seat: Seat) -> bool:
        if self.status == "lobby":
            self.state.bros.pop(seat, None)
        return LANDLORD.leave(self, seat)

    def begin(self) -> None:
        """C3, C4: 52 cards and the Jokers, and a hand each."""
        state = self.state
        state.bros = {seat: characters.moved_in(self, seat) for seat in self.playing}
        state.authority = state.authority or TABLES.roll(self, "powers")
        state.deck.pile = cards.pack(self.rules.jokers)
        for seat, bro in state.bros.items():
            characters.fill_in(self, bro)
            self.deal(seat, self.rules.hand_size)
        self.narrate(words.opening)

    def decision(self, seat: Seat) -> str:
        return f"{self.state.works}-{super().decision(seat)}"

    # The players

    def names(self, seats: Iterable[Seat]) -> str:
        return listed(self.players[seat] for seat in seats)

    def report(
        self,
        seat: Seat,
        deed: str,
        mark: str = "",
        show: Moment | None = None,
        *,
        minor: bool = False,
    ) -> None:
        """Tell the table what someone does."""
        self.say(f"{self.players[seat]} {deed}", mark=mark, minor=minor, show=show, seat=seat)

    def one_of(self, label: str, seats: Iterable[Seat], but: Seat | None = None) -> OneOf:
        choices = [seat for seat in seats if seat != but]
        otherwise = "That player cannot be chosen for this just now."
        return OneOf(label, choices, self.players.__getitem__, otherwise=otherwise)

    def score(self, seat: Seat, **changes: int) -> None:
        """None goes below 0."""
        bro = self.state.bros[seat]
        for name, change in changes.items():
            setattr(bro, name, max(0, getattr(bro, name) + change))

    def most(self, score: Callable[[Any], int]) -> list[Seat]:
        """Everyone who ties for the most."""
        scores = {seat: score(bro) for seat, bro in self.state.bros.items()}
        best = max(scores.values())
        return [seat for seat in scores if scores[seat] == best]

    # The deck

    def hand(self, seat: Seat) -> list[CardCode]:
        held: list[CardCode] = self.state.bros[seat].hand
        return held

    def give(self, seat: Seat, some: Iterable[CardCode]) -> None:
        bro = self.state.bros[seat]
        bro.hand = cards.in_order([*bro.hand, *some])

    def take(self, seat: Seat, some: Iterable[CardCode]) -> None:
        for card in some:
            self.hand(seat).remove(card)

    def discard(self, seat: Seat, card: CardCode) -> None:
        self.take(seat, [card])
        self.state.deck.discards.append(card)

    def deal(self, seat: Seat, count: int = 1) -> None:
        """As many as there are."""
        for _ in range(count):
            if self.state.deck.is_dry:
                self.count("dry deck")
            else:
                self.give(seat, [self.draw_one()])

    def draw_one(self) -> CardCode:
        if not self.state.deck.pile:
            self.count("reshuffle")
        return self.state.deck.draw(self.chance)

    def turn_up(self) -> CardCode | None:
        """The next number card, if one is left (C5). Any other card is discarded on the way."""
        deck = self.state.deck
        while any(map(is_number, deck.pile)) or any(map(is_number, deck.discards)):
            if is_number(card := self.draw_one()):
                self.count("target")
                return card
            self.count("passed over")
            deck.discards.append(card)
            self.passed_over(card)
        return None

    # The Work

    @property
    def work(self) -> W:
        work: W | None = self.state.work
        assert work
        return work

    def pool(self, seat: Seat) -> Handful:
        wild = JOKER if self.jokers_are_wild else None
        usable = [card for card in self.within_reach(seat) if is_number(card) or card == wild]
        return Handful(usable, self.rules.division)

    def is_stuck(self, seat: Seat) -> bool:
        """C7: some target, taken alone, has no match."""
        return not self.pool(seat).makes_each(target.value for target in self.work.unmatched)

    def add_targets(self, count: int) -> None:
        for _ in range(count):
            if card := self.turn_up():
                self.work.targets.append(Target(card, cards.height(card)))

    def start_work(self, targets: int, workers: list[Seat]) -> None:
        """C5: with no number card left to turn up, nothing comes of it."""
        self.add_targets(targets)
        self.narrate(words.targets)
        if not self.work.targets:
            self.clear_away(workers)

    def clear_away(self, workers: list[Seat]) -> None:
        """C7, C4: the Work's cards are discarded, and by a house rule, hands are refilled."""
        work, self.state.work = self.work, None
        self.state.deck.discards += work.cards()
        if self.rules.refill:
            for seat in (*work.escaped, *workers):
                self.deal(seat, self.rules.hand_size - len(self.hand(seat)))
