"""The base of a game with a GM. Each number changes by a line of its ledger, so is their sum."""

from collections.abc import Mapping, Sequence
from functools import partial
from inspect import unwrap
from typing import Any, ClassVar, Generic, TypeVar, cast, get_args

from msgspec import Struct, structs

from tableside.engine import (
    CAMPAIGN,
    Dossier,
    Event,
    Figure,
    Game,
    OneOf,
    Seat,
    Tap,
    Text,
    Wait,
    Widget,
    alike,
    counted,
    notes,
)
from tableside.engine.events import Line
from tableside.engine.secrets import fields_of, require
from tableside.props import stats
from tableside.props.campaign import corrections, evenings, recap, reminders
from tableside.props.campaign.past import Act, Past
from tableside.props.campaign.reversal import Reversal
from tableside.props.campaign.state import GM, STAT, C, CampaignState, Character, Holder
from tableside.props.campaign.stretches import Stretch
from tableside.props.campaign.words import fill_in, sentence

S = TypeVar("S", bound=CampaignState[Any])
R = TypeVar("R", bound=Struct)

THE_TABLE = "The table"


class Campaign(Game[S, R], Generic[S, R, C], parts=[evenings, corrections], traits=CAMPAIGN):
    """Subclass as `Campaign[State, HouseRules, Character]`."""

    latecomers = True
    narrated = True
    __hooks__ = ("welcome", "open_evening", "arrive", "settle", "leave", "foresee", "restore")

    name_field: ClassVar = Text("Character’s name", 40)
    accounts: ClassVar[Sequence[str]] = ()
    """A character's numbers that the GM can correct."""
    recap_columns: ClassVar[Mapping[str, recap.RecapColumn]] = {}
    recap_counts: ClassVar[Mapping[str, tuple[str, str]]] = {}
    """The marks of events that a recap counts, with what one is called, and several."""
    highlights: ClassVar[Sequence[str | tuple[str, ...]]] = ()
    """The marks of events that the next evening recalls, best first. A tuple is of one kind."""
    purchases: ClassVar[Mapping[str, tuple[str, str]]] = {}
    """For a list on a sheet: the mark of acts that add to it, and a line's words before the item.

    Reversing such an act takes the item off again.
    """

    def __init_subclass__(cls, **how: Any) -> None:
        # Without it, one move's lines would run into the next move's act.
        if "settle" in vars(cls) and "settle" not in unwrap(cls.settle).__code__.co_names:
            raise TypeError("A campaign's own `settle` must call `super().settle()` itself.")
        super().__init_subclass__(**how)
        if cls.purchases and hasattr(cls, "state_type"):
            hero = get_args(fields_of(cast(type, cls.state_type))["characters"])[1]
            require(hero, "purchases", **dict.fromkeys(cls.purchases, "list[str] = []"))

    # What a game fills in.

    def welcome(self, character: C) -> None:
        """A new character has joined the campaign."""

    def open_evening(self) -> None:
        """The evening has just begun."""

    def arrive(self, character: C) -> None:
        """A character is here for the first time this evening."""

    def foresee(self, reversal: Reversal) -> None:
        """Add to a reversal what follows from it by the rules, or refuse it. Change nothing."""

    def restore(self, reversal: Reversal) -> None:
        """Its lines have been posted. Put back whatever else the act changed."""

    # The ledger

    def post(
        self,
        holder: Holder,
        account: str,
        change: int,
        reason: str,
        mark: str = "",
        reverses: int | None = None,
    ) -> None:
        """Change a number. The line goes with whatever is said next."""
        if not change:
            return
        balance = holder.numbers[account] = holder.numbers.get(account, 0) + change
        self.state.lines += 1
        self.count(mark, change)
        if self.chronicle:
            whose = (holder.number, holder.name) if isinstance(holder, Character) else None
            number, who = whose or (None, THE_TABLE)
            self.chronicle.act = self.chronicle.act or self.state.lines
            self.chronicle.lines.append(
                Line(
                    self.state.lines,
                    self.when,
                    number,
                    who,
                    account,
                    change,
                    balance,
                    reason,
                    mark,
                    reverses,
                    self.chronicle.act,
                )
            )

    def post_to(self, holder: Holder, account: str, balance: int, reason: str) -> None:
        self.post(holder, account, balance - holder[account], reason)

    def past(self) -> Past:
        """It is empty in the lab, where nothing is told."""
        return Past.of(self.chronicle)

    def bought(self, character: C, act: Act) -> dict[str, str]:
        """What that act put on their sheet, by the list that it went on."""
        return {
            entry: line.reason.removeprefix(words)
            for entry, (mark, words) in self.purchases.items()
            for line in act.events[0].lines
            if (act.mark, line.character) == (mark, character.number)
            and line.reason.startswith(words)
        }

    def tell_the_gm(self, text: str, mark: str = "reminder") -> None:
        self.say(text, audience=(GM,), minor=True, mark=mark)

    # Characters

    @property
    def characters(self) -> dict[Seat, C]:
        return self.state.characters

    @property
    def present(self) -> list[C]:
        state = self.state
        return [c for seat, c in state.characters.items() if seat not in state.absent]

    @property
    def attendees(self) -> list[C]:
        """Those who have been here for any part of the latest evening."""
        return [c for c in self.characters.values() if c.number in self.state.attended]

    def chosen(self, who: Seat | str) -> list[C]:
        return self.present if isinstance(who, str) else [self.characters[who]]

    def sheet_of(self, seat: Seat, who: Seat | None) -> C:
        return self.characters[seat if who is None else who]

    def called(self, seat: Seat) -> str:
        """With their player's name, if another character has theirs."""
        name = self.characters[seat].name
        shared = sum(alike(name, other.name) for other in self.characters.values()) > 1
        return f"{name} ({self.players[seat]})" if shared else name

    def choice_of(self, seats: Sequence[Seat]) -> OneOf:
        otherwise = "That is not someone whom you can choose just now."
        return OneOf("Who?", seats, self.called, otherwise=otherwise)

    def enrol(self, kind: type[C], seat: Seat, name: str, **entries: str | None) -> C:
        """Bring in a character, with what their player typed on the sheet."""
        self.state.characters_made += 1
        character = kind(number=self.state.characters_made, seat=seat, name=name)
        fill_in(character, entries | {"stats": None})
        self.state.characters = dict(sorted({**self.characters, seat: character}.items()))
        self.say(f"{self.players[seat]} brings in {name}.", mark="birth")
        if self.status == "playing":
            self.welcome(character)
        self.call_the_roll()
        self._set_stats(seat, character, entries.get("stats"))
        return character

    def rewrite(self, seat: Seat, who: Seat | None, **entries: str | None) -> None:
        """Change some of a sheet's words, and tell everyone what they now are."""
        character = self.sheet_of(seat, who)
        was, changes = character.name, []
        for entry in fill_in(character, entries | {"stats": None}):
            value = getattr(character, entry)
            shown = "; ".join(value) if isinstance(value, list) else value
            changes.append(f"{entry.replace('_', ' ').capitalize()}: {sentence(shown or 'none')}")
        if changes:
            does = "The GM corrects" if seat == GM else f"{self.players[seat]} updates"
            self.say(
                f"{does} {was}’s sheet. {' '.join(changes)}", minor=seat != GM, mark="correction"
            )
        self._set_stats(seat, character, entries.get("stats"))

    def _set_stats(self, seat: Seat, character: C, typed: str | None) -> None:
        if typed is None or (wanted := stats.read(typed)) == character.stats:
            return
        reason = "Corrected by the GM" if seat == GM else "Filled in by the player"
        for stat in character.stats | wanted:
            self.post_to(character, stat + STAT, wanted.get(stat, 0), reason)
        written = stats.written(wanted) or "none"
        self.say(f"{character.name}’s stats: {written}. {reason}.", minor=True)

    # Evenings

    @property
    def when(self) -> str:
        evening = self.state.evening
        if self.state.underway:
            return f"Evening {evening}"
        return f"After evening {evening}" if evening else "Before the first evening"

    def call_the_roll(self) -> None:
        """Note who is here, before anything changes it or depends on it."""
        if not self.state.underway or self.state.undecided:
            return
        for character in self.present:
            if character.number not in self.state.attended:
                self.state.attended.append(character.number)
                self.arrive(character)

    def close_evening(self) -> None:
        """End the evening with its recap."""
        state = self.state
        self.narrate(recap.give)
        if not state.undecided:
            state.absent = []
        state.underway = state.undecided = False

    @property
    def stretches(self) -> list[Stretch]:
        return [it for it in structs.astuple(self.state) if isinstance(it, Stretch)]

    # For a scene

    @property
    def heading(self) -> str:
        return "The end" if self.status == "over" else self.when

    @property
    def previously(self) -> list[str]:
        """The last evening in a few lines, until this one has had a moment of its own."""
        lines: list[str] = notes(self).get(reminders.PREVIOUSLY, [])
        return lines

    def dossier(
        self, character: C, viewer: Seat | None, edit: Tap | None = None, role: str = ""
    ) -> Dossier:
        """A character's sheet, for a game to add its figures and facts to."""
        own, absent = character.seat == viewer, character.seat in self.state.absent
        byline = "you" if own else self.players[character.seat]
        if absent:
            byline += ", absent"
        edits = [edit] if edit else []
        taps = [*edits, Tap("Retire", "retire", asks=("how",))] if own else []
        if viewer == GM:
            who, mark = {"who": character.seat}, "present" if absent else "absent"
            taps = [
                *(Tap(it.label, it.move, it.args | who, it.asks) for it in edits),
                Tap(f"Mark {mark}", f"mark_{mark}", who),
                Tap("Correct a number", "correct", who, ("account", "to", "reason")),
                Tap("Retire", "retire", who, ("how",)),
            ]
        return Dossier(
            character.name,
            f"{role} · {byline}" if role else byline,
            [Figure(stat, value, stat + STAT) for stat, value in character.stats.items()],
            taps=taps,
            character=character.number,
            folded=not own,
            mark="absent" if absent else "",
        )

    def notebook(self) -> Dossier:
        """For the GM's eyes."""
        return Dossier(
            "Your notes",
            "Only you see these",
            facts=[("", self.state.notes)] if self.state.notes else [],
            taps=[Tap("Write", "write_notes", asks=("notes",))],
            folded=True,
            mark="secret",
        )

    # What every game fills in. One that adds to any of these calls it too.

    def begin(self) -> None:
        for character in self.characters.values():
            self.welcome(character)

    def make(self, seat: Seat, name: str, args: Mapping[str, Any]) -> None:
        if self.chronicle:
            reminders.follow(self, seat, partial(super().make, seat, name, args))
        else:
            super().make(seat, name, args)

    def settle(self) -> None:
        if not self.chronicle:
            return
        # Lines that followed by themselves have nothing else to go with.
        if lines := self.chronicle.lines:
            text = " ".join(f"{n.who}: {n.change:+} {n.account} ({n.reason})." for n in lines)
            self.say(text, minor=True)
        self.chronicle.act = None

    def waits(self) -> list[Wait]:
        state, waits = self.state, super().waits()
        # Mostly everyone but the GM has a character, and a playout asks at every move.
        if len(state.characters) < len(self.players) - 1:
            excused = [*state.characters, *state.retired, *state.absent]
            newcomers = [seat for seat in self.playing if seat not in excused]
            waits.append(Wait(newcomers, "to make a character", "make_character"))
        return waits

    def leave(self, seat: Seat) -> bool:
        if seat in self.characters:
            evenings.retire(self, seat, seat)
        self.state.absent = [other for other in self.state.absent if other != seat]
        return True

    def keepsake(self, events: Sequence[Event]) -> tuple[str, list[Widget]]:
        return f"The journal of {counted(self.state.evening, 'evening')}", []


AnyCampaign = Campaign[Any, Any, Any]
