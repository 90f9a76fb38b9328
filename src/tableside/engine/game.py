"""The base of every game."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from copy import deepcopy
from functools import lru_cache
from types import ModuleType
from typing import (
    Annotated,
    Any,
    ClassVar,
    Concatenate,
    Generic,
    NamedTuple,
    ParamSpec,
    Self,
    TypeVar,
    cast,
    get_args,
)

import msgspec
from msgspec import Struct

from tableside.engine import plain, plain_scene
from tableside.engine.asked import waits_for
from tableside.engine.bots import Bot, at_random
from tableside.engine.chance import Chance
from tableside.engine.events import TELLING, Chronicle, Cue, Event, OpenCue
from tableside.engine.mover import Mover
from tableside.engine.moves import Move, Status, guard, move, worded
from tableside.engine.presets import Preset, as_declared
from tableside.engine.seats import Seat, Viewer
from tableside.engine.secrets import Hidden, holds_secrets, redacted, secrets_in
from tableside.engine.study import Study
from tableside.engine.traits import Traits
from tableside.engine.upgrades import Upgrade
from tableside.engine.widgets import Scene, Wait, Widget

S = TypeVar("S", bound=Struct)
R = TypeVar("R", bound=Struct)
P = ParamSpec("P")


class Countdown(NamedTuple):
    seconds: int
    key: object
    """It starts again whenever this changes."""
    then: str
    """What happens at zero: "Meddling closes"."""
    seats: Sequence[Seat] = ()
    move: str = ""
    """Made for each of `seats`, in place of `time_up`. A seat on a shared phone is spared."""


class Position(Struct, Generic[S, R], omit_defaults=True):
    """All of a game that is saved, and that undo brings back."""

    status: Status
    state: S
    cues: list[OpenCue]
    moves_made: dict[Seat, int]
    rules: R | None = None
    """Only of a game whose house rules are undone with it."""
    version: int = 1
    """Of the game: one more than the upgrades that it had."""
    notes: dict[str, Any] = {}
    """The narrator's, which only a table keeps."""


class Game(Mover, Generic[S, R]):
    """Subclass as `Game[State, HouseRules]`: two structs whose fields all have defaults."""

    id: ClassVar[str]
    title: ClassVar[str]
    blurb: ClassVar[str] = ""
    credit: ClassVar[str] = ""
    warning: ClassVar[str] = ""
    min_players: ClassVar[int] = 1
    max_players: ClassVar[int]
    latecomers: ClassVar[bool] = False
    """Whether people can take a seat after the game has begun."""

    narrated: ClassVar[bool] = False
    """It tells its own story. Otherwise, a move that says nothing is put into plain words."""

    bots: ClassVar[Mapping[str, Bot]] = {"random": at_random}
    """By name. The first is the one that a table seats unless asked for another."""

    random_tables: ClassVar[Mapping[str, str]] = {}
    """The titles, by name, of the random tables that a group can replace."""

    study: ClassVar[Study] = Study()

    state_type: ClassVar[type[Any]]
    rules_type: ClassVar[type[Any]]
    has_secrets: ClassVar[bool]
    _position_type: ClassVar[Any]
    # Spelled so, since a game may well have `upgrades` of its own.
    __upgrades__: ClassVar[Sequence[Upgrade]] = ()
    __presets__: ClassVar[Mapping[str, Preset]] = {}
    __traits__: ClassVar[Traits] = Traits()
    __hooks__: ClassVar[Sequence[str]] = ("settle",)
    __fittings__: ClassVar[Sequence[Callable[[Any], None]]] = ()
    """Its parts' `__fit__`, each of which is given the class to check or add to."""
    __gm_title__: ClassVar[str] = "GM"
    __unshown__: ClassVar[Sequence[str]] = ()
    """Fields of the state that are a part's own business, and no default scene's."""
    __uncued__: ClassVar[Sequence[Move]] = ()
    """The moves that can be made with no cue open."""
    __priced__: ClassVar[Sequence[Move]] = ()
    """The moves of play that have a price, and are not folded away."""

    def __init_subclass__(
        cls,
        upgrades: Sequence[Upgrade] | None = None,
        parts: Sequence[ModuleType] = (),
        presets: Mapping[str, Preset] | None = None,
        traits: Traits | None = None,
    ) -> None:
        super().__init_subclass__(parts)
        cls.__uncued__ = [it for it in cls.moves.values() if Game._is_cued not in it.guards]
        cls.__priced__ = [it for it in cls.bot_moves if it.prices and not it.group]
        if upgrades is not None:
            if not isinstance(upgrades, Sequence) or any(type(u) is not Upgrade for u in upgrades):
                raise TypeError("List each step as in upgrades=[Upgrade(a_function)].")
            cls.__upgrades__ = upgrades
        if presets is not None:
            cls.__presets__ = as_declared(presets)
        if traits is not None:
            if not isinstance(traits, Traits):
                raise TypeError("Give them as in traits=Traits(open_ended=True).")
            cls.__traits__ = traits
        for base in vars(cls).get("__orig_bases__", ()):
            if [isinstance(arg, type) for arg in get_args(base)[:2]] == [True, True]:
                cls.state_type, cls.rules_type = get_args(base)[:2]
                cls._position_type = Position[get_args(base)[:2]]  # type: ignore[misc]
                cls.has_secrets = holds_secrets(get_args(base)[0])
        fittings = [part.__fit__ for part in parts if hasattr(part, "__fit__")]
        cls.__fittings__ = [*cls.__fittings__, *fittings]
        for fit in cls.__fittings__ if hasattr(cls, "state_type") else ():
            fit(cls)

    def __init__(
        self, players: Mapping[Seat, str], rules: R | None = None, chance: Chance | None = None
    ) -> None:
        self.players = players
        self.rules: R = self.rules_type() if rules is None else rules
        self.status: Status = "lobby"
        self.state: S = self.state_type()
        self.cues: list[OpenCue] = []
        self.moves_made: dict[Seat, int] = {}
        self.era = 0
        """Counts rewinds, so that an answer from before one cannot land after it."""
        self.chance = chance or Chance()
        self.counts: dict[str, int] = {}
        """For the lab. They are not saved, and no rule reads them."""
        self.own_tables: Mapping[str, Callable[[Chance], str]] = {}
        """Rolls on the group's replacement for one of `random_tables`."""
        self.chronicle: Chronicle | None = None
        """Where events go. With none, nothing is put into words."""
        self.__notes__: dict[str, Any] = {}

    # What a game fills in.

    def begin(self) -> None:
        """Set up for the players who are seated."""

    def follow_on(self, last: Self) -> None:
        """Take over whatever a group would want to keep from their last game."""

    def settle(self) -> None:
        """Carry on with whatever needs no decision. Called after every change."""

    def decision(self, seat: Seat) -> object:
        """What a move answers, unless it says otherwise. By default, this seat's next move."""
        return self.moves_made.get(seat, 0)

    @property
    def master(self) -> Seat | None:
        """The game master's seat, if there is one."""
        return 0 if self.__traits__.gm_owns_table else None

    @property
    def playing(self) -> list[Seat]:
        master = self.master
        return [seat for seat in self.players if seat != master]

    def waits(self) -> list[Wait]:
        """Whom the game is waiting for. It must depend on no secret."""
        askings = self.__askings__
        if self.status == "lobby":
            early = [move.asking for move in self.moves.values() if "lobby" in move.when]
            askings = [it for it in askings if it in early]
        asked = waits_for(askings, self)
        return [Wait(self.untold, "to tell"), *asked] if self.cues or not asked else asked

    def countdown(self) -> Countdown | None:
        """How long the table should wait before it calls `time_up`. Rules never read a clock."""
        return None

    def time_up(self) -> None:
        """The countdown has run out."""

    def leave(self, seat: Seat) -> bool:
        """Someone has been removed from the table. True if the game goes on without their seat.

        Otherwise a bot plays it. This is called again after an undo, and must then do no harm.
        """
        return self.status == "lobby"

    def rules_can_change(self) -> bool:
        """Whether this is a time at which the `mid_game` house rules can be changed."""
        return True

    def scene(self, viewer: Viewer) -> Scene:
        """What the viewer is shown. Called on their redacted copy."""
        return plain_scene.scene(self, viewer)

    def winners(self) -> list[Seat]:
        """Once it is over."""
        return []

    def keepsake(self, events: Sequence[Event]) -> tuple[str, list[Widget]]:
        """A line to put under the story's title, and widgets that sum the story up."""
        return "", []

    # What a game calls.

    def finish(self) -> None:
        self.status = "over"
        self.cues = []

    def count(self, moment: str, times: int = 1) -> None:
        """Note for the lab that something has come up."""
        self.counts[moment] = self.counts.get(moment, 0) + times

    def narrate(
        self, words: Callable[Concatenate[Self, P], None], *args: P.args, **kwargs: P.kwargs
    ) -> None:
        """Call `words(game, ...)` if anyone is listening. It must decide nothing."""
        if self.chronicle:
            words(self, *args, **kwargs)

    def say(
        self,
        text: str,
        *,
        chapter: bool = False,
        cues: Iterable[Cue] = (),
        wait: bool = False,
        shared: bool = False,
        **details: Any,
    ) -> None:
        """Add an event to the story. With `wait`, its cues stay open until told or skipped.

        With `show`, a `Moment`, it takes over every screen for a few seconds.
        """
        if self.chronicle:
            kind = "chapter" if chapter else "happening"
            event = self.chronicle.add(kind, text, cues=tuple(cues), **details)
            if wait and self.chronicle.waits:
                self.cues += [OpenCue(event.id, cue, shared) for cue in event.cues]

    @property
    def untold(self) -> list[Seat]:
        """The seats that have an open cue."""
        return sorted({asked.cue.seat for asked in self.cues}) if self.cues else []

    def close_cues(self, seat: Seat | None = None) -> None:
        """Stop waiting on this seat's cues, or on everyone's."""
        if self.cues:
            self.cues = [asked for asked in self.cues if seat not in (None, asked.cue.seat)]

    # Telling, which every game has.

    def open_cue(self, seat: Seat) -> OpenCue | None:
        for asked in self.cues:
            if asked.cue.seat == seat:
                return asked
        return None

    def __in_reach__(self) -> Iterable[Move]:
        return self.moves.values() if self.cues else self.__uncued__

    def _moment(self, seat: Seat) -> str:
        asked = self.open_cue(seat)
        return f"moment-{asked.moment if asked else 0}"

    @guard("You have nothing to tell just now.")
    def _is_cued(self, seat: Seat) -> bool:
        return bool(self.cues) and self.open_cue(seat) is not None

    @move("Tell it", _is_cued, decision=_moment, public=True, people_only=True)
    def tell(self, seat: Seat, text: Annotated[str, TELLING]) -> None:
        answered = self._answer(seat)
        if self.chronicle:
            self.chronicle.add_telling(answered.moment, answered.cue, text)

    @move(
        "Told it aloud",
        _is_cued,
        decision=_moment,
        people_only=True,
        stand_in="Skip {name}’s telling",
    )
    def skip(self, seat: Seat) -> None:
        self._answer(seat)

    def _answer(self, seat: Seat) -> OpenCue:
        answered = self.open_cue(seat)
        assert answered
        self.cues.remove(answered)
        if answered.shared:
            self.cues = [asked for asked in self.cues if asked.moment != answered.moment]
        return answered

    # What a table or the lab calls.

    @property
    def awaited(self) -> list[Seat]:
        waits = self.waits()
        if len(waits) == 1:
            return waits[0].seats
        return sorted({seat for wait in waits for seat in wait.seats})

    def start(self) -> None:
        self.status = "playing"
        self.begin()
        self.settle()

    def make(self, seat: Seat, name: str, args: Mapping[str, Any]) -> None:
        """Make a move in place, unchecked."""
        move, made = self.moves[name], self.moves_made
        listening = None if self.narrated else self.chronicle
        if listening:
            said, words = listening.last_id, plain.words_for(self, seat, move, args)
            is_minor = plain.is_an_answer(self, move)
        if move.is_plain:
            move.run(self, seat)
        elif len(args) == move.arity and not move.prices:
            move.run(self, seat, **args)
        else:
            move.make(self, seat, args)
        if listening and listening.last_id == said and not (name in Game.moves or move.unnamed):
            self.say(words, minor=is_minor)
        if not move.unnamed:
            made[seat] = made.get(seat, 0) + 1
        self.settle()
        if listening and self.status == "over":
            self.say(plain.verdict(self), mark="verdict")

    def prompt(self, move: Move, seat: Seat) -> str:
        decision = worded(move.decision, self, seat) if move.decision else self.decision(seat)
        return f"{self.era}.{decision}"

    def seen_by(self, viewer: Viewer) -> Self:
        """The game with the viewer's secrets only. For reading, never for making moves."""
        return self.__showing__(redacted(self.state, viewer, self))

    def __showing__(self, state: S) -> Self:
        seen = object.__new__(type(self))
        seen.__dict__ = self.__dict__.copy()
        seen.state = state
        if self.__notes__ and (with_notes := self.__traits__.with_notes):
            seen.state = with_notes(seen)
        return seen

    def saved(self, *, with_notes: bool = False) -> bytes:
        rules = self.rules if self.__traits__.undoes_rules else None
        version = len(self.__upgrades__) + 1
        position = Position(self.status, self.state, self.cues, self.moves_made, rules, version)
        if with_notes:
            position.notes = self.__notes__
        return msgspec.json.encode(position)

    def load(self, saved: bytes) -> None:
        """What this version saved. Anything older goes through `upgrades.load`."""
        position = _reader(cast(Any, type(self))).decode(saved)
        self.status, self.state, self.rules = (
            position.status,
            position.state,
            position.rules or self.rules,
        )
        self.cues, self.moves_made = position.cues, position.moves_made
        self.__notes__ = position.notes

    def copy(self, saved: bytes | None = None, *, chance: Chance | None = None) -> Self:
        """To try moves on. It is silent, and has a chance of its own.

        `saved` spares the work, for a caller who has it.
        """
        other = self._twin()
        other.counts, other.chronicle, other.chance = {}, None, chance or Chance()
        try:
            other.load(saved or self.saved(with_notes=True))
        except TypeError:
            if not any(
                isinstance(getattr(it, name), Hidden) for _, it, name, _ in secrets_in(self.state)
            ):
                raise
            # A seat's copy cannot be saved. What is hidden from that seat stays so.
            kept = deepcopy((self.state, self.cues, self.moves_made, self.__notes__))
            other.state, other.cues, other.moves_made, other.__notes__ = kept
        return other

    def _twin(self) -> Self:
        twin = object.__new__(type(self))
        twin.__dict__ = self.__dict__.copy()
        return twin


AnyGame = Game[Any, Any]


@lru_cache
def _reader(kind: Any) -> "msgspec.json.Decoder[Any]":
    return msgspec.json.Decoder(kind._position_type)
