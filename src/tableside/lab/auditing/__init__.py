"""`audit`: has good bots play a game, and tells its designer what is wrong, worst first."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import partial

from tableside.lab.auditing import balance, habits, skill, usage
from tableside.lab.auditing.bench import Bench
from tableside.lab.auditing.finding import Finding

Question = Callable[[Bench, float], Iterable[Finding]]
"""It is given the effort that it may spend."""


def findings_at(bench: Bench) -> list[Finding]:
    """Ctrl-C leaves those that have been reached."""
    answers: dict[Question, list[Finding]] = {}
    with suppress(KeyboardInterrupt):
        for ask, share in _questions(bench):
            answers[ask] = list(ask(bench, bench.part(share)))
        # What the others have spared goes to those that are still open.
        unsure = [ask for ask in answers if any(it.verdict == "unsure" for it in answers[ask])]
        for n, ask in enumerate(unsure):
            answers[ask] = list(ask(bench, bench.part(1 / (len(unsure) - n))))
        bench.is_done = True
    found = [it for theirs in answers.values() for it in theirs]
    dominant = next((it.about for it in found if it.kind == "habit" and it.is_an_alarm), "")
    found += usage.findings(bench, told=dominant)
    return sorted(balance.merged(found), key=lambda it: it.rank)


def _questions(bench: Bench) -> list[tuple[Question, float]]:
    """Each with its share of the effort that is left by then."""
    if not bench.can_be_won:
        return [(balance.findings, 0.2)]
    sizes = list(enumerate(bench.sizes))
    return [
        (skill.findings, 0.3 if bench.plays_itself else 0.4),
        (balance.findings, 0.5 if bench.plays_itself else 0.4),
        (habits.findings, 0.4),
        *(
            (partial(balance.with_another_size, players), 1 / (len(sizes) - n))
            for n, players in sizes
        ),
    ]
