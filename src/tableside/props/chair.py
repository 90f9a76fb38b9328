"""A GM whom the players choose in the lobby. While they have none, the game runs itself."""

import re
from operator import attrgetter
from types import ModuleType
from typing import Any

from tableside.engine import Game, Seat, guard, move_with
from tableside.engine.secrets import require

__all__ = ["Chair"]


class Chair(ModuleType):
    """A part, made to order. The state has `built_in`, and the GM's seat under their title."""

    def __init__(self, title: str, job: str = "") -> None:
        super().__init__(__name__)
        self._title, self._field = title, re.sub(r"\W+", "_", title.lower())
        seat_of = attrgetter(f"state.{self._field}")

        @guard(f"That is for the players, not the {title}.")
        def is_player(game: Any, seat: Seat) -> bool:
            return bool(seat != seat_of(game))

        @guard(f"Only the {title} can do that.")
        def is_gm(game: Any, seat: Seat) -> bool:
            return seat == seat_of(game) and not game.state.built_in

        @guard(f"Someone is already the {title}.")
        def is_empty(game: Any, seat: Seat) -> bool:
            return seat_of(game) is None

        @guard(f"You have not stepped out as {title}.")
        def has_stepped_out(game: Any, seat: Seat) -> bool:
            return seat == seat_of(game) and bool(game.state.built_in)

        in_the_lobby = move_with(kind="table", when=["lobby"])
        at_any_time = move_with(kind="table", decision="any")
        take_over = f"Let the built-in {title} take over"

        @in_the_lobby(f"I’ll be the {title}", is_empty, hint=job)
        def become_gm(game: Any, seat: Seat) -> None:
            self.give(game, seat)
            if not game.narrated:
                game.say(f"{game.players[seat]} is the {title}.", minor=True)

        @in_the_lobby("I’d rather play", is_gm, stand_in="Make {name} a player")
        def become_player(game: Any, seat: Seat) -> None:
            self.give(game, None)
            if not game.narrated:
                game.say(f"{game.players[seat]} would rather play.", minor=True)

        @at_any_time(take_over, is_gm, stand_in=take_over + " from {name}")
        def step_out(game: Any, seat: Seat) -> None:
            game.state.built_in = True
            game.close_cues(seat)
            game.say(f"The built-in {title} takes over.", minor=True)

        @at_any_time(f"Take over as {title} again", has_stepped_out, public=True)
        def step_in(game: Any, seat: Seat) -> None:
            game.state.built_in = False
            game.say(f"{game.players[seat]} is the {title} again.", minor=True)

        def follow_on(game: Any, last: Any) -> None:
            self.give(game, seat_of(last))

        def leave(game: Any, seat: Seat) -> bool:
            """The game takes over from a GM who leaves. A bot does from a player."""
            was_gm = bool(seat == seat_of(game))
            if was_gm and game.status == "lobby":
                self.give(game, None)
            elif game.status == "playing" and is_gm(game, seat):
                step_out(game, seat)
            return was_gm or game.status == "lobby"

        setattr(self, f"become_{self._field}", become_gm)
        self.become_player, self.step_out, self.step_in = become_player, step_out, step_in
        self.is_player, self.is_gm = is_player, is_gm
        self.gm_move = move_with(is_gm, people_only=True)
        self.leave = leave
        self._hooks = {"master": property(seat_of), "follow_on": follow_on, "leave": leave}

    def __fit__(self, game: Any) -> None:
        seat = {self._field: "Seat | None = None"}
        require(game.state_type, "its Chair", built_in="bool = True", **seat)
        game.__unshown__, game.__gm_title__ = ["built_in", self._field], self._title
        for name, hook in self._hooks.items():
            if getattr(game, name) is getattr(Game, name):
                setattr(game, name, hook)

    def give(self, game: Any, seat: Seat | None) -> None:
        setattr(game.state, self._field, seat)
        game.state.built_in = seat is None
