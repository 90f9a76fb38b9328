"""The Landlord's console, and the built-in Landlord who works the same levers (B16 to B22)."""

from typing import Annotated

from tableside.engine import OneOf, Seat, Text, guard, move
from tableside.games.brofessionals.effort import words
from tableside.games.brofessionals.effort.state import Hearing, ShownTo
from tableside.games.brofessionals.effort.war import War

SHOWN_TO = {
    "everyone": "Everyone",
    "owner": "Only their owner",
    "others": "Only the other players",
    "nobody": "Nobody",
}
RULINGS = {"achieved": "Achieved", "not-achieved": "Not achieved", "exposed": "Exposed to all"}


class Landlord(War):
    @guard("Wait until this Work is over.")
    def between_works(self, seat: Seat) -> bool:
        return self.state.work is None and self.state.hearing is None

    @move("Call a Work", War.is_landlord, between_works, people_only=True)
    def call_work(
        self,
        seat: Seat,
        *,
        trouble: Annotated[
            str, Text("What are they trying?", 200, example="Leave blank to roll a scheme")
        ] = "",
        targets: Annotated[int, OneOf("How many targets?", range(1, 6))] = 1,
        worker: Annotated[Seat, War.a_player],
    ) -> None:
        """B3."""
        self.call(worker, targets, trouble)

    @guard("The worker has named no Vice.")
    def a_vice_is_named(self, seat: Seat) -> bool:
        return self.state.work is not None and bool(self.work.vice)

    @move(
        "Strike the Vice",
        War.is_landlord,
        a_vice_is_named,
        public=True,
        likely=False,
        hint=lambda game, seat: f"If “{game.work.vice}” is no help here.",
        people_only=True,
    )
    def strike_vice(self, seat: Seat) -> None:
        """B6."""
        self.say(f"The Landlord does not see how “{self.work.vice}” helps.", mark="landlord")
        self.work.vice, self.work.vice_struck = "", True

    @move(
        "Give Effort for a laugh",
        War.is_landlord,
        public=True,
        group="Give Effort",
        people_only=True,
    )
    def give_effort(
        self,
        seat: Seat,
        amount: Annotated[int, OneOf("How much?", (1, 2, 3))],
        player: Annotated[Seat, War.a_player],
    ) -> None:
        """B10."""
        self.score(player, {"effort": amount})
        self.say(
            f"{self.players[player]} makes the Landlord laugh, and gains {amount} Effort.",
            mark="laugh",
        )

    def whose_scores(self, seat: Seat) -> OneOf:
        names: dict[Seat | str, str] = {"all": "Everyone’s"}
        names |= {player: f"{self.players[player]}’s" for player in self.playing}
        return OneOf("Whose?", list(names), names.__getitem__)

    @move("Show or hide scores", War.is_landlord, group="Scores", people_only=True)
    def show_scores(
        self,
        seat: Seat,
        player: Annotated[Seat | str, whose_scores],
        to: Annotated[ShownTo, OneOf("Who may see them?", list(SHOWN_TO), SHOWN_TO.__getitem__)],
    ) -> None:
        """B2."""
        for bro in self.state.bros.values():
            if player in ("all", bro.seat):
                bro.shown_to = to
        whose = "everyone’s" if player == "all" else self.whose_scores(seat).wording(player)
        self.say(f"{SHOWN_TO[to]} can now see {whose} Drudgery and Blame.", minor=True)

    @move("Judge a Secret Goal", War.is_landlord, group="Goals", people_only=True)
    def judge_goal(
        self,
        seat: Seat,
        player: Annotated[Seat, War.a_player],
        ruling: Annotated[str, OneOf("It is…", list(RULINGS), RULINGS.__getitem__)],
    ) -> None:
        """B19."""
        bro, name = self.state.bros[player], self.players[player]
        if ruling == "exposed":
            bro.goal_is_out = True
            self.say(f"{name} has been careless, and now everyone knows: {bro.goal}", mark="goal")
        else:
            bro.achieved, bro.judged = ruling == "achieved", True
            told = f"The Landlord marks {name}’s goal as {RULINGS[ruling].lower()}."
            self.say(told, minor=True, mark="secret", audience=(seat, player))

    @guard("The Wrath has only just fallen.")
    def has_calmed_down(self, seat: Seat) -> bool:
        return not self.state.after_wrath

    @move(
        "Call the Wrath",
        War.is_landlord,
        between_works,
        has_calmed_down,
        likely=False,
        hint=words.wrath_hint,
        confirm="Has your patience run out?",
        people_only=True,
    )
    def call_wrath(self, seat: Seat) -> None:
        self._lose_patience()

    def _lose_patience(self) -> None:
        """B16."""
        state, victims = self.state, self.most(lambda bro: bro.blame)
        self.close_cues()
        self.say("The Landlord’s patience runs out", chapter=True, mark="wrath")
        self.bring_wrath(victims)
        for seat in victims if self.rules.blame_resets else ():
            state.bros[seat].blame = 0
        for bro in state.bros.values():
            bro.calls = 0
        state.wraths, state.rounds, state.to_call, state.after_wrath = state.wraths + 1, 0, [], True

    @guard("The game can end only after you have called the Wrath.")
    def wrath_has_fallen(self, seat: Seat) -> bool:
        return self.state.may_end

    @guard("Everyone must attempt a Work first.")
    def all_have_worked(self, seat: Seat) -> bool:
        return not self.state.yet_to_work

    @move(
        "End the game",
        War.is_landlord,
        between_works,
        wrath_has_fallen,
        all_have_worked,
        likely=False,
        hint="Judge the Secret Goals first: an achieved one halves Drudgery.",
        confirm="End the game, and show everything?",
        people_only=True,
    )
    def end_game(self, seat: Seat) -> None:
        """B18."""
        self._reckon()

    def fates(self) -> tuple[list[Seat], list[Seat]]:
        """B21: who wins, and who must find work."""
        winners = self.most(lambda bro: -bro.final_drudgery())
        return winners, [s for s in self.most(lambda bro: bro.final_drudgery()) if s not in winners]

    def _reckon(self) -> None:
        self.state.hearing = None
        self.finish()
        self.narrate(words.reckoning)

    # The built-in Landlord (B22). What a person did before it took over counts (B23).

    def settle(self) -> None:
        state = self.state
        if not state.built_in:
            # A person who steps back in judges the goals that are left.
            state.hearing = None
            return
        while self.status == "playing" and not (state.work or self.untold):
            if state.hearing:
                if state.hearing.undecided or state.hearing.voters:
                    return
                self._hear_on(state.hearing)
            elif state.may_end and state.wraths >= self.rules.wraths:
                self._wind_up()
            elif state.to_call:
                seat = state.to_call.pop(0)
                if state.bros[seat].calls < state.rounds:
                    self._call_on(seat)
            elif state.rounds < self.rules.rounds:
                state.rounds, state.to_call = state.rounds + 1, self.playing
                for bro in state.bros.values():
                    bro.has_laughed = False
            else:
                self._lose_patience()

    def _call_on(self, seat: Seat) -> None:
        self.call(seat, 2 if self.chance.roll(4).shows(1) else 1)

    def _wind_up(self) -> None:
        state = self.state
        if state.yet_to_work:
            self._call_on(state.yet_to_work[0])
        else:
            # Older saves mark a goal as achieved, but not as judged.
            unjudged = [s for s, bro in state.bros.items() if not (bro.judged or bro.achieved)]
            state.hearing = Hearing(unjudged)

    @guard("You can give one laugh a round, when there is no Landlord to do it.")
    def has_a_laugh_left(self, seat: Seat) -> bool:
        return (
            self.state.built_in
            and self.state.work is not None
            and not self.state.bros[seat].has_laughed
        )

    @move(
        "That made me laugh",
        War.is_player,
        has_a_laugh_left,
        decision=lambda game, seat: f"laugh-{game.state.wraths}-{game.state.rounds}",
        public=True,
        people_only=True,
        likely=False,
        group="Give a laugh",
        hint="They gain 1 Effort. You have one to give each round.",
    )
    def laugh(self, seat: Seat, player: Annotated[Seat, War.another_player]) -> None:
        self.state.bros[seat].has_laughed = True
        self.score(player, {"effort": 1})
        self.say(
            f"{self.players[player]} makes {self.players[seat]} laugh, and gains 1 Effort.",
            mark="laugh",
        )

    @property
    def hearing(self) -> Hearing:
        assert self.state.hearing
        return self.state.hearing

    @guard("It is not the time to claim a goal.")
    def may_claim(self, seat: Seat) -> bool:
        return self.state.hearing is not None and seat in self.hearing.undecided

    @move(
        "Claim my goal",
        may_claim,
        likely=False,
        hint=lambda game, seat: (
            f"“{game.state.bros[seat].goal}” If the others agree "
            "that you pulled it off, your Drudgery is halved."
        ),
    )
    def claim(self, seat: Seat) -> None:
        self.hearing.claims.append(seat)
        self._decided(seat)

    @move("Keep it to myself", may_claim, likely=False, stand_in="Make no claim for {name}")
    def make_no_claim(self, seat: Seat) -> None:
        self._decided(seat)

    def _decided(self, seat: Seat) -> None:
        self.hearing.undecided.remove(seat)
        if not self.hearing.undecided:
            self._open_next_claim(self.hearing)

    def _open_next_claim(self, hearing: Hearing) -> None:
        if hearing.claims:
            claimant = hearing.claims[0]
            hearing.voters, hearing.votes = [s for s in self.playing if s != claimant], []
            self.state.bros[claimant].goal_is_out = True
            self.narrate(words.claim, claimant)

    def _hear_on(self, hearing: Hearing) -> None:
        if not hearing.claims:
            return self._reckon()
        claimant = hearing.claims.pop(0)
        bro = self.state.bros[claimant]
        bro.achieved, bro.judged = 2 * sum(hearing.votes) >= len(hearing.votes), True
        self.narrate(words.judgement, claimant, hearing.votes)
        return self._open_next_claim(hearing)

    @guard("There is nothing for you to vote on.")
    def may_vote(self, seat: Seat) -> bool:
        return self.state.hearing is not None and seat in self.hearing.voters

    def _claim(self, seat: Seat) -> str:
        return f"claim-{self.state.hearing.claims[:1] if self.state.hearing else ''}"

    @move(
        lambda game, seat: f"Did {game.players[game.hearing.claims[0]]} pull it off?",
        may_vote,
        decision=_claim,
        people_only=True,
        hint=lambda game, seat: game.state.bros[game.hearing.claims[0]].goal,
    )
    def vote(
        self, seat: Seat, answer: Annotated[str, OneOf("Your vote", ("yes", "no"), str.title)]
    ) -> None:
        self.hearing.votes.append(answer == "yes")
        self.hearing.voters.remove(seat)

    @move("Abstain", may_vote, decision=_claim, likely=False, stand_in="Abstain for {name}")
    def abstain(self, seat: Seat) -> None:
        self.hearing.voters.remove(seat)
