"""The ledger. Every number changes by a line, so it is always the sum of its lines."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from typing import Annotated, Any, ClassVar, Generic, TypeVar

from msgspec import Struct

from tableside.engine import Game, Number, OneOf, Refusal, Seat, Text, guard, move
from tableside.engine.events import Line
from tableside.engine.moves import Guard, Method, Words
from tableside.engine.text import alike
from tableside.props.campaign import recap
from tableside.props.campaign.past import Act, Past
from tableside.props.campaign.reversal import Blocked, Reversal
from tableside.props.campaign.state import GM, C, Character, Company, Holder

S = TypeVar("S", bound=Company[Any])
R = TypeVar("R", bound=Struct)

THE_TABLE = "The table"
LARGEST = 9999
REASON = Text("Why (optional)", 200)


@guard("Only the GM can do that.")
def is_gm(game: object, seat: Seat) -> bool:
    return seat == GM


def gm_move(label: Words, *guards: Guard, **how: Any) -> Callable[[Method], Method]:
    """A move of the GM's, made in everyone's sight unless it says `public=False`."""
    return move(label, is_gm, *guards, **{"public": True, "people_only": True, **how})


class Ledger(Game[S, R], Generic[S, R, C]):
    accounts: ClassVar[Sequence[str]] = ()
    """A character's numbers that the GM can correct."""
    recap_columns: ClassVar[Mapping[str, recap.Column]] = {}
    recap_counts: ClassVar[Mapping[str, tuple[str, str]]] = {}
    """The marks of events that a recap counts, with what one is called, and several."""
    endings: ClassVar[Mapping[str, str]] = {}
    """The marks of endings, with the mark of the start after which one cannot be made again."""

    # What a game fills in.

    def foresee(self, reversal: Reversal) -> None:
        """Add to a reversal what follows from it by the rules, or refuse it. Change nothing."""

    def restore(self, reversal: Reversal) -> None:
        """Its lines have been posted. Put back whatever else the act changed."""

    # What a game calls.

    @property
    def characters(self) -> dict[Seat, C]:
        return self.state.characters

    @property
    def when(self) -> str:
        evening = self.state.evening
        if self.state.underway:
            return f"Evening {evening}"
        return f"After evening {evening}" if evening else "Before the first evening"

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
        balance = holder.numbers[account] = holder[account] + change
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

    def settle(self) -> None:
        if not self.chronicle:
            return
        # Lines that followed by themselves have nothing else to go with.
        if lines := self.chronicle.lines:
            text = " ".join(f"{n.who}: {n.change:+} {n.account} ({n.reason})." for n in lines)
            self.say(text, minor=True)
        self.chronicle.act = None

    # Putting things right

    def a_character(self, seat: Seat) -> OneOf:
        return self.choice_of(list(self.characters))

    def called(self, seat: Seat) -> str:
        """With their player's name, if another character has theirs."""
        name = self.characters[seat].name
        shared = sum(alike(name, other.name) for other in self.characters.values()) > 1
        return f"{name} ({self.players[seat]})" if shared else name

    def choice_of(self, seats: Sequence[Seat], label: str = "Who?") -> OneOf:
        return OneOf(
            label,
            seats,
            self.called,
            otherwise="That is not someone whom you can choose just now.",
        )

    def an_account(self, seat: Seat) -> OneOf:
        return OneOf("Which number?", self.accounts)

    @gm_move("Correct a number", kind="table", hint="Everyone is told, and the ledger keeps it.")
    def correct(
        self,
        seat: Seat,
        who: Annotated[Seat, a_character],
        account: Annotated[str, an_account],
        to: Annotated[int, Number("It should be", 0, LARGEST)],
        reason: Annotated[str, REASON] = "",
    ) -> None:
        character = self.characters[who]
        was = character[account]
        self.post_to(character, account, to, reason or "Corrected by the GM")
        self.say(
            f"The GM corrects {character.name}’s {account} from {was} to {to}{because(reason)}",
            mark="correction",
        )

    def _reversal(self, past: Past, line: int, reason: str = "") -> Reversal:
        reversal = Reversal(self.state, past, line, reason)
        self.foresee(reversal)
        reversal.prove()
        return reversal

    def _planned(self, seat: Seat, line: int, reason: str = "") -> Reversal:
        past = Past.of(self.chronicle)
        try:
            return self._reversal(past, line, reason)
        except Blocked as blocked:
            if blocked.by and self._is_final(past, blocked.by):
                raise Blocked(blocked.cause, blocked.by, for_good=True) from None
            raise

    def _is_final(self, past: Past, act: Act) -> bool:
        """It is no use telling the GM to reverse this one first."""
        if self.endings.get(act.mark) in past.marks_since(act):
            return True
        try:
            self._reversal(past, act.number)
        except Refusal as refusal:
            return not (isinstance(refusal, Blocked) and refusal.by)
        return False

    def _latest_reversible(self, seat: Seat) -> list[dict[str, Any]]:
        past, found = Past.of(self.chronicle), []
        for act in past.acts[-3:]:
            with suppress(Refusal):
                self._reversal(past, act.number)
                found.append({"line": act.number})
        return found

    def a_line(self, seat: Seat) -> Number:
        return Number("The number of any of its lines", 1, self.state.lines)

    @gm_move(
        "Reverse an act in the ledger",
        kind="table",
        check=_planned,
        candidates=_latest_reversible,
        decision=lambda game, seat: "ledger",
    )
    def reverse(
        self, seat: Seat, line: Annotated[int, a_line], reason: Annotated[str, REASON] = ""
    ) -> None:
        """The whole act that the line belongs to, with all else that it changed."""
        reversal = self._planned(seat, line, reason)
        for entry in reversal.in_order():
            self.post(reversal.holders[entry.whose], *entry[1:])
        self.state.reversed += [entry.reverses for entry in reversal.entries if entry.reverses]

        origin = reversal.origin
        verb = "reverses" if reversal.after().is_void(origin.events[0]) else "restores"
        when = "" if origin.when == self.when else f" ({origin.when.lower()})"
        self.say(
            f"The GM {verb} {origin.quoted}{when}{because(reason)} {reversal.effects()}",
            mark="reversal",
        )
        self.restore(reversal)
        self.settle()
        self._recap_again(origin, reversal.before)

    def _recap_again(self, act: Act, before: Past) -> None:
        """For those at the table. The journal has it in the old one's place."""
        past = Past.of(self.chronicle)
        evening = recap.evenings(past).get(act.when)
        given = evening.recaps if evening else []
        if given and not past.is_void(given[-1]):
            was, now = (recap.as_they_stand(self, it)[given[-1].id] for it in (before, past))
            if now != was:
                text = f"That changes the recap of {act.when.lower()}. The journal has the new one."
                self.say(text, widget=now.widget, minor=True)


AnyLedger = Ledger[Any, Any, Any]


def because(reason: str) -> str:
    """The end of a sentence, with a player's own words if they gave any."""
    return f": {sentence(reason)}" if reason else "."


def sentence(text: str) -> str:
    return text if text[-1] in ".!?…。" else f"{text}."
