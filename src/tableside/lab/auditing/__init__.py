"""`audit`: has good bots play a game, and tells its designer what is wrong, worst first."""

from collections.abc import Iterator
from contextlib import suppress

from tableside.lab.auditing import balance, habits, skill, usage
from tableside.lab.auditing.bench import Bench
from tableside.lab.auditing.finding import Finding


def findings_at(bench: Bench) -> list[Finding]:
    """Ctrl-C leaves those that have been reached."""
    found: list[Finding] = []
    with suppress(KeyboardInterrupt):
        for finding in _each(bench):
            found.append(finding)
        bench.is_done = True
    return sorted(balance.merged(found), key=lambda it: it.rank)


def _each(bench: Bench) -> Iterator[Finding]:
    """The shares are of what is left of the effort, so what one spares goes to the next."""
    if bench.can_be_won:
        yield from skill.findings(bench, share=0.3 if bench.plays_itself else 0.4)
    yield from balance.findings(bench, share=0.5 if bench.plays_itself else 0.4)
    habit = habits.finding_at(bench, share=0.4) if bench.can_be_won else None
    if habit:
        yield habit
    yield from usage.findings(bench, told=habit.about if habit and habit.is_an_alarm else "")
    yield from balance.at_other_sizes(bench)
