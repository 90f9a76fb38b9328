"""Works out what reversing an act would post, and refuses what later acts depend on.

Nothing here changes the game, so the same code serves the check and the move.
"""

from collections import Counter
from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple, TypeVar

from tableside.engine import Refusal, listed
from tableside.engine.events import Line
from tableside.props.campaign.past import LAPSED, Act, Past
from tableside.props.campaign.state import CampaignState

Whose = int | None
"""A character's number, or None for the table."""
T = TypeVar("T")
LAPSES = ("Had been cleared since", "Would have gone by now")


class Posting(NamedTuple):
    """A line that has yet to be posted."""

    whose: Whose
    account: str
    change: int
    reason: str
    mark: str = ""
    reverses: int | None = None


@dataclass
class Recount:
    """Someone's numbers, counted anew from the lines that stand."""

    held: Counter[str] = field(default_factory=Counter)
    short: Counter[str] = field(default_factory=Counter)
    """What had been used and was not there, by the time that an account was cleared."""

    def clear(self, account: str, to: int = 0) -> None:
        self.short[account] += max(0, -self.held[account])
        self.held[account] = to


def _running(past: Past, whose: Whose, account: str) -> Recount:
    count = Recount()
    for line in past.standing(past.lines.values()):
        if (line.character, line.account) == (whose, account):
            count.held[account] += line.change
            count.short[account] = max(count.short[account], -count.held[account])
    return count


class Blocked(Refusal):
    """A later act depends on the one that was to be reversed."""

    def __init__(self, cause: str, by: Act | None, *, for_good: bool = False) -> None:
        self.cause, self.by = cause, by
        why = f"{cause}: {by.quoted} (line {by.number}) depends on it." if by else f"{cause}."
        if by and not for_good:
            super().__init__(f"{why} Reverse that first, or correct the sheet instead.")
        else:
            super().__init__(f"{why} Correct the number instead.")


class Reversal:
    """Of an `act`. Where that is itself a reversal, `origin` is the act that it was about."""

    def __init__(
        self, state: CampaignState[Any], past: Past, number: int, reason: str = ""
    ) -> None:
        if number not in past.lines:
            raise Refusal(f"The ledger has no line {number}.")
        if number in past.reversed_by:
            raise Refusal(f"Line {number} has already been reversed.")
        self.before, self.act = past, past.act_of(number)
        self.origin = past.origin(self.act)
        self.holders, self._everyone = state.holders, list(state.characters.values())
        self.names = {line.character: line.who for line in self.act.lines}
        self.names |= {character.number: character.name for character in state.characters.values()}

        # The table's own line, such as a chip from the stack, goes with whoever it went to.
        asked = past.lines[number]
        theirs = [asked] if asked.character else [n for n in self.act.lines if n.character]
        if theirs and not any(line.character in self.holders for line in theirs):
            raise Refusal(f"{theirs[0].who} has retired, and their lines are closed.")
        self.entries = [
            Posting(
                line.character,
                line.account,
                -line.change,
                f"Reverses line {line.number}: {reason or line.reason}",
                line.mark,
                line.number,
            )
            for line in self._lines()
            if line.character in self.holders
        ]

    def _lines(self) -> list[Line]:
        """What is left of the act, should some of its lines have been reversed one at a time."""
        past, left = self.before, []
        for line in self.act.lines:
            chain = past.reversals_of(line)
            if not past.is_struck(line):
                left.append(chain[-1] if chain else line)
            left += past.standing(n for step in chain for n in past.act_of(step.number).lines)
        return list(dict.fromkeys(left))

    @cached_property
    def after(self) -> Past:
        """The past as it would then be. What `follow` adds is not in it, and would not stand."""
        first = max(self.before.lines) + 1
        return self.before.followed_by(
            [
                Line(n, "", e.whose, "", e.account, e.change, 0, "", e.mark, e.reverses, first)
                for n, e in enumerate(self.entries, first)
            ]
        )

    @property
    def restores(self) -> bool:
        """Whether the origin will stand again."""
        return self.after.stands(self.origin)

    def is_the_latest(self, mark: str, next_one: str) -> bool:
        """Whether the origin has this mark, and no event since has the mark that begins another."""
        return self.origin.mark == mark and next_one not in self.after.marks_since(self.origin)

    def recounts(self, count: Callable[..., T], *args: Any) -> tuple[T, T]:
        """`count(past, *args)` as things are, and as they would then be."""
        return count(self.before, *args), count(self.after, *args)

    @property
    def touched(self) -> list[Whose]:
        return list(dict.fromkeys(entry.whose for entry in self.entries))

    @property
    def characters(self) -> list[Any]:
        """Those of the `touched`."""
        return [it for it in self._everyone if it.number in self.touched]

    def in_order(self) -> list[Posting]:
        """The reversal's own lines, gains first, and then what follows. No balance dips below 0."""
        entries = sorted(self.entries, key=lambda e: (e.reverses is None, e.change < 0))
        moved, now, later = Counter[tuple[Whose, str]](), [], []
        for entry in entries:
            whose, account, change, *_ = entry
            if self.holders[whose][account] + moved[whose, account] + change < 0:
                later.append(entry)
            else:
                moved[whose, account] += change
                now.append(entry)
        return now + later

    def net(self, whose: Whose, account: str) -> int:
        return sum(e.change for e in self.entries if (e.whose, e.account) == (whose, account))

    def leaves(self, whose: Whose, account: str) -> int:
        return self.holders[whose][account] + self.net(whose, account)

    def follow(
        self,
        whose: Whose,
        accounts: Iterable[str],
        was: Recount,
        now: Recount,
        reasons: tuple[str, str] | None = None,
    ) -> None:
        """For accounts that the rules clear or draw on: move them as far as the recount has moved.

        `reasons` are for a further line that adds, and for one that takes away.
        """
        for account in accounts:
            if now.short[account] > was.short[account]:
                cause = f"{self.names[whose]} would not have had the {account}"
                raise Blocked(cause, self._user_of(whose, account))
            if lapsed := now.held[account] - was.held[account] - self.net(whose, account):
                reason = (reasons or LAPSES)[lapsed < 0]
                self.entries.append(Posting(whose, account, lapsed, reason, LAPSED))

    def keep_in_credit(self, whose: Whose, account: str) -> None:
        """Refuse if the account would have been below 0 at any time, whatever came in later."""
        self.follow(whose, [account], *self.recounts(_running, whose, account))

    def keep_the_latest(self, whose: Whose, accounts: Collection[str]) -> None:
        """Refuse if the act changed one of these, and that one has changed again since."""
        changed = [e.account for e in self.entries if e.whose == whose and e.account in accounts]
        if later := self.later(whose, changed):
            cause = f"{self.names[whose]}’s {later[-1].account} has changed again"
            raise Blocked(cause, self.before.act_of(later[-1].number))

    def prove(self) -> None:
        for whose, account, *_ in self.entries:
            if (left := self.leaves(whose, account)) < 0:
                cause = f"That would take {self.names[whose]}’s {account} to {left}"
                raise Blocked(cause, self._user_of(whose, account))

    def later(self, whose: Whose, accounts: Collection[str]) -> list[Line]:
        """The lines that stand in these accounts, from after the act."""
        lines = (line for act in self.before.acts_since(self.origin) for line in act.lines)
        standing = self.before.standing(lines)
        return [line for line in standing if line.character == whose and line.account in accounts]

    def _user_of(self, whose: Whose, account: str) -> Act | None:
        uses = (line.number for line in self.later(whose, [account]) if line.change < 0)
        return next(map(self.before.act_of, uses), None)

    def effects(self) -> str:
        """`Ace: +9 lasting points and -1 Powers gained.`"""
        said = []
        for whose in self.touched:
            accounts = dict.fromkeys(e.account for e in self.entries if e.whose == whose)
            if changes := [f"{n:+} {a}" for a in accounts if (n := self.net(whose, a))]:
                said.append(f"{self.names[whose]}: {listed(changes)}.")
        return " ".join(said) or "No number changes now."
