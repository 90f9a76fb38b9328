"""What a run shows, in sentences. Each is worked out from the run."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from tableside.engine import counted, listed
from tableside.engine.text import percent
from tableside.lab.blame import blaming
from tableside.lab.estimates import TOO_FEW_GAMES, each_of
from tableside.lab.figures import exactly, interval, shown, verdict
from tableside.lab.readings import BOT, MOMENT, SCORE, SEAT, USED

if TYPE_CHECKING:
    from tableside.lab.results import Comparison, Odds, Simulation


FEW_GAMES = 100
CLOSE_ENOUGH = 0.03


def of_a_simulation(run: "Simulation") -> list[str]:
    found = list(_caveats(run))

    def figure(name: str) -> str:
        estimate, share = run.metrics[name], run.columns[name].share
        sure = estimate.low == estimate.high
        return shown(estimate.mean, share) + ("" if sure else f" ({interval(estimate, share)})")

    for name, metric in run.plan.setup.kind.study.metrics.items():
        if metric.says and name in run.metrics:
            found.append(metric.says.format(figure(name)))
    if "moves" in run.metrics and not run.plan.setup.kind.study.metrics:
        found.append(f"A game takes {figure('moves')} moves on average.")
    if "ties" in run.metrics:
        found += [*_seats(run), *_bots(run)] if run.games >= TOO_FEW_GAMES else []
        found.append(f"{figure('ties')} of games have no single winner.")
    if scores := [name for name in run.metrics if name.startswith(SCORE)]:
        found.append(
            "; ".join(f"{run.columns[name].label}: {figure(name)}" for name in scores) + "."
        )
    if run.never:
        found.append(f"Never came up: {'; '.join(run.columns[name].label for name in run.never)}.")
    return found


def _caveats(run: "Simulation") -> Iterator[str]:
    if run.games < run.asked_for:
        yield f"The run was stopped after {run.games:,} of {run.asked_for:,} games."
    if 0 < run.games < FEW_GAMES:
        yield (
            f"With only {counted(run.games, 'game')}, much of this may be luck, and the ranges "
            "may be too narrow. Play a thousand before you change a rule."
        )
    if run.unfinished:
        yield (
            f"{run.unfinished:,} of {run.games:,} games had not ended after "
            f"{run.plan.step_limit:,} moves. They count only toward how often things came up."
        )


def _seats(run: "Simulation") -> Iterator[str]:
    names = [name for name in run.metrics if name.startswith(SEAT)]
    if len(names) < 2:
        return
    wins = {name.removeprefix(SEAT): run.metrics[name].mean for name in names}
    even, best, worst = (
        sum(wins.values()) / len(wins),
        max(wins, key=wins.__getitem__),
        min(wins, key=wins.__getitem__),
    )
    # The more seats there are, the likelier that one stands out by luck, so each must clear more.
    wide = [run.estimate(name, each_of(len(names))) for name in names]
    if any(not (it.low or 0) <= even <= (it.high or 1) for it in wide):
        yield (
            f"Seat order matters: seat {best} wins {shown(wins[best], True)} of games, "
            f"and seat {worst} {shown(wins[worst], True)}."
        )
    else:
        span = f"{shown(wins[worst], True)} to {shown(wins[best], True)}"
        if any((it.high or 1) - it.mean > CLOSE_ENOUGH for it in wide):
            yield f"It would take more games to tell if seat order matters: {span}."
        else:
            yield f"No seat has a clear edge: each wins {span} of games."


def _bots(run: "Simulation") -> Iterator[str]:
    wins = {name.removeprefix(BOT): it for name, it in run.metrics.items() if name.startswith(BOT)}
    if len(wins) < 2:
        return
    best, second, *_ = ranked = sorted(wins, key=lambda bot: -wins[bot].mean)
    shares = listed(f"{bot} {shown(wins[bot].mean, True)}" for bot in ranked)
    if (wins[best].low or 0) > (wins[second].high or 1):
        yield f"The {best} bot is clearly the strongest. Wins for one of each: {shares}."
    else:
        yield f"No clear difference between {best} and {second}. Wins for one of each: {shares}."


def of_a_comparison(comparison: "Comparison") -> list[str]:
    """A line for each measure, so that a sweep reads as a trend."""
    first, (base, *_), varied = comparison.first, comparison.runs, listed(comparison.varied)
    found = list({caveat: None for run in comparison.runs.values() for caveat in _caveats(run)})
    if first.games < TOO_FEW_GAMES:
        return [*found, f"That is too few to tell the effect of {varied}."]
    measures = [name for name in first.metrics if not name.startswith((USED, MOMENT, SEAT))]
    # Each value of each measure is one more chance to be fooled, unless it is the same every time.
    chances = sum(
        name in each and each[name].low != each[name].high
        for each in comparison.differences.values()
        for name in measures
    )
    strict = comparison.differences_at(each_of(max(chances, len(comparison.differences))))
    level, doubtful = [], []
    for name in measures:
        label, share = first.columns[name]
        changes = {value: each[name] for value, each in strict.items() if name in each}
        if any(difference.is_clear_of_zero for difference in changes.values()):
            where = f"{comparison.vary} at {base}" if len(comparison.varied) == 1 else base
            told = [f"{shown(first.metrics[name].mean, share)} with {where}"]
            for value, difference in changes.items():
                mean = shown(comparison.runs[value].metrics[name].mean, share)
                told.append(f"{mean} at {value} ({verdict(difference)})")
            found.append(f"{label}: {', '.join(told)}.")
        elif any(comparison.differences[value][name].is_clear_of_zero for value in changes):
            doubtful.append(label)
        else:
            level.append(label)
    if doubtful:
        found.append(
            f"Among so many measures these may be luck, and need more games: {'; '.join(doubtful)}."
        )
    if level:
        found.append(
            f"In {first.games:,} games, changing {varied} made no clear difference to: "
            f"{'; '.join(level)}."
        )
    return found


def of_odds(odds: "Odds") -> list[str]:
    """Each lone figure, and the ends of each group that is not one row of a larger table."""
    found = []
    for table in odds.tables:
        if len(table) > 1:
            continue
        figures, title = table[0].figures, table[0].title
        low, high = (end(figures, key=lambda last: figures[last].value) for end in (min, max))
        if table[0].name == SEAT[:-1]:
            shares = (f"seat {seat} wins {percent(it.value)}" for seat, it in figures.items())
            found.append(f"Of all games, {listed(shares)}.")
        elif low == high:
            found.append(f"{title}: {exactly(figures[low])}.")
        else:
            least, most = exactly(figures[low]), exactly(figures[high])
            found.append(f"{title}: lowest for {low}, at {least}; highest for {high}, at {most}.")
    with blaming(odds.setup.kind):
        return found + list(odds.setup.kind.study.verdicts(odds.exact))
