"""The ledger. Every number changes by a line, so it is always the sum of its lines."""

from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from typing import Annotated, Any, ClassVar, Generic, TypeVar

from msgspec import Struct

from tableside.engine import Game, Number, OneOf, Refusal, Seat, Text, guard, move
from tableside.engine.events import Line
from tableside.engine.moves import Guard, Method, Words
from tableside.engine.text import alike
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
                )
            )

    def post_to(self, holder: Holder, account: str, balance: int, reason: str) -> None:
        self.post(holder, account, balance - holder[account], reason)

    def settle(self) -> None:
        # Lines that followed by themselves have nothing else to go with.
        if self.chronicle and self.chronicle.lines:
            lines = self.chronicle.lines
            text = " ".join(f"{n.who}: {n.change:+} {n.account} ({n.reason})." for n in lines)
            self.say(text, minor=True)

    def least(self, account: str) -> int:
        """What an account cannot go below."""
        return 0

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

    def _lines_back(self) -> Iterator[Line]:
        for event in self.chronicle.back() if self.chronicle else ():
            yield from reversed(event.lines)

    def holder_of(self, line: Line) -> Holder | None:
        if line.character is None:
            return self.state
        return next((c for c in self.characters.values() if c.number == line.character), None)

    def why_it_stands(self, line: Line) -> str | None:
        """Why the line cannot be reversed, if it cannot."""
        holder = self.holder_of(line)
        if line.number in self.state.reversed:
            return f"Line {line.number} has already been reversed."
        if holder is None:
            return f"{line.who} has retired, and their lines are closed."
        if (left := holder[line.account] - line.change) < self.least(line.account):
            return f"That would take {line.account} to {left}. Correct the number instead."
        return None

    def _reversible(self, seat: Seat, line: int, reason: str = "") -> tuple[Holder, Line]:
        found = next((each for each in self._lines_back() if each.number == line), None)
        if found is None:
            raise Refusal(f"The ledger has no line {line}.")
        if objection := self.why_it_stands(found):
            raise Refusal(objection)
        holder = self.holder_of(found)
        assert holder is not None
        return holder, found

    def _latest_reversible(self, seat: Seat) -> list[dict[str, Any]]:
        latest = islice(self._lines_back(), 20)
        return [{"line": line.number} for line in latest if not self.why_it_stands(line)]

    def a_line(self, seat: Seat) -> Number:
        return Number("Its number in the ledger", 1, self.state.lines)

    @gm_move(
        "Reverse a line of the ledger",
        kind="table",
        check=_reversible,
        candidates=_latest_reversible,
        decision=lambda game, seat: "ledger",
    )
    def reverse(
        self, seat: Seat, line: Annotated[int, a_line], reason: Annotated[str, REASON] = ""
    ) -> None:
        holder, old = self._reversible(seat, line)
        self.state.reversed.append(line)
        why = f"Reverses line {line}: {reason or old.reason}"
        self.post(holder, old.account, -old.change, why, old.mark, reverses=line)
        self.after_reversing(holder, old)
        what = f"{old.who}, {old.change:+} {old.account}"
        self.say(f"The GM reverses line {line} ({what}){because(reason)}", minor=True)

    def after_reversing(self, holder: Holder, line: Line) -> None:
        """Undo whatever else the line counted toward."""


def because(reason: str) -> str:
    """The end of a sentence, with a player's own words if they gave any."""
    return f": {sentence(reason)}" if reason else "."


def sentence(text: str) -> str:
    return text if text[-1] in ".!?…。" else f"{text}."
