"""Calling a Work in the Panic edition: who is next, who helps, and the targets (P4, P5, P8)."""

from typing import Annotated

from tableside.engine import OneOf, Seat, guard, move
from tableside.games.brofessionals import words
from tableside.games.brofessionals.panic.state import Work
from tableside.games.brofessionals.panic.wrath import Wrathful

STANDARD_TARGETS = {1: 1, 2: 3, 3: 6}
MOST_TARGETS = 10


class Teams(Wrathful):
    @property
    def work(self) -> Work:
        assert self.state.work
        return self.state.work

    def uncalled(self) -> list[Seat]:
        return [seat for seat, bro in self.state.bros.items() if not bro.attempted]

    def at_stage(self, stage: str) -> bool:
        return self.state.work is not None and not self.state.wrath and self.work.stage == stage

    def settle(self) -> None:
        while self.status == "playing" and not self.untold and self._carry_on():
            pass

    def _carry_on(self) -> bool:
        state = self.state
        if state.wrath:
            return self.carry_on_wrath()
        if self.at_stage("teaming") and not (self.work.asked or self.work.offers):
            self._close_team()
        elif state.built_in and self.at_stage("turning"):
            self._turn_targets(self._standard())
        elif state.built_in and not state.work:
            self._call_next() if self.uncalled() else self.raise_panic()
        else:
            return False
        return True

    # The Landlord

    @guard("Wait until this is over.")
    def all_is_quiet(self, seat: Seat) -> bool:
        return not (self.state.work or self.state.wrath)

    @guard("Everyone has worked in this round.")
    def someone_is_uncalled(self, seat: Seat) -> bool:
        return bool(self.uncalled())

    @guard("Everyone must attempt a Work first.")
    def round_is_over(self, seat: Seat) -> bool:
        return not self.uncalled()

    @move(
        lambda game, seat: f"Call {game.players[game.uncalled()[0]]} to Work",
        Wrathful.is_landlord,
        all_is_quiet,
        someone_is_uncalled,
        people_only=True,
    )
    def call_work(self, seat: Seat) -> None:
        self.close_cues()
        self._call_next()

    @move("Call the Wrath", Wrathful.is_landlord, all_is_quiet, round_is_over, people_only=True)
    def call_wrath(self, seat: Seat) -> None:
        self.raise_panic()

    def _call_next(self) -> None:
        bros, (leader, *others) = self.state.bros, self.uncalled()
        self.state.works += 1
        work = self.state.work = Work([leader])
        self.narrate(words.new_work, leader)
        for seat in others:
            if leader not in bros[seat].promised_to:
                work.asked += [] if bros[seat].works_alone else [seat]
            elif seat in bros[leader].promised_to:
                self._join(seat)
            else:
                work.offers.append(seat)

    def _standard(self) -> int:
        return STANDARD_TARGETS.get(len(self.work.members), MOST_TARGETS)

    @guard("It is not the time to turn targets.")
    def targets_are_due(self, seat: Seat) -> bool:
        return self.at_stage("turning")

    def how_many(self, seat: Seat) -> OneOf:
        return OneOf("How many?", range(1, MOST_TARGETS + 1), current=self._standard())

    @move(
        "Turn up the targets",
        Wrathful.is_landlord,
        targets_are_due,
        hint=lambda game, seat: f"The standard for this team is {game._standard()}.",
        people_only=True,
    )
    def turn_targets(self, seat: Seat, count: Annotated[int, how_many]) -> None:
        self._turn_targets(count)

    def _turn_targets(self, count: int) -> None:
        work = self.work
        self.add_targets(count)
        self.narrate(words.targets)
        work.stage = "working"
        work.to_show = [seat for seat in work.members if work.is_team and self.hand(seat)]  # P9
        if not work.targets:  # C5
            self.clear_away(work.members)

    # The team

    def _teaming(self, seat: Seat) -> str:
        return f"team-{self.state.works}"

    @guard("Nobody is asking for your help.")
    def is_asked(self, seat: Seat) -> bool:
        return self.at_stage("teaming") and seat in self.work.asked

    @move(
        "Offer to help",
        is_asked,
        decision=_teaming,
        public=True,
        likely=False,
        hint=(
            "A team faces more targets, and every member gets all the Money. "
            "It counts as your Work."
        ),
    )
    def offer_help(self, seat: Seat) -> None:
        self.work.asked.remove(seat)
        self.work.offers.append(seat)
        self.say(f"{self.players[seat]} offers to help.", minor=True)

    @move("Not me", is_asked, decision=_teaming, stand_in="Say “not me” for {name}")
    def decline(self, seat: Seat) -> None:
        self.work.asked.remove(seat)

    @guard("Everyone has answered.")
    def team_is_forming(self, seat: Seat) -> bool:
        return self.at_stage("teaming") and bool(self.work.asked)

    def someone_asked(self, seat: Seat) -> OneOf:
        return self.one_of("Who is away?", self.work.asked)

    @move(
        "Say “not me” for someone",
        Wrathful.is_landlord,
        team_is_forming,
        public=True,
        group="Someone is away",
        people_only=True,
    )
    def excuse(self, seat: Seat, player: Annotated[Seat, someone_asked]) -> None:
        self.decline(player)
        self.say(f"The Landlord answers for {self.players[player]}: not them.", minor=True)

    @guard("You have no offer to answer.")
    def has_an_offer(self, seat: Seat) -> bool:
        return self.at_stage("teaming") and seat == self.work.leader and bool(self.work.offers)

    def _offer(self, seat: Seat) -> str:
        return f"offer-{self.state.works}-{self.state.work.offers[:1] if self.state.work else ''}"

    @move(
        lambda game, seat: f"Take {game.players[game.work.offers[0]]} on",
        has_an_offer,
        decision=_offer,
        public=True,
        likely=False,
        hint=(
            "Two face 3 targets, three face 6, and more face 10. "
            "Each target is 1 Money for each of you."
        ),
    )
    def accept_help(self, seat: Seat) -> None:
        self._join(self.work.offers.pop(0))

    @move(
        lambda game, seat: f"Turn {game.players[game.work.offers[0]]} down",
        has_an_offer,
        decision=_offer,
        likely=False,
        stand_in="Turn the offer down for {name}",
    )
    def refuse_help(self, seat: Seat) -> None:
        helper = self.players[self.work.offers.pop(0)]
        self.say(
            f"{helper} offers to help. {self.players[seat]} has seen {helper} help before.",
            mark="team",
        )

    def _join(self, seat: Seat) -> None:
        # The leader is the first uncalled, so seat order is clockwise from them.
        self.work.members = sorted([*self.work.members, seat])
        self.narrate(words.quip, "joinings", "team", name=seat)

    def _close_team(self) -> None:
        self.work.stage = "turning"
        self.count("team", self.work.is_team)
        for seat in self.work.members:
            bro = self.state.bros[seat]
            bro.attempted, bro.has_worked, bro.promised_to = True, True, []

    # Standing answers

    def someone_to_promise(self, seat: Seat) -> OneOf:
        promised = self.state.bros[seat].promised_to
        return self.one_of(
            "With whom?", (s for s in self.playing if s != seat and s not in promised)
        )

    @guard("Wait until your Work, or the Wrath, is over.")
    def is_idle(self, seat: Seat) -> bool:
        return not (self.state.wrath or (self.state.work and seat in self.work.members))

    @move(
        "Agree to work together",
        Wrathful.is_player,
        is_idle,
        likely=False,
        public=True,
        people_only=True,
        group="Plan a team",
        hint="If they name you too, you are a team as soon as either of you is called.",
    )
    def promise(self, seat: Seat, partner: Annotated[Seat, someone_to_promise]) -> None:
        self.state.bros[seat].promised_to.append(partner)
        self.say(
            f"{self.players[seat]} wants to work with {self.players[partner]} next.", minor=True
        )

    @move(
        lambda game, seat: (
            "Ask me to help again"
            if game.state.bros[seat].works_alone
            else "Always answer “not me”"
        ),
        Wrathful.is_player,
        kind="table",
        public=True,
    )
    def work_alone(self, seat: Seat) -> None:
        bro = self.state.bros[seat]
        bro.works_alone, bro.promised_to = not bro.works_alone, []
        if bro.works_alone and self.is_asked(seat):
            self.decline(seat)
