"""The rules of The Ladder. Ids such as L9 are anchors on its rules page."""

from typing import Annotated, ClassVar, Final

from tableside.engine import (
    Game,
    Preset,
    Refusal,
    Seat,
    Traits,
    alike,
    guard,
    move,
    move_with,
    unless,
)
from tableside.games.ladder import ending, keepsake, lab, scene, view, words, years
from tableside.games.ladder.state import LadderRules, Life, Lives, Rung
from tableside.games.ladder.years import world_stands

DEAL = "Can’t agree? Deal the rungs at random"
TABLE_ROLLS = "Let the table roll for"
Name = Annotated[str, view.a_name]


# These change no odds, and answer no question, so it is never too late for one.
aside = move_with(world_stands, kind="table", decision="aside")
UNTIL_THE_END: Final = ("lobby", "playing")
BY_POST = {"throws": "together", "telling": "written"}
TRAITS = Traits(real_dice=False, with_notes=words.with_rolls, minutes=(20, 60), by_post=BY_POST)
PRESETS = {
    "written": Preset("Written", {"throws": "each"}),
    "in-turn": Preset("Aloud, in turn", {"throws": "each", "telling": "in-turn"}),
    "quick": Preset("One tap a year", {"telling": "aloud"}),
}


def name_is_free(game: "Ladder", seat: Seat, name: str = "", rung: Rung | None = None) -> None:
    for stands_on, life in game.state.ladder.items():
        if name and alike(name, life.name) and life.player != seat and stands_on != rung:
            raise Refusal(f"There is already a {life.name} on the ladder. Choose another name.")


class Ladder(Game[Lives, LadderRules], parts=[years], traits=TRAITS, presets=PRESETS):
    """Each life has its own die, so it asks for real dice itself, from each player."""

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
    bots = {"random": lab.drifter}
    study = lab.STUDY
    expanded: ClassVar[bool] = True
    """Whether the DX rules apply."""

    waits = scene.waits
    scene = scene.scene
    keepsake = keepsake.summed_up

    def rung_of(self, seat: Seat) -> Rung | None:
        for rung, life in self.state.ladder.items():
            if life.player == seat:
                return rung
        return None

    def life_of(self, seat: Seat) -> Life:
        return next(life for life in self.state.ladder.values() if life.player == seat)

    def players_lives(self) -> dict[Seat, Life]:
        """From the top down."""
        return {life.player: life for life in self.state.ladder.values() if life.player is not None}

    def decision(self, seat: Seat) -> int:
        return self.state.year

    # Guards

    @guard("You have no character. Take one first.")
    def is_alive(self, seat: Seat) -> bool:
        return self.rung_of(seat) is not None

    @guard("You already have a character.")
    def may_be_born(self, seat: Seat) -> bool:
        return not self.is_alive(seat) or (self.status == "lobby" and not self.state.dealt)

    @guard("The table already rolls for you.")
    def has_own_die(self, seat: Seat) -> bool:
        return seat in self.state.own_dice

    has_no_own_die = unless(has_own_die, "You already roll your own die.")

    @guard("In the 48-word game, everyone picks a rung.")
    def is_expanded(self, seat: Seat) -> bool:
        return self.expanded

    @guard("You have no part in the game just now.")
    def takes_part(self, seat: Seat) -> bool:
        return self.is_alive(seat) or seat in self.state.unborn

    # Characters

    def open_rungs(self, seat: Seat) -> list[Rung]:
        rungs = [rung for rung, life in self.state.ladder.items() if life.player in (None, seat)]
        if not self.expanded and self.state.year and self.state.unborn:
            # L10: the newcomer is the only choice of a player who died, and is kept for them.
            newest = max(rungs, key=lambda rung: self.state.ladder[rung].number)
            rungs = [rung for rung in rungs if (rung == newest) == (seat in self.state.unborn)]
        return rungs

    def birth(self, seat: Seat) -> str:
        # Nobody waits for a latecomer, so their choice must outlast the year.
        return f"birth-{self.state.year if seat in self.state.unborn else 0}"

    @move(
        view.birth_label,
        world_stands,
        may_be_born,
        when=UNTIL_THE_END,
        decision=birth,
        check=name_is_free,
        stand_in="Choose a character for {name}",
    )
    def become(self, seat: Seat, *, name: Name = "", rung: Annotated[Rung, view.a_rung]) -> None:
        """L2, L3 and L10, and a latecomer's way in: each is taking the place of an NPC."""
        self._take(seat, rung, name)
        if self.status == "playing":
            self.close_cues(seat)
            self.narrate(words.arrival, seat)

    def _take(self, seat: Seat, rung: Rung, name: str) -> None:
        life = self.state.ladder[rung]
        name = name or life.name or words.name_for(self, seat)
        if left := self.players_lives().get(seat):
            left.player, left.name = None, ""
        life.player, life.name = seat, name
        if seat in self.state.own_dice:
            # What they typed was for another rung's die.
            self.state.own_dice[seat] = None
        self._stop_awaiting(seat)

    def _stop_awaiting(self, seat: Seat) -> None:
        self.state.unborn = [other for other in self.state.unborn if other != seat]

    @move(DEAL, is_expanded, when=["lobby"], kind="table", host=True)
    def deal(self, seat: Seat) -> None:
        """L2: if they cannot agree who is born where, chance decides."""
        names = {player: life.name for player, life in self.players_lives().items()}
        self.state = Lives(dealt=True, own_dice=self.state.own_dice)
        for player in self.players:
            free = [rung for rung, life in self.state.ladder.items() if life.player is None]
            self._take(player, self.chance.choose(free), names.get(player, ""))

    def begin(self) -> None:
        self.state.unborn = [seat for seat in self.players if not self.is_alive(seat)]
        self.narrate(words.prologue)

    # The end

    @aside(
        "Bring on the collapse",
        host=True,
        confirm="End the world now? The story will say that the host called it.",
    )
    def call_collapse(self, seat: Seat) -> None:
        """L13: a game can outlast the evening, so the host may end it."""
        years.next_year(self)
        self.state.unborn, self.state.ending = [], "collapse"
        self.narrate(ending.collapse, None)

    def settle(self) -> None:
        if self.rules.telling == "aloud":
            self.close_cues()
        if self.untold:
            return
        if self.state.ending == "collapse":  # L12
            self.state.ending = "deaths"
            self.narrate(ending.deaths)
            self.settle()
        elif self.state.ending == "deaths":
            self.finish()
            self.narrate(ending.roll_call)

    # Players' own affairs

    @aside("I’ll roll a real die", has_no_own_die, when=UNTIL_THE_END)
    def use_own_die(self, seat: Seat) -> None:
        self.state.own_dice[seat] = None

    @aside(f"{TABLE_ROLLS} me", has_own_die, when=UNTIL_THE_END, stand_in=TABLE_ROLLS + " {name}")
    def use_table_die(self, seat: Seat) -> None:
        del self.state.own_dice[seat]

    @aside("Rename my character", is_alive, when=UNTIL_THE_END, check=name_is_free)
    def rename(self, seat: Seat, name: Annotated[str, view.a_new_name]) -> None:
        life = self.life_of(seat)
        was, life.name = life.name, name
        if self.status == "playing":
            facts = {"life": life.number, "name": name}
            self.say(f"{was} is now called {name}.", mark="name", facts=facts)

    @aside(
        "Sit out: my character becomes an NPC",
        takes_part,
        stand_in="{name} has left: play on without them",
        confirm="The character will live on as an NPC, and can be taken up again. Go ahead?",
    )
    def sit_out(self, seat: Seat) -> None:
        self._stop_awaiting(seat)
        self.close_cues(seat)
        if life := self.players_lives().get(seat):
            life.player = None
            self.say(f"{life.name} lives on, with nobody to tell of it.", mark="leaving")

    def leave(self, seat: Seat) -> bool:
        self.state.own_dice.pop(seat, None)
        if self.status == "lobby" and (life := self.players_lives().get(seat)):
            life.player, life.name = None, ""
        self.sit_out(seat)
        return True


class Ladder48(Ladder):
    id = "ladder-48"
    title = "The Ladder: 48 words"
    blurb = (
        "The original, and the starker one: no introductions, no meetings and no last words. "
        "Only the dice, the falls, and a planet running out."
    )
    expanded = False
