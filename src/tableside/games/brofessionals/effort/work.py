"""A Work in draft 0.9: what the worker can do (B3 to B9, B14, B15), and the Wrath's cost (B17)."""

from typing import Annotated

from tableside.engine import OneOf, Seat, guard, move
from tableside.games.brofessionals import words
from tableside.games.brofessionals.effort.state import Bro, Rules, State, Work
from tableside.games.brofessionals.matching import named
from tableside.games.brofessionals.working import Working
from tableside.props.cards import JOKER, Card, is_face, short

FACE_CARD = "Play a face card"


class Worker(Working[State, Rules]):
    bro_type = Bro
    scores = ("effort", "drudgery", "blame", "money")
    jokers_are_wild = False  # B9

    @property
    def work(self) -> Work:
        assert self.state.work
        return self.state.work

    def riders(self) -> list[Seat]:
        """B13: who has yet to let it ride."""
        work = self.state.work
        if not (work and work.spending):
            return []
        others = (bro for bro in self.state.bros.values() if bro.seat != work.worker)
        return [bro.seat for bro in others if bro.effort and bro.seat not in work.rode]

    @guard("It is not your Work.")
    def is_working(self, seat: Seat) -> bool:
        return self.state.work is not None and self.work.worker == seat

    @guard("Wait until the others have let it ride.")
    def may_lay(self, seat: Seat) -> bool:
        return not self.riders()

    def call(self, worker: Seat, targets: int, trouble: str = "") -> None:
        """B3."""
        state = self.state
        state.end_is_owed = state.may_end and bool(state.yet_to_work)  # B18
        state.after_wrath = False
        state.works += 1
        state.bros[worker].calls += 1
        state.work = Work(worker)
        self.close_cues()
        self.narrate(words.new_work, worker, trouble)
        self.hand_to(worker)
        self.add_targets(targets)
        self.narrate(words.targets)
        if not self.work.targets:  # C5
            self.clear_away([worker])

    def hand_to(self, worker: Seat) -> None:
        """B12. A Vice does not follow the buck (B6)."""
        work = self.work
        if worker != work.worker:
            work.escaped.append(work.worker)
        work.worker, work.spending, work.vice, work.vice_struck = worker, True, "", False
        self.state.bros[worker].has_worked = True
        self.changed()

    def changed(self) -> None:
        self.work.changes += 1
        self.work.rode = [seat for seat, bro in self.state.bros.items() if bro.lets_all_ride]

    def passed_over(self, card: Card) -> None:
        """B4."""
        self.narrate(words.event, self.work.worker, card)
        if card == JOKER:
            self.count("Joker’s Wrath")
            self.bring_wrath([self.work.worker])

    def bring_wrath(self, victims: list[Seat]) -> None:
        """B17."""
        self.narrate(words.wrath, victims)
        for seat in victims:
            bro = self.state.bros[seat]
            lost = min(3, bro.effort)
            gained = {"three": 3, "effort-lost": lost, "blame": bro.blame}[
                self.rules.wrath_drudgery
            ]
            self.score(seat, {"effort": -lost, "drudgery": gained})
            # The amount would give a hidden Blame away.
            amount = "their Blame in" if self.rules.wrath_drudgery == "blame" else gained
            loses = f"loses {lost} Effort and " * bool(lost)
            self.say(f"{self.players[seat]} {loses}gains {amount} Drudgery.", minor=True)

    def stakes(self) -> str:
        closes = self.work.spending and len(self.work.unmatched) > 1
        return (
            "Your first match ends all spending of Effort. " * closes
            + "Success costs you 1 Drudgery."
        )

    def matched(self, seat: Seat) -> None:
        self.work.spending = False
        if not self.work.unmatched:
            self._succeed(seat, {"drudgery": 1})  # B5

    def _succeed(self, seat: Seat, gains: dict[str, int]) -> None:
        self.count("success")
        gains["money"] = 1
        if self.work.vice:  # B6
            gains["effort"] = gains.get("effort", 0) + 1
        self.score(seat, gains)
        gained = ", ".join(f"{count} {name.title()}" for name, count in gains.items())
        self.narrate(words.success, seat, f"{self.players[seat]} gains {gained}.")
        self.clear_away([seat])

    @move(
        "Lay a lucky set",
        is_working,
        may_lay,
        Working.holds_lucky_set,
        check=Working.lucky,
        candidates=lambda game, seat: [{}],
        hint=lambda game, seat: game.lucky_hint(
            seat, "succeed with no Drudgery, and gain 3 Effort."
        ),
    )
    def lucky_set(
        self, seat: Seat, cards: Annotated[list[Card] | None, Working.cards_for_a_run] = None
    ) -> None:
        """B14."""
        cards = self.lucky(seat, cards)
        self.spend(seat, cards)
        self.say(
            f"{self.players[seat]} lays a lucky set, {named(cards)}, and never lifts a finger.",
            mark="set",
        )
        self._succeed(seat, {"effort": 3})

    @move(
        "Lay an unlucky set",
        is_working,
        may_lay,
        Working.holds_unlucky_set,
        check=Working.unlucky,
        candidates=Working.victims,
        hint=lambda game, seat: game.unlucky_hint(
            seat, "Someone else gets the Work, and the Wrath."
        ),
        group="Unlucky set",
    )
    def unlucky_set(
        self,
        seat: Seat,
        *,
        cards: Annotated[list[Card] | None, Working.cards_to_lay] = None,
        victim: Annotated[Seat, Working.another_player],
    ) -> None:
        """B15."""
        cards, why = self.unlucky(seat, cards)
        self.spend(seat, cards)
        name, framed = self.players[seat], self.players[victim]
        self.say(
            f"{name} lays an unlucky set ({why}), and leaves {framed} holding the evidence.",
            mark="set",
        )
        self.hand_to(victim)
        self.narrate(words.landed_with, victim)
        self.bring_wrath([victim])

    @guard("At this table you may shirk only when you cannot match.")
    def may_shirk(self, seat: Seat) -> bool:
        return self.rules.shirk == "any-time" or self.is_stuck(seat)

    @move(
        "Shirk",
        is_working,
        may_lay,
        may_shirk,
        likely=False,
        hint="Walk away, for 1 Blame. The most Blame brings the Wrath.",
    )
    def shirk(self, seat: Seat) -> None:
        """B7."""
        self.score(seat, {"blame": 1})
        self.narrate(words.shirking, seat, f"{self.players[seat]} shirks, and gains 1 Blame.")
        self.clear_away([seat])

    @guard("You can bring in a Vice only once a Work.")
    def has_named_no_vice(self, seat: Seat) -> bool:
        return not (self.work.vice or self.work.vice_struck)

    def a_vice(self, seat: Seat) -> OneOf:
        return OneOf("Which one helps?", list(dict.fromkeys(self.state.bros[seat].vices)))

    @move(
        "Bring in a Vice",
        is_working,
        has_named_no_vice,
        public=True,
        hint="Say how it helps, and gain 1 Effort if you succeed.",
        group="Use a Vice",
    )
    def bring_vice(self, seat: Seat, vice: Annotated[str, a_vice]) -> None:
        """B6."""
        self.work.vice = vice
        self.say(
            f"{self.players[seat]} brings a rare qualification to the job: “{vice}”.", mark="vice"
        )

    # Face cards (B8)

    def a_face_card(self, seat: Seat) -> OneOf:
        return OneOf("Discard", [card for card in self.hand(seat) if is_face(card)], short)

    @guard("You have no face card.")
    def holds_a_face_card(self, seat: Seat) -> bool:
        return any(map(is_face, self.hand(seat)))

    def _play_face(self, seat: Seat, card: Card, effect: str, *, minor: bool = False) -> None:
        self.discard(seat, card)
        self.say(f"{self.players[seat]} plays {short(card)} {effect}.", mark="face", minor=minor)

    @move("Draw a card", is_working, holds_a_face_card, Working.deck_has_cards, group=FACE_CARD)
    def face_draw(self, seat: Seat, card: Annotated[Card, a_face_card]) -> None:
        self._play_face(seat, card, "to draw a card", minor=True)
        self.deal(seat)

    def someone_with_a_card(self, seat: Seat) -> OneOf:
        return self.one_of(
            "From whom?", (s for s in self.playing if s != seat and len(self.hand(s)))
        )

    @move(
        "Steal a card",
        is_working,
        holds_a_face_card,
        group=FACE_CARD,
        hint="You take one blind, and then they take one of yours.",
    )
    def face_steal(
        self,
        seat: Seat,
        card: Annotated[Card, a_face_card],
        victim: Annotated[Seat, someone_with_a_card],
    ) -> None:
        self._play_face(
            seat, card, f"and goes through {self.players[victim]}’s pockets. It is mutual"
        )
        for thief, robbed in ((seat, victim), (victim, seat)):
            stolen = self.chance.choose(self.hand(robbed))
            self.take(robbed, [stolen])
            self.give(thief, [stolen])
            told = f"{self.players[thief]} takes {short(stolen)} from {self.players[robbed]}."
            self.say(told, minor=True, mark="secret", audience=(seat, victim))

    @move(
        "Swap hands",
        is_working,
        holds_a_face_card,
        group=FACE_CARD,
        hint="All of yours for all of theirs.",
    )
    def face_swap(
        self,
        seat: Seat,
        card: Annotated[Card, a_face_card],
        other: Annotated[Seat, Working.another_player],
    ) -> None:
        self._play_face(
            seat, card, f"and walks off in {self.players[other]}’s coat. They swap hands"
        )
        mine, theirs = self.state.bros[seat], self.state.bros[other]
        mine.hand, theirs.hand = theirs.hand, mine.hand

    @move(
        "Replace a target",
        is_working,
        holds_a_face_card,
        group=FACE_CARD,
        hint="Something happens, and a new card is turned up.",
    )
    def face_event(
        self,
        seat: Seat,
        card: Annotated[Card, a_face_card],
        target: Annotated[Card, Working.a_target],
    ) -> None:
        self._play_face(seat, card, f"to be rid of the {short(target)}", minor=True)
        self.narrate(words.event, seat, card)
        self.work.targets.remove(self.work.target(target))
        self.state.deck.discards.append(target)
        self.add_targets(1)
        self.say(f"The new target is {short(self.work.targets[-1].card)}.", minor=True)
        self.changed()
