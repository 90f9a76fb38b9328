"""What a run shows, in sentences. Each is worked out from the run."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from tableside.bots.aims import has_winners
from tableside.engine import counted, listed
from tableside.engine.text import percent
from tableside.lab.blame import blaming
from tableside.lab.estimates import (
    TOO_FEW_GAMES,
    Estimate,
    Products,
    Sums,
    Unvaried,
    each_of,
    of_a_share,
)
from tableside.lab.fairness import gap_in
from tableside.lab.figures import NEVER_VARIED, exactly, interval, shown, verdict
from tableside.lab.readings import BOT, MOMENT, SCORE, SEAT, SEAT_SCORE, USED

if TYPE_CHECKING:
    from tableside.lab.results import Comparison, Odds, Simulation


FEW_GAMES = 100
CLOSE_ENOUGH = 0.03


def of_a_simulation(run: "Simulation") -> list[str]:
    found, kind = list(_caveats(run)), run.plan.setup.kind
    if run.unfinished:
        found.append(f"{run.unfinished:,} of {run.games:,} games {_cut_short(run)}")

    def mean(name: str) -> str:
        return shown(run.metrics[name].mean, run.columns[name].share)

    def figure(name: str) -> str:
        return f"{mean(name)} ({run.range_of(name)})"

    def told(sentence: str, name: str) -> str:
        if run.range_of(name) == NEVER_VARIED:
            return f"{sentence.format(mean(name))} That {NEVER_VARIED} in this run."
        return sentence.format(figure(name))

    for name, metric in kind.study.metrics.items():
        if metric.says and name in run.metrics:
            found.append(told(metric.says, name))
    if "moves" in run.metrics and not kind.study.metrics:
        found.append(told("A game takes {} moves on average.", "moves"))
    if together := _won_together(run):
        who = "They all win" if run.plan.players > 1 else "The player wins"
        found.append(f"{who} {shown(together.mean, True)} ({interval(together, True)}) of games.")
    elif "ties" in run.metrics and has_winners(kind):
        if run.games - run.unfinished >= TOO_FEW_GAMES:
            only = " That is of the games that finished." if run.unfinished else ""
            found += [finding + only for finding in (*_seats(run), *_bots(run))]
        found.append(f"{figure('ties')} of games have no single winner.")
    if scores := [name for name in run.metrics if name.startswith(SCORE)]:
        found.append(
            "; ".join(f"{run.columns[name].label}: {figure(name)}" for name in scores) + "."
        )
    if run.games - run.unfinished >= TOO_FEW_GAMES:
        found += _scores_by_seat(run)
    unread = [
        metric.label for name, metric in kind.study.metrics.items() if name not in run.metrics
    ]
    if unread and run.games > run.unfinished:
        found.append(f"No game gave a figure for: {'; '.join(unread)}.")
    if run.never:
        found.append(f"Never came up: {'; '.join(run.columns[name].label for name in run.never)}.")
    return found


def _caveats(run: "Simulation") -> Iterator[str]:
    if run.plan.idle_habit:
        yield run.plan.idle_habit
    if run.games < run.asked_for:
        yield f"The run was stopped after {run.games:,} of {run.asked_for:,} games."
    if 0 < run.games < FEW_GAMES:
        yield (
            f"With only {counted(run.games, 'game')}, much of this may be luck, and the ranges "
            "may be too narrow. Play a thousand before you change a rule."
        )
    if run.plan.alias:
        yield (
            f"{run.plan.alias} A table makes two of it when it saves a move, so this run saved "
            "every move too, which is slower."
        )


def _won_together(run: "Simulation") -> Estimate | None:
    """How often they won, if nobody ever won without all the others."""
    seats = [it for name, it in run.tally.series.items() if name.startswith(SEAT) and it.most]
    if not seats or (len(seats) > 1 and run.games < TOO_FEW_GAMES):
        return None
    if seats[1:] and any(it.most and it.most[0] != 1 / len(seats) for it in seats):
        return None
    games, wins = seats[0].sums.games, round(seats[0].sums.x * len(seats))
    return of_a_share(Sums(games, wins, games, Products(wins, wins, wins, games)))


def _cut_short(run: "Simulation", which: str = "") -> str:
    return (
        f"had not ended after {run.plan.step_limit:,} moves{which}. They count only toward how "
        "often things came up."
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


def _scores_by_seat(run: "Simulation") -> Iterator[str]:
    gap, score = gap_in(run, SEAT_SCORE), run.plan.setup.kind.study.score
    if not (score and gap and gap.size.low):
        return
    high, low = (shown(run.metrics[f"{SEAT_SCORE}{n}"].mean) for n in (gap.best, gap.worst))
    told = f"{score[0]}: seat {gap.best} ends with {high} on average, and seat {gap.worst} {low}."
    wins = gap_in(run, SEAT)
    if wins and wins.size.low and wins.best != gap.best:
        told += f" Yet it is seat {wins.best} that wins most often."
    yield told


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
    first, varied = comparison.first, listed(comparison.varied)
    found = list({caveat: None for run in comparison.runs.values() for caveat in _caveats(run)})
    if counts := comparison.unfinished_by_value:
        found.append(f"Of {first.games:,} games, some {_cut_short(first, f': {counts}')}")
    if first.games < TOO_FEW_GAMES:
        return [*found, f"That is too few to tell the effect of {varied}."]
    measures = [
        name for name in first.columns if not name.startswith((USED, MOMENT, SEAT, SEAT_SCORE))
    ]
    if len({run.plan.players for run in comparison.runs.values()}) > 1:
        # One bot among more wins less, which is no news.
        measures = [name for name in measures if not name.startswith(BOT)]
    # Each value of each measure is one more chance to be fooled, unless it is the same every time.
    chances = sum(
        name in each and not isinstance(each[name], Unvaried)
        for each in comparison.differences.values()
        for name in measures
    )
    strict = comparison.differences_at(each_of(max(chances, len(comparison.differences))))
    level, doubtful, untold = [], [], []
    for name in measures:
        label = first.columns[name].label
        changes = {v: each[name] for v, each in strict.items() if _can_tell(comparison, v, name)}
        if any(difference.is_clear_of_zero for difference in changes.values()):
            found.append(f"{label}: {', '.join(_trend(comparison, name, changes))}.")
        elif any(comparison.differences[value][name].is_clear_of_zero for value in changes):
            doubtful.append(label)
        elif len(changes) == len(strict):
            level.append(label)
        else:
            untold.append(label)
    found += _fairness(comparison)
    if doubtful:
        found.append(
            f"Among so many measures these may be luck, and need more games: {'; '.join(doubtful)}."
        )
    if untold:
        why = (
            "Leaving games out can make or hide a difference"
            if counts
            else "Too few games gave a figure"
        )
        found.append(f"{why}, so there is no verdict on: {'; '.join(untold)}.")
    if level:
        found.append(
            f"In {first.games:,} games, changing {varied} made no clear difference to: "
            f"{'; '.join(level)}."
        )
    return found


def _fairness(comparison: "Comparison") -> Iterator[str]:
    gaps = {value: run.gap for value, run in comparison.runs.items() if run.gap}
    if len(gaps) < 2 or comparison.unfinished_by_value:
        return
    told = []
    for value, gap in gaps.items():
        lead = (
            f"seat {gap.best} is ahead of seat {gap.worst} by" if gap.size.low else "no clear gap,"
        )
        told.append(f"with {comparison.named(value)}, {lead} {gap.words}")
        if (change := comparison.seat_gaps.get(value)) and change.is_clear_of_zero:
            told[-1] += f", which is clearly {'less fair' if change.mean > 0 else 'fairer'}"
    by = "wins" if next(iter(gaps.values())).is_a_share else "score"
    yield f"Seat fairness, in {by}: {'; '.join(told)}."


def _can_tell(comparison: "Comparison", value: str, name: str) -> bool:
    runs = comparison.first, comparison.runs[value]
    enough = all(run.tally.series[name].sums.games >= TOO_FEW_GAMES for run in runs)
    return enough and not comparison.drops_games(value, name)


def _trend(comparison: "Comparison", name: str, changes: dict[str, Estimate]) -> Iterator[str]:
    for value, run in comparison.runs.items():
        if name in run.metrics:
            mean = shown(run.metrics[name].mean, run.columns[name].share)
            if run is comparison.first:
                yield f"{mean} with {comparison.named(value)}"
            else:
                told = verdict(changes[value]) if value in changes else "no verdict"
                yield f"{mean} at {value} ({told})"


def of_odds(odds: "Odds") -> list[str]:
    """Each lone figure, and the ends of each group that is not one row of a larger table."""
    found = [f"The setting {name} changes none of these figures." for name in odds.unread]
    for table in odds.tables:
        if len(table) > 1:
            continue
        figures, title = table[0].figures, table[0].title
        low, high = (end(figures, key=lambda last: figures[last].value) for end in (min, max))
        if table[0].name == SEAT[:-1]:
            shares = (f"seat {seat} wins {percent(it.value)}" for seat, it in figures.items())
            found.append(f"Of all games, {listed(shares)}.")
        elif table[0].name == SEAT_SCORE[:-1]:
            each = (f"{exactly(it)} for seat {seat}" for seat, it in figures.items())
            found.append(f"{title}, on average: {listed(each)}.")
        elif low == high:
            found.append(f"{title}: {exactly(figures[low])}.")
        else:
            least, most = exactly(figures[low]), exactly(figures[high])
            found.append(f"{title}: lowest for {low}, at {least}; highest for {high}, at {most}.")
    with blaming(odds.setup.kind):
        return found + list(odds.setup.kind.study.verdicts(odds.exact))
