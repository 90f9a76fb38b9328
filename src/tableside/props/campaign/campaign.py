"""Evenings, and the people who come and go between them."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Any, Final

from tableside.engine import (
    CAMPAIGN,
    Cue,
    Dossier,
    Event,
    OneOf,
    Seat,
    Tap,
    Text,
    Wait,
    Widget,
    counted,
    guard,
    listed,
    move,
)
from tableside.props.campaign import recap
from tableside.props.campaign.ledger import Ledger, R, S, because, gm_move, sentence
from tableside.props.campaign.past import Past
from tableside.props.campaign.state import GM, C

FROM_THE_START: Final = ("lobby", "playing")
LONGEST_NAME = 40
EVERYONE = "all"


class Campaign(Ledger[S, R, C], traits=CAMPAIGN):
    """Subclass as `Campaign[State, HouseRules, Character]`."""

    latecomers = True
    narrated = True

    # What a game fills in.

    def welcome(self, character: C) -> None:
        """A new character has joined the campaign."""

    def open_evening(self) -> None:
        """The evening has just begun."""

    def arrive(self, character: C) -> None:
        """A character is here for the first time this evening."""

    # What a game calls.

    @property
    def master(self) -> Seat:
        return GM

    @property
    def present(self) -> list[C]:
        return [c for seat, c in self.characters.items() if seat not in self.state.absent]

    @property
    def attendees(self) -> list[C]:
        """Those who have been here for any part of the latest evening."""
        return [c for c in self.characters.values() if c.number in self.state.attended]

    def call_the_roll(self) -> None:
        """Note who is here, before anything changes it or depends on it."""
        if not self.state.underway or self.state.undecided:
            return
        for character in self.present:
            if character.number not in self.state.attended:
                self.state.attended.append(character.number)
                self.arrive(character)

    def enrol(self, kind: type[C], seat: Seat, name: str) -> C:
        self.state.characters_made += 1
        character = kind(number=self.state.characters_made, seat=seat, name=name)
        self.state.characters = dict(sorted({**self.characters, seat: character}.items()))
        self.say(f"{self.players[seat]} brings in {name}.", mark="birth")
        if self.status == "playing":
            self.welcome(character)
        self.call_the_roll()
        return character

    def begin(self) -> None:
        for character in self.characters.values():
            self.welcome(character)

    def close_evening(self) -> None:
        state = self.state
        self.call_the_roll()
        cues = [Cue(GM, "The GM", "Sum up the evening for the journal.")] + [
            Cue(c.seat, c.name, "What will they remember of this evening?") for c in self.attendees
        ]
        if self.chronicle:
            text, table = recap.of_tonight(self, Past.of(self.chronicle))
            self.say(text, widget=table, cues=cues, mark="recap")
        if not state.undecided:
            state.absent = []
        state.underway = state.undecided = False

    def someone_present(self, seat: Seat) -> OneOf:
        return self.choice_of([character.seat for character in self.present])

    def one_or_all(self, seat: Seat) -> OneOf:
        seats = [character.seat for character in self.present]
        choices = [*seats, EVERYONE] if len(seats) > 1 else seats
        return OneOf(
            "To whom?", choices, lambda who: "Everyone" if who == EVERYONE else self.called(who)
        )

    def chosen(self, who: Seat | str) -> list[C]:
        return self.present if isinstance(who, str) else [self.characters[who]]

    def a_name(self, seat: Seat) -> Text:
        return Text("Character’s name", LONGEST_NAME)

    def whose_sheet(self, seat: Seat) -> OneOf | None:
        """The GM can edit any sheet, and a player their own."""
        return self.a_character(seat) if seat == GM else None

    def rewrite(self, seat: Seat, character: C, entries: Mapping[str, Any]) -> None:
        """Change some of a sheet's words, and tell everyone what they now are."""
        was, changes = character.name, []
        for entry, value in entries.items():
            if value != getattr(character, entry):
                setattr(character, entry, value)
                shown = "; ".join(value) if isinstance(value, list) else value
                changes.append(
                    f"{entry.replace('_', ' ').capitalize()}: {sentence(shown or 'none')}"
                )
        if changes:
            who = "The GM corrects" if seat == GM else f"{self.players[seat]} updates"
            self.say(
                f"{who} {was}’s sheet. {' '.join(changes)}", minor=seat != GM, mark="correction"
            )

    def housekeeping(self, character: C, viewer: Seat | None) -> list[Tap]:
        """The taps that go at the foot of a sheet."""
        who = {"who": character.seat}
        if viewer != GM:
            return [Tap("Retire", "retire", asks=("how",))] * (viewer == character.seat)
        return [
            Tap("Mark present", "mark_present", who)
            if character.seat in self.state.absent
            else Tap("Mark absent", "mark_absent", who),
            Tap("Correct a number", "correct", who, ("account", "to", "reason")),
            Tap("Retire", "retire", who, ("how",)),
        ]

    def byline(self, character: C, viewer: Seat | None) -> str:
        player = "you" if character.seat == viewer else self.players[character.seat]
        return player + ", absent" * (character.seat in self.state.absent)

    def waits(self) -> list[Wait]:
        excused = [*self.characters, *self.state.retired, *self.state.absent]
        seats = [seat for seat in self.playing if seat not in excused]
        return [Wait(seats, "to make a character", "make_character")]

    def keepsake(self, events: Sequence[Event]) -> tuple[str, list[Widget]]:
        return f"The journal of {counted(self.state.evening, 'evening')}", []

    # Guards

    @guard("That has to wait until the GM starts the evening.")
    def is_evening(self, seat: Seat) -> bool:
        return self.state.underway

    @guard("That is done between evenings.")
    def is_between_evenings(self, seat: Seat) -> bool:
        return not self.state.underway

    @guard("Make a character first.")
    def has_a_character(self, seat: Seat) -> bool:
        return seat in self.characters

    @guard("You already have a part in this campaign.")
    def needs_a_character(self, seat: Seat) -> bool:
        return seat != GM and seat not in self.characters

    @guard("Make a character first.")
    def has_a_sheet_to_edit(self, seat: Seat) -> bool:
        return seat == GM or seat in self.characters

    @guard("Only a character who is here this evening can do that.")
    def is_in_play(self, seat: Seat) -> bool:
        state = self.state
        return state.underway and seat in state.characters and seat not in state.absent

    @guard("Nobody is here with a character.")
    def has_company(self, seat: Seat) -> bool:
        return bool(self.present)

    # Evenings

    @gm_move(
        lambda game, seat: f"Start evening {game.state.evening + 1}",
        is_between_evenings,
        has_company,
    )
    def start_evening(self, seat: Seat) -> None:
        if self.state.undecided:
            # What was waiting for the last evening to be ended again falls due first.
            self.state.undecided = False
            self.settle()
        self.state.evening += 1
        self.state.underway, self.state.attended = True, []
        self.call_the_roll()
        self.say(self.when, chapter=True)
        away = [c.name for c in self.characters.values() if c.seat in self.state.absent]
        here = f"Present: {listed(c.name for c in self.present)}."
        self.say(f"{here} Absent: {listed(away)}." if away else here, mark="company")
        self.open_evening()

    @gm_move(
        "End the campaign",
        is_between_evenings,
        kind="table",
        confirm="End the campaign for good? The journal and the ledger are kept.",
    )
    def end_campaign(self, seat: Seat) -> None:
        self.say("The end", chapter=True)
        self.say(f"The campaign ends after {counted(self.state.evening, 'evening')}.")
        self.finish()

    # Comings and goings

    def someone_here(self, seat: Seat) -> OneOf:
        return self._a_player([s for s in self.playing if s not in self.state.absent])

    def someone_absent(self, seat: Seat) -> OneOf:
        return self._a_player(self.state.absent)

    def _a_player(self, seats: list[Seat]) -> OneOf:
        return OneOf(
            "Who?", seats, self.players.__getitem__, otherwise="They are marked so already."
        )

    @gm_move(
        "Mark someone absent",
        kind="table",
        decision=lambda game, seat: game.when,
        group="Who is here",
    )
    def mark_absent(self, seat: Seat, who: Annotated[Seat, someone_here]) -> None:
        self.call_the_roll()
        self.state.absent.append(who)
        which = "the rest of the" if self.state.underway else "the next"
        self.say(
            f"{self.players[who]} is absent for {which} evening.", minor=not self.state.underway
        )

    @gm_move(
        "Mark someone present",
        kind="table",
        decision=lambda game, seat: game.when,
        group="Who is here",
    )
    def mark_present(self, seat: Seat, who: Annotated[Seat, someone_absent]) -> None:
        self.state.absent.remove(who)
        self.call_the_roll()
        self.say(f"{self.players[who]} is here after all.", minor=not self.state.underway)

    @move(
        "Retire the character",
        has_a_sheet_to_edit,
        when=FROM_THE_START,
        kind="table",
        public=True,
        confirm="Retire them? Their ledger lines are kept, and their player can make someone new.",
    )
    def retire(
        self,
        seat: Seat,
        who: Annotated[Seat | None, whose_sheet],
        how: Annotated[str, Text("How do they bow out? (optional)", 300)] = "",
    ) -> None:
        character = self.characters.pop(seat if who is None else who)
        self.state.retired = sorted({*self.state.retired, character.seat})
        self.say(f"{character.name} leaves the story{because(how)}", mark="retirement")

    def leave(self, seat: Seat) -> bool:
        if seat in self.characters:
            self.retire(seat, seat)
        self.state.absent = [other for other in self.state.absent if other != seat]
        return True

    def the_notes(self, seat: Seat) -> Text:
        label = "Only you see these"
        return Text(label, 20_000, paragraphs=True, current=self.state.notes, erasable=True)

    @gm_move(
        "Save my notes",
        when=FROM_THE_START,
        kind="table",
        public=False,
        decision=lambda game, seat: "notes",
    )
    def write_notes(self, seat: Seat, notes: Annotated[str, the_notes]) -> None:
        self.state.notes = notes

    def notebook(self) -> Dossier:
        """For the GM's eyes."""
        return Dossier(
            "Your notes",
            "Only you see these",
            facts=[("", self.state.notes)] * bool(self.state.notes),
            taps=[Tap("Write", "write_notes", asks=("notes",))],
            folded=True,
            mark="secret",
        )


AnyCampaign = Campaign[Any, Any, Any]
