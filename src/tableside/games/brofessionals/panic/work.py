"""Doing a Work in the Panic edition, alone or in a team, and the special cards (P6 to P18)."""

from typing import Annotated

from tableside.engine import OneOf, Seat, SomeOf, counted, guard, move
from tableside.games.brofessionals import words
from tableside.games.brofessionals.matching import named
from tableside.games.brofessionals.panic.teams import Teams
from tableside.games.brofessionals.working import Working
from tableside.props.cards import Card, height, is_number, short

FACE_CARD = "Play a face card"


class Worker(Teams):
    @guard("You are not part of this Work.")
    def is_a_member(self, seat: Seat) -> bool:
        return self.at_stage("working") and seat in self.work.members

    @guard("It is not your turn to work.")
    def is_working(self, seat: Seat) -> bool:
        if not self.is_a_member(seat):
            return False
        return self.work.on_turn == seat and not (self.work.to_show or self.work.rival)

    @guard("That is for a player who works alone.")
    def is_alone(self, seat: Seat) -> bool:
        return not self.work.is_team

    @guard("That is for a team.")
    def is_in_a_team(self, seat: Seat) -> bool:
        return self.work.is_team

    def within_reach(self, seat: Seat) -> list[Card]:
        # Shown cards first: they are lost anyway, while each one in hand sheds Responsibility.
        return self.work.shown + self.hand(seat)

    def spend(self, seat: Seat, some: list[Card]) -> None:
        work = self.work
        for card in some:
            (work.shown if card in work.shown else self.hand(seat)).remove(card)
        work.spent += some
        work.passed = []
        self._next_turn()

    def _next_turn(self) -> None:
        self.work.turn = (self.work.turn + 1) % len(self.work.members)

    def stakes(self) -> str:
        return f"Success pays {len(self.work.targets)} Money."

    def matched(self, seat: Seat) -> None:
        if not self.work.unmatched:
            self._succeed(seat)

    def _succeed(self, seat: Seat, jackpot: int = 0) -> None:
        """P7, P11."""
        self.count("success")
        members, money = self.work.members, len(self.work.targets) + jackpot
        for member in members:
            self.score(member, {"money": money, "responsibility": -len(self.hand(member))})
        gains = (
            f"{money} Money for {words.names(self, members)}, "
            "and 1 Responsibility shed for each card in hand."
        )
        self.narrate(words.success, seat, gains)
        self.clear_away(members)

    @guard("You may draw only when you cannot match.")
    def may_draw(self, seat: Seat) -> bool:
        return self.rules.draw == "free" or self.is_stuck(seat)

    @move(
        "Draw a card",
        is_working,
        is_alone,
        may_draw,
        Teams.deck_has_cards,
        likely=False,
        hint="It costs 1 Responsibility.",
    )
    def draw(self, seat: Seat) -> None:
        """P6."""
        self.score(seat, {"responsibility": 1})
        self.deal(seat)
        self.say(f"{self.players[seat]} draws a card, for 1 Responsibility.", minor=True)

    # In a team (P9, P10)

    @guard("Wait for your turn to show.")
    def may_show(self, seat: Seat) -> bool:
        return seat not in self.work.to_show[1:]

    def cards_to_show(self, seat: Seat) -> SomeOf:
        return SomeOf("Cards", self.hand(seat), 1, max(1, len(self.hand(seat))))

    @move(
        "Show cards to the team",
        is_a_member,
        is_in_a_team,
        may_show,
        hint="Tap them first. Any member can use them, but they leave your hand for good.",
    )
    def show(self, seat: Seat, cards: Annotated[list[Card], cards_to_show]) -> None:
        work = self.work
        self.take(seat, cards)
        work.shown += cards
        work.to_show = [other for other in work.to_show if other != seat]
        self.say(f"{self.players[seat]} shows {named(cards)}.", minor=True)

    @move(
        "Pass",
        is_working,
        is_in_a_team,
        likely=False,
        stand_in="Pass for {name}",
        hint="If you all pass in a row, each gains 1 Responsibility and draws a card.",
    )
    def pass_turn(self, seat: Seat) -> None:
        self.work.passed.append(seat)
        self.say(f"{self.players[seat]} passes.", minor=True)
        self._next_turn()
        self._draw_if_all_passed()

    def _draw_if_all_passed(self) -> None:
        work = self.work
        if not (work.is_team and set(work.members) <= set(work.passed)):
            return
        if self.state.deck.is_dry:
            self.shirk(work.leader)
            return
        work.passed = []
        self.count("meeting")
        for member in work.members:
            self.score(member, {"responsibility": 1})
            self.deal(member)
        self.say(
            "The team holds a meeting. Each gains 1 Responsibility and draws a card.", minor=True
        )

    @guard("Only the leader can shirk for a team.")
    def leads(self, seat: Seat) -> bool:
        return seat == self.work.leader

    @move(
        lambda game, seat: "Shirk for the whole team" if game.work.is_team else "Shirk",
        is_a_member,
        leads,
        likely=False,
        hint=lambda game, seat: f"Walk away, for 1 Responsibility{' each' * game.work.is_team}.",
    )
    def shirk(self, seat: Seat) -> None:
        """P6, P10."""
        members = self.work.members
        for member in members:
            self.score(member, {"responsibility": 1})
        self.narrate(
            words.shirking, seat, f"Shirked: 1 Responsibility for {words.names(self, members)}."
        )
        self.clear_away(members)

    # Sets

    @move(
        "Lay a lucky set",
        is_working,
        Teams.holds_lucky_set,
        check=Teams.lucky,
        candidates=lambda game, seat: [{}],
        hint=lambda game, seat: game.lucky_hint(seat, "succeed at once, with 1 more Money a card."),
    )
    def lucky_set(
        self, seat: Seat, cards: Annotated[list[Card] | None, Working.cards_for_a_run] = None
    ) -> None:
        """P17."""
        cards = self.lucky(seat, cards)
        self.spend(seat, cards)
        self.say(f"Jackpot! {self.players[seat]} lays a lucky set: {named(cards)}.", mark="set")
        self._succeed(seat, jackpot=len(cards))

    @guard("There can be only one unlucky set in a Work.")
    def no_unlucky_set_yet(self, seat: Seat) -> bool:
        return not self.work.had_unlucky_set

    @guard("That would end the game before everyone has attempted a Work.")
    def ends_nothing_early(self, seat: Seat) -> bool:
        ends = self.state.panic + 1 >= self.rules.panic_limit
        return (
            self.rules.early_end or not ends or all(b.has_worked for b in self.state.bros.values())
        )

    def _unlucky_effect(self) -> str:
        if self.state.panic + 1 >= self.rules.panic_limit:
            return "Panic reaches its limit: everyone faces the Wrath, and the game ends."
        return "Panic rises, they face the Wrath, and Satisfaction is handed out at once."

    @move(
        "Lay an unlucky set",
        is_working,
        no_unlucky_set_yet,
        ends_nothing_early,
        Teams.holds_unlucky_set,
        check=Teams.unlucky,
        candidates=Teams.victims,
        hint=lambda game, seat: game.unlucky_hint(seat, game._unlucky_effect()),
        group="Unlucky set",
    )
    def unlucky_set(
        self,
        seat: Seat,
        *,
        cards: Annotated[list[Card] | None, Working.cards_to_lay] = None,
        victim: Annotated[Seat, Working.another_player],
    ) -> None:
        """P18."""
        cards, why = self.unlucky(seat, cards)
        self.spend(seat, cards)
        self.work.had_unlucky_set = True
        name, framed = self.players[seat], self.players[victim]
        self.say(
            f"{name} lays an unlucky set ({why}), and mentions {framed} to the Landlord.",
            mark="set",
        )
        self.raise_panic(victim)

    # Face cards

    def _held(self, seat: Seat, rank: str) -> Card | None:
        return next((card for card in self.hand(seat) if card[:-1] == rank), None)

    def _play(self, seat: Seat, rank: str, effect: str) -> None:
        card = self._held(seat, rank)
        assert card
        self.discard(seat, card)
        self.say(f"{self.players[seat]} plays {short(card)} {effect}.", mark="face")

    @guard("You have no Jack.")
    def holds_a_jack(self, seat: Seat) -> bool:
        return self._held(seat, "J") is not None

    @move(
        "Jack: slip away",
        is_working,
        holds_a_jack,
        group=FACE_CARD,
        hint="Leave this Work at no cost, and with no Money.",
    )
    def jack(self, seat: Seat) -> None:
        """P12."""
        work = self.work
        self._play(seat, "J", "and is suddenly needed elsewhere")
        if not work.is_team:
            self.clear_away([seat])
            return
        work.members.remove(seat)
        work.turn %= len(work.members)
        work.escaped.append(seat)
        self._draw_if_all_passed()

    @guard("You have no Queen, or no cards for her to give.")
    def has_a_gift(self, seat: Seat) -> bool:
        from_hand = self.rules.queen_gives == "hand"
        enough = len(self.hand(seat)) > 2 if from_hand else self.deck_has_cards(seat)
        return enough and self._held(seat, "Q") is not None

    def cards_to_give(self, seat: Seat) -> SomeOf | None:
        others = [card for card in self.hand(seat) if card != self._held(seat, "Q")]
        return SomeOf("Cards", others, 2, 2) if self.rules.queen_gives == "hand" else None

    @move(
        "Queen: give two cards",
        is_working,
        has_a_gift,
        group=FACE_CARD,
        hint=lambda game, seat: (
            "Tap two of yours first." if game.cards_to_give(seat) else "They draw two, at no cost."
        ),
    )
    def queen(
        self,
        seat: Seat,
        cards: Annotated[list[Card] | None, cards_to_give],
        player: Annotated[Seat, Working.another_player],
    ) -> None:
        """P13."""
        before = len(self.hand(player))
        if cards:
            self.take(seat, cards)
            self.give(player, cards)
        else:
            self.deal(player, 2)
        gift = counted(len(self.hand(player)) - before, "card")
        self._play(
            seat,
            "Q",
            f"and presents {self.players[player]} with {gift}, as a favour to be remembered",
        )

    @guard("You have no King.")
    def holds_a_king(self, seat: Seat) -> bool:
        return self._held(seat, "K") is not None

    @move(
        "King: try another target",
        is_working,
        holds_a_king,
        Teams.deck_has_cards,
        group=FACE_CARD,
        hint="A new card is turned up over it, and you keep whichever you prefer.",
    )
    def king(self, seat: Seat, target: Annotated[Card, Working.a_target]) -> None:
        """P14."""
        self._play(seat, "K", "and asks to speak to the manager")
        if rival := self.turn_up(self.passed_over):
            self.work.rival = (target, rival)
        else:
            self.say("There is no number card left to turn up.", minor=True)

    @guard("There is no target to choose.")
    def must_choose(self, seat: Seat) -> bool:
        return self.is_a_member(seat) and self.work.rival is not None and self.work.on_turn == seat

    def old_or_new(self, seat: Seat) -> OneOf:
        return OneOf("Which target?", self.work.rival or (), lambda card: f"Keep the {short(card)}")

    @move("Choose the target", must_choose, stand_in="Choose the target for {name}")
    def keep(self, seat: Seat, card: Annotated[Card, old_or_new]) -> None:
        work = self.work
        assert work.rival
        old, new = work.rival
        target, work.rival = work.target(old), None
        target.card, target.value = card, height(card)
        dropped = new if card == old else old
        self.state.deck.discards.append(dropped)
        self.say(
            f"{self.players[seat]} keeps the {short(card)} over the {short(dropped)}.", minor=True
        )

    @guard("You cannot trade while you face the Wrath or have a bid down.")
    def is_free_to_trade(self, seat: Seat) -> bool:
        wrath = self.state.wrath
        return not wrath or not (
            self.faces_the_wrath(seat) or (seat in wrath.tied and seat not in wrath.bidders)
        )

    def a_card_to_trade(self, seat: Seat) -> OneOf:
        return OneOf(
            "Which?", [c for c in dict.fromkeys(self.hand(seat)) if not is_number(c)], short
        )

    @move(
        "Trade it for a draw",
        Teams.is_player,
        is_free_to_trade,
        Teams.deck_has_cards,
        decision=lambda game, seat: f"trade-{game.moves_made.get(seat, 0)}",
        group="Trade a card",
        hint="Discard a face card or a Joker to draw a new card, at any time and at no cost.",
    )
    def trade(self, seat: Seat, card: Annotated[Card, a_card_to_trade]) -> None:
        """P16."""
        self.deal(seat)
        self.discard(seat, card)
        self.say(f"{self.players[seat]} trades {short(card)} for a draw.", minor=True)
