"""The rules of The Ladder. Ids such as L9 are anchors on its rules page."""

from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import Annotated, ClassVar, Final

from tableside.engine import (
    Die,
    Event,
    Face,
    Game,
    Group,
    OneOf,
    Scene,
    Seat,
    Text,
    Wait,
    Widget,
    guard,
    move,
)
from tableside.games.ladder import bots, keepsake, lab, view, words
from tableside.games.ladder.state import Life, Rules, Rung, State, dice_of

LONGEST_NAME = 40
UPWARD = list(pairwise(reversed(Rung)))
UNTIL_THE_END: Final = ("lobby", "playing")


class Ladder(Game[State, Rules]):
    id = "ladder"
    title = "The Ladder"
    blurb = (
        "Six lives on six rungs, each with a smaller die than the one above. Roll a year, tell how "
        "it went, and keep going until the world ends. Nobody wins."
    )
    credit = "The Ladder, by xiaofang64 (xiaofang64.itch.io/the-ladder)"
    warning = (  # L4
        "This game is about poverty, starvation, inequality, death, "
        "and a disaster that cannot be avoided."
    )
    max_players = len(Rung)
    latecomers = True
    narrated = True
    bots = {"random": bots.drifter}
    study = lab.STUDY
    expanded: ClassVar[bool] = True
    """Whether the DX rules apply."""

    def rung_of(self, seat: Seat) -> Rung | None:
        for rung, life in self.state.ladder.items():
            if life.player == seat:
                return rung
        return None

    @property
    def sides(self) -> Mapping[Rung, int]:
        return dice_of(self.rules)

    def life_of(self, seat: Seat) -> Life:
        return next(life for life in self.state.ladder.values() if life.player == seat)

    def players_lives(self) -> dict[Seat, Life]:
        """From the top down."""
        return {life.player: life for life in self.state.ladder.values() if life.player is not None}

    def dice_awaited(self) -> list[Seat]:
        typed = self.state.own_dice
        return [seat for seat in typed if typed[seat] is None and self.is_alive(seat)]

    def decision(self, seat: Seat) -> int:
        return self.state.year

    # Guards

    @guard("The world has ended.")
    def world_stands(self, seat: Seat) -> bool:
        return self.state.ending is None

    @guard("You have no character. Take one first.")
    def is_alive(self, seat: Seat) -> bool:
        return self.rung_of(seat) is not None

    @guard("You already have a character.")
    def may_be_born(self, seat: Seat) -> bool:
        return not self.is_alive(seat) or (self.status == "lobby" and not self.state.dealt)

    @guard("Someone is still making a character.")
    def all_are_born(self, seat: Seat) -> bool:
        return not self.state.unborn

    @guard("The others must tell their year first, or skip it.")
    def others_have_told(self, seat: Seat) -> bool:
        # L6. Rolling skips one's own telling, so that nobody needs two taps in a year.
        return set(self.untold) <= {seat}

    @guard("Someone has yet to type their real die.")
    def own_dice_are_in(self, seat: Seat) -> bool:
        return not self.dice_awaited()

    @guard("The table is not waiting for your die.")
    def owes_a_die(self, seat: Seat) -> bool:
        return seat in self.dice_awaited()

    @guard("The table already rolls for you.")
    def has_own_die(self, seat: Seat) -> bool:
        return seat in self.state.own_dice

    @guard("You already roll your own die.")
    def has_no_own_die(self, seat: Seat) -> bool:
        return seat not in self.state.own_dice

    @guard("In the 48-word game, everyone picks a rung.")
    def is_expanded(self, seat: Seat) -> bool:
        return self.expanded

    @guard("You have no part in the game just now.")
    def takes_part(self, seat: Seat) -> bool:
        return self.is_alive(seat) or seat in self.state.unborn

    # Characters

    def open_rungs(self, seat: Seat) -> OneOf:
        rungs = [rung for rung, life in self.state.ladder.items() if life.player in (None, seat)]
        if not self.expanded and self.state.year and self.state.unborn:
            # L10: the newcomer is the only choice of a player who died, and is kept for them.
            newest = max(rungs, key=lambda rung: self.state.ladder[rung].number)
            rungs = [rung for rung in rungs if (rung == newest) == (seat in self.state.unborn)]
        return view.rung_choice(self, seat, rungs)

    def a_name(self, seat: Seat) -> Text:
        return Text("Character’s name", LONGEST_NAME, example=words.name_for(self, seat))

    def birth(self, seat: Seat) -> str:
        # Nobody waits for a latecomer, so their choice must outlast the year.
        return f"birth-{self.state.year if seat in self.state.unborn else 0}"

    @move(
        view.birth_label,
        world_stands,
        may_be_born,
        when=UNTIL_THE_END,
        decision=birth,
        stand_in="Choose a character for {name}",
    )
    def become(
        self,
        seat: Seat,
        *,
        name: Annotated[str, a_name] = "",
        rung: Annotated[Rung, open_rungs],
    ) -> None:
        """L2, L3 and L10, and a latecomer's way in: each is taking the place of an NPC."""
        self._take(seat, rung, name)
        if self.status == "playing":
            self.close_cues(seat)
            self.narrate(words.arrival, seat)

    def _take(self, seat: Seat, rung: Rung, name: str) -> None:
        life = self.state.ladder[rung]
        name = name or life.name or words.name_for(self, seat)
        if self.is_alive(seat):
            left = self.life_of(seat)
            left.player, left.name = None, ""
        life.player, life.name = seat, name
        if seat in self.state.own_dice:
            # What they typed was for another rung's die.
            self.state.own_dice[seat] = None
        self._stop_awaiting(seat)

    def _stop_awaiting(self, seat: Seat) -> None:
        self.state.unborn = [other for other in self.state.unborn if other != seat]

    @move(
        "Can’t agree? Deal the rungs at random",
        is_expanded,
        when=["lobby"],
        kind="table",
        host=True,
    )
    def deal(self, seat: Seat) -> None:
        """L2."""
        names = {player: life.name for player, life in self.players_lives().items()}
        self.state = State(dealt=True, own_dice=self.state.own_dice)
        for player in self.players:
            free = [rung for rung, life in self.state.ladder.items() if life.player is None]
            self._take(player, self.chance.choose(free), names.get(player, ""))

    def begin(self) -> None:
        self.state.unborn = [seat for seat in self.players if not self.is_alive(seat)]
        self.narrate(words.prologue)

    # A year

    def dice_to_type(self, seat: Seat) -> Group | None:
        if not self.rules.real_dice:
            return None
        return view.dice_form(
            self,
            [
                rung
                for rung, life in self.state.ladder.items()
                if life.player not in self.state.own_dice
            ],
        )

    @move(view.roll_label, world_stands, all_are_born, others_have_told, own_dice_are_in)
    def roll(
        self, seat: Seat, dice: Annotated[Mapping[str, int] | None, dice_to_type] = None
    ) -> None:
        self._live_a_year(dice or {})

    def own_die(self, seat: Seat) -> Face:
        rung = self.rung_of(seat)
        assert rung
        return Face(
            f"What does your d{self.sides[rung]} show? The last die in rolls the year.",
            self.sides[rung],
        )

    @move(view.own_die_label, world_stands, owes_a_die)
    def type_die(self, seat: Seat, face: Annotated[int, own_die]) -> None:
        self.state.own_dice[seat] = face
        self.close_cues(seat)
        # If the year waited for nothing else, this was the one tap that it needs.
        if not (self.state.unborn or self.untold or self.dice_awaited() or self.dice_to_type(seat)):
            self._live_a_year({})

    def _live_a_year(self, typed: Mapping[str, int]) -> None:
        state, ladder = self.state, self.state.ladder
        faces = {self.rung_of(seat): face for seat, face in state.own_dice.items()}
        dice = {  # L5
            rung: self.chance.roll(sides, faces.get(rung) or typed.get(rung))
            for rung, sides in self.sides.items()
        }
        state.own_dice = dict.fromkeys(state.own_dice)
        state.year += 1
        self.close_cues()
        before = dict(ladder)

        if dice[Rung.ULTRAWEALTHY].shows(self.sides[Rung.ULTRAWEALTHY]):  # L11
            state.ending = "collapse"
            self.narrate(words.collapse, dice)
            return

        if dice[Rung.POOR].shows(1):  # L8
            if (player := ladder[Rung.POOR].player) is not None:
                state.unborn.append(player)
            ladder[Rung.POOR] = Life(len(Rung) + state.starvations)
            state.starvations += 1
            self.count("L8")

        swaps = []
        for lower, upper in UPWARD:  # L9
            if dice[upper].shows(1):
                swaps.append((ladder[upper], ladder[lower], upper, lower))
                ladder[upper], ladder[lower] = ladder[lower], ladder[upper]
                self.count("L9")

        self.narrate(words.year, before, dice, swaps)

    def meetings(
        self, ladder: Mapping[Rung, Life], dice: Mapping[Rung, Die]
    ) -> dict[int, list[Life]]:
        """L7: who met, by the number that they rolled. Only narration asks."""
        rolled: dict[int, list[Life]] = {}
        for rung, life in ladder.items():
            if self.expanded and life.player is not None and not dice[rung].shows(1):
                rolled.setdefault(dice[rung].face, []).append(life)
        return {face: lives for face, lives in rolled.items() if len(lives) > 1}

    # The end

    @move(
        "Bring on the collapse",
        world_stands,
        decision=lambda game, seat: "collapse",
        kind="table",
        host=True,
        confirm="End the world now? The story will say that the host called it.",
    )
    def call_collapse(self, seat: Seat) -> None:
        """L13."""
        self.state.year += 1
        self.state.unborn = []
        self.state.ending = "collapse"
        self.close_cues()
        self.narrate(words.collapse, None)

    def settle(self) -> None:
        if self.rules.telling == "aloud":
            self.close_cues()
        if self.untold:
            return
        if self.state.ending == "collapse":  # L12
            self.state.ending = "deaths"
            self.narrate(words.deaths)
            self.settle()
        elif self.state.ending == "deaths":
            self.finish()

    # Comforts that change no odds

    @move(
        "I’ll roll a real die",
        world_stands,
        has_no_own_die,
        when=UNTIL_THE_END,
        decision=lambda game, seat: "die",
        kind="table",
    )
    def use_own_die(self, seat: Seat) -> None:
        self.state.own_dice[seat] = None

    @move(
        "Let the table roll for me",
        world_stands,
        has_own_die,
        when=UNTIL_THE_END,
        decision=lambda game, seat: "die",
        kind="table",
        stand_in="Let the table roll for {name}",
    )
    def use_table_die(self, seat: Seat) -> None:
        del self.state.own_dice[seat]

    def a_new_name(self, seat: Seat) -> Text:
        return Text("New name", LONGEST_NAME, example=self.life_of(seat).name)

    @move(
        "Rename my character",
        world_stands,
        is_alive,
        when=UNTIL_THE_END,
        decision=lambda game, seat: "name",
        kind="table",
    )
    def rename(self, seat: Seat, name: Annotated[str, a_new_name]) -> None:
        life = self.life_of(seat)
        was, life.name = life.name, name
        if self.status == "playing":
            self.narrate(words.renaming, was, life)

    @move(
        "Sit out: my character becomes an NPC",
        world_stands,
        takes_part,
        decision=lambda game, seat: "leaving",
        kind="table",
        stand_in="{name} has left: play on without them",
        confirm="The character will live on as an NPC, and can be taken up again. Go ahead?",
    )
    def sit_out(self, seat: Seat) -> None:
        self._stop_awaiting(seat)
        self.close_cues(seat)
        if self.is_alive(seat):
            life = self.life_of(seat)
            life.player = None
            self.narrate(words.leaving, life)

    def leave(self, seat: Seat) -> bool:
        self.state.own_dice.pop(seat, None)
        if self.status == "lobby" and self.is_alive(seat):
            life = self.life_of(seat)
            life.player, life.name = None, ""
        self.sit_out(seat)
        return True

    def waits(self) -> list[Wait]:
        return view.waits(self)

    def scene(self, viewer: Seat | None) -> Scene:
        return view.scene(self, viewer)

    def keepsake(self, events: Sequence[Event]) -> tuple[str, list[Widget]]:
        return keepsake.summed_up(self, events)


class Ladder48(Ladder):
    id = "ladder-48"
    title = "The Ladder: 48 words"
    blurb = (
        "The original, and the starker one: no introductions, no meetings and no last words. "
        "Only the dice, the falls, and a planet running out."
    )
    expanded = False
