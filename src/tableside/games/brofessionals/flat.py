"""The flat: who lives in it, who owns it, and the deck. Ids such as C4 are rules-page anchors."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from typing import Annotated, Any, ClassVar, Final, Self, TypeVar

from tableside.engine import Game, OneOf, Seat, Text, guard, move
from tableside.games.brofessionals import tables
from tableside.games.brofessionals.state import Bro, CardRules, Flat
from tableside.props import cards
from tableside.props.cards import Card

S = TypeVar("S", bound=Flat[Any, Any])
R = TypeVar("R", bound=CardRules)

HAND = 3
LOBBY: Final = ("lobby",)
DESIGNERS = "TK-31 (tk31.blogspot.com), from an idea by Jason Quintanilla"


def any_time(game: object, seat: Seat) -> str:
    return "any"


class Flatshare(Game[S, R]):
    min_players = 2
    max_players = 6
    narrated = True
    random_tables = tables.TITLES
    bro_type: ClassVar[type[Bro]]
    scores: ClassVar[tuple[str, ...]]
    """The fields of a player that the host can correct."""

    @property
    def master(self) -> Seat | None:
        return self.state.landlord

    def one_of(self, label: str, seats: Iterable[Seat]) -> OneOf:
        return OneOf(
            label,
            list(seats),
            self.players.__getitem__,
            otherwise="That player cannot be chosen for this just now.",
        )

    def a_player(self, seat: Seat) -> OneOf:
        return self.one_of("Who?", self.playing)

    def another_player(self, seat: Seat) -> OneOf:
        return self.one_of("Who?", (other for other in self.playing if other != seat))

    @guard("That is for the players, not the Landlord.")
    def is_player(self, seat: Seat) -> bool:
        return seat != self.state.landlord

    @guard("Only the Landlord can do that.")
    def is_landlord(self, seat: Seat) -> bool:
        return seat == self.state.landlord and not self.state.built_in

    # The Landlord (C2)

    @guard("Someone is already the Landlord.")
    def has_no_landlord(self, seat: Seat) -> bool:
        return self.state.landlord is None

    @move(
        "I’ll be the Landlord",
        has_no_landlord,
        when=LOBBY,
        kind="table",
        hint="You run the game and hold no cards. Otherwise the built-in Landlord runs it.",
    )
    def become_landlord(self, seat: Seat) -> None:
        self.state.landlord, self.state.built_in = seat, False

    @move("I’d rather play", is_landlord, when=LOBBY, kind="table", stand_in="Make {name} a player")
    def become_player(self, seat: Seat) -> None:
        self.state.landlord, self.state.built_in = None, True

    @move(
        "Let the built-in Landlord take over",
        is_landlord,
        decision=any_time,
        kind="table",
        stand_in="Let the built-in Landlord take over from {name}",
    )
    def step_out(self, seat: Seat) -> None:
        self.state.built_in = True
        self.close_cues(seat)
        self.say("The built-in Landlord takes over.", minor=True)

    @guard("You have not stepped out as Landlord.")
    def has_stepped_out(self, seat: Seat) -> bool:
        return seat == self.state.landlord and self.state.built_in

    @move(
        "Take over as Landlord again", has_stepped_out, decision=any_time, kind="table", public=True
    )
    def step_in(self, seat: Seat) -> None:
        self.state.built_in = False
        self.say(f"{self.players[seat]} is the Landlord again.", minor=True)

    # Characters (C1)

    def whose(self, seat: Seat) -> OneOf | None:
        written = [bro.seat for bro in self.state.bros.values() if bro.is_written]

        def named(who: Seat) -> str:
            return f"{self.players[who]} (written already)" if who in written else self.players[who]

        return None if self.is_player(seat) else replace(self.a_player(seat), wording=named)

    def a_goal(self, seat: Seat) -> Text | None:
        return Text("Secret Goal", 200) if "goal" in self.bro_type.__struct_fields__ else None

    @move(
        lambda game, seat: (
            f"Write {'your own' if game.is_player(seat) else 'a player’s'} character"
        ),
        when=LOBBY,
        hint="Whatever is left blank is rolled when the game begins.",
    )
    def describe(
        self,
        seat: Seat,
        player: Annotated[Seat | None, whose],
        background: Annotated[
            str, Text("Background", 100, example="a former child chess prodigy")
        ] = "",
        first_vice: Annotated[str, Text("First Vice", 60, example="Can nap anywhere")] = "",
        second_vice: Annotated[str, Text("Second Vice", 60)] = "",
        third_vice: Annotated[str, Text("Third Vice", 60)] = "",
        goal: Annotated[str, a_goal] = "",
    ) -> None:
        bro = self._moved_in(seat if player is None else player)
        bro.background = background or bro.background
        typed = (first_vice, second_vice, third_vice)
        bro.vices = [new or old for new, old in zip(typed, bro.vices, strict=True)]
        if goal:
            bro.goal = goal
        bro.is_written |= any((background, *typed, goal))

    def _erases_words(self, seat: Seat) -> str:
        bro = self.state.bros.get(seat)
        return "Roll in place of the character that was written?" if bro and bro.is_written else ""

    @move("Roll me a character", is_player, when=LOBBY, likely=False, confirm=_erases_words)
    def roll_character(self, seat: Seat) -> None:
        self.state.bros.pop(seat, None)
        self.fill_in(self._moved_in(seat))

    @move("Write your Authority Power", is_landlord, when=LOBBY)
    def name_authority(
        self,
        seat: Seat,
        power: Annotated[
            str, Text("Your Wrath takes the form of…", 100, example="a laminated rota")
        ],
    ) -> None:
        self.state.authority = power

    def _moved_in(self, seat: Seat) -> Any:
        return self.state.bros.setdefault(seat, self.bro_type(seat))

    def fill_in(self, bro: Any) -> None:
        """Roll whatever has not been written."""
        bros = self.state.bros.values()
        bro.background = bro.background or self.roll_on("backgrounds", [b.background for b in bros])
        for n, vice in enumerate(bro.vices):
            bro.vices[n] = vice or self.roll_on("vices", [v for b in bros for v in b.vices])

    def roll_on(self, table: str, taken: list[str]) -> str:
        """C12: an entry that is not taken, if one can be had."""
        if table not in self.own_tables:
            return self.chance.choose([entry for entry in tables.ours(table) if entry not in taken])
        rolls = (tables.cut(self.own_tables[table](self.chance)) for _ in range(20))
        return next((entry for entry in rolls if entry not in taken), None) or tables.cut(
            self.own_tables[table](self.chance)
        )

    def leave(self, seat: Seat) -> bool:
        is_landlord = seat == self.state.landlord
        if self.status == "lobby":
            self.state.bros.pop(seat, None)
            if is_landlord:
                self.become_player(seat)
        elif self.status == "playing" and self.is_landlord(seat):
            self.step_out(seat)
        return self.status == "lobby" or is_landlord

    def follow_on(self, last: Self) -> None:
        if last.state.landlord is not None:
            self.become_landlord(last.state.landlord)

    def begin(self) -> None:
        state = self.state
        state.bros = {seat: self._moved_in(seat) for seat in self.playing}
        state.authority = state.authority or self.roll_on("powers", [])
        state.deck.pile = cards.pack(self.rules.jokers)  # C3
        for seat, bro in state.bros.items():
            self.fill_in(bro)
            self.deal(seat, HAND)  # C4

    # The deck

    @guard("There are no cards left to draw.")
    def deck_has_cards(self, seat: Seat) -> bool:
        return not self.state.deck.is_dry  # C5

    def hand(self, seat: Seat) -> list[Card]:
        held: list[Card] = self.state.bros[seat].hand
        return held

    def give(self, seat: Seat, some: Iterable[Card]) -> None:
        self.state.bros[seat].hand = cards.in_order([*self.hand(seat), *some])

    def take(self, seat: Seat, some: Iterable[Card]) -> None:
        for card in some:
            self.hand(seat).remove(card)

    def discard(self, seat: Seat, card: Card) -> None:
        self.take(seat, [card])
        self.state.deck.discards.append(card)

    def deal(self, seat: Seat, count: int = 1) -> None:
        """As many as there are."""
        for _ in range(count):
            if self.state.deck.is_dry:
                self.count("dry deck")
            else:
                self.give(seat, [self.draw_one()])

    def draw_one(self) -> Card:
        if not self.state.deck.pile:
            self.count("reshuffle")
        return self.state.deck.draw(self.chance)

    def turn_up(self, passed_over: Callable[[Card], None]) -> Card | None:
        """The next number card, if one is left (C5). Any other card is discarded on the way."""
        deck = self.state.deck
        while deck.holds_a_number():
            card = self.draw_one()
            if cards.is_number(card):
                self.count("target")
                return card
            self.count("passed over")
            deck.discards.append(card)
            passed_over(card)
        return None

    def cards_on_the_table(self) -> list[Card]:
        """Those in no hand, and in neither pile."""
        return self.state.work.cards() if self.state.work else []

    # Scores

    def score(self, seat: Seat, changes: Mapping[str, int]) -> None:
        """None goes below 0."""
        bro = self.state.bros[seat]
        for name, change in changes.items():
            setattr(bro, name, max(0, getattr(bro, name) + change))

    def most(self, score: Callable[[Any], int]) -> list[Seat]:
        """Everyone who ties for the most."""
        scores = {seat: score(bro) for seat, bro in self.state.bros.items()}
        best = max(scores.values())
        return [seat for seat in scores if scores[seat] == best]

    def a_score(self, seat: Seat) -> OneOf:
        return OneOf("Which score?", self.scores, str.title)

    @move(
        "Correct a score",
        kind="table",
        host=True,
        hint="Everyone is told. A hidden score stays hidden, from you too.",
    )
    def correct(
        self,
        seat: Seat,
        player: Annotated[Seat, a_player],
        score: Annotated[str, a_score],
        by: Annotated[int, OneOf("By how much?", (-3, -2, -1, 1, 2, 3), "{:+}".format)],
    ) -> None:
        self.score(player, {score: by})
        whose = f"{self.players[player]}’s {score.title()}"
        self.say(f"{self.players[seat]}, as host, corrects {whose} by {by:+}.", mark="correction")
