"""Is it fair? How often is it tied, how long is it, and how early is it decided?"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from statistics import fmean, median_low, quantiles

from tableside.engine import counted, listed
from tableside.lab.auditing.bench import AuditTrial, Bench, estimate
from tableside.lab.auditing.finding import Example, Finding, Verdict, figure, is_above, is_below
from tableside.lab.auditing.watching import Notes
from tableside.lab.estimates import TOO_FEW_GAMES, each_of
from tableside.lab.fairness import Gap
from tableside.lab.figures import shown

UNFAIR, FAIR = 0.04, 0.15
"""Of a whole win: the gap between two seats is surely above the one, or surely below the other."""
OFTEN_TIED, FOREGONE = 0.3, 0.9
RUNAWAY = 0.75
"""Of the way from an even chance to a sure one. In a plain race of dice it is about a half."""
ALSO = "It was found with {} players."
SHORTEST_RACE = 3
"""In moves for each player."""


def _played(bench: Bench, effort: float, players: int, forecasts: int = 0) -> AuditTrial:
    def is_clear(trial: AuditTrial) -> bool:
        return all(it.verdict != "unsure" for it in _of(bench, trial) if it.kind != "decided")

    earlier = bench.tables.get(players)
    bot = earlier.plan.bots[0] if earlier else bench.to_fill(players, effort)
    trial = bench.trial(bot, bot, effort, is_clear, players=players, forecasts=forecasts)
    return bench.tables.setdefault(players, trial)


def findings(bench: Bench, effort: float) -> Iterator[Finding]:
    players, earlier = bench.plan.players, bench.tables.get(bench.plan.players)
    forecasts = bench.forecasts(effort) + (len(earlier.played) if earlier else 0)
    trial = _played(bench, effort, players, forecasts if bench.is_a_contest else 0)
    yield from _of(bench, trial)
    yield from _length(bench, trial)
    yield from _endings(bench, trial)


def with_another_size(players: int, bench: Bench, effort: float) -> Iterator[Finding]:
    return _of(bench, _played(bench, effort, players))


def merged(findings: Sequence[Finding]) -> Iterator[Finding]:
    """What several sizes of table have in common is said once, with the figures of the first."""
    alike: dict[tuple[str, Verdict], list[Finding]] = defaultdict(list)
    for it in findings:
        if it.kind in ("unfinished", "seats", "ties"):
            alike[it.kind, it.verdict].append(it)
        else:
            yield it
    for first, *others in alike.values():
        sizes = sorted(it.example.plan.players for it in (first, *others))
        headline = first.headline
        if any(it.about != first.about for it in others):
            headline = headline.replace(f"Seat {first.about} has", "One seat has")
        if sum(key[0] == first.kind for key in alike) > 1:
            headline = (
                f"With {listed(map(str, sizes))} players, {headline[0].lower()}{headline[1:]}"
            )
        elif others:
            first = replace(
                first, evidence=f"{first.evidence} {ALSO.format(listed(map(str, sizes)))}"
            )
        yield replace(first, headline=headline)


def _of(bench: Bench, trial: AuditTrial) -> Iterator[Finding]:
    yield from _unfinished(bench, trial)
    if bench.is_a_contest and trial.plan.players > 1 and trial.finished:
        yield from _seats(bench, trial)
        yield from _ties(bench, trial)
        yield from _decided(bench, trial)


def _endings(bench: Bench, trial: AuditTrial) -> Iterator[Finding]:
    games, words = trial.finished, bench.kind.study.endings
    shares = {name: estimate((bool(it.came_up[name]) for it in games), True) for name in words}
    if met := sorted((name for name in words if shares[name].mean), key=lambda n: -shares[n].mean):
        each = "; ".join(f"{figure(shares[name])} come to “{words[name]}”" for name in met)
        is_foregone = len(words) > 1 and is_above(shares[met[0]], FOREGONE)
        verdict: Verdict = "look" if is_foregone else "fine"
        headline = "It nearly always ends the same way." if is_foregone else "How it ends."
        told, example = (
            f"Of games with {bench.at(trial)}, {each}.",
            trial.example(lambda it: it.came_up[met[0]]),
        )
        yield Finding(
            "endings", verdict, headline, told, shares[met[0]], len(games), example, met[0]
        )


def _verdict(games: Sequence[Notes], *, is_bad: bool, is_well: bool) -> Verdict:
    if len(games) < TOO_FEW_GAMES:
        return "unsure"
    return "alarm" if is_bad else "fine" if is_well else "unsure"


def _unfinished(bench: Bench, trial: AuditTrial) -> Iterator[Finding]:
    if stuck := [game.number for game in trial.played if not game.is_over]:
        share = estimate((not game.is_over for game in trial.played), True)
        told = (
            f"With {bench.at(trial)}, {figure(share)} of games were still going after "
            f"{trial.plan.step_limit:,} moves."
        )
        games, example = len(trial.played), Example(trial.plan, stuck[0])
        yield Finding("unfinished", "alarm", "It may never end.", told, share, games, example)


def _seats(bench: Bench, trial: AuditTrial) -> Iterator[Finding]:
    games, to_win, whole = trial.finished, bench.aim.to_win, bench.spread(trial)
    by_seat = enumerate(zip(*map(bench.results, games), strict=True), 1)
    seats = {n: estimate(results, to_win, each_of(trial.plan.players)) for n, results in by_seat}
    if not (gap := Gap.of(seats, is_a_share=to_win)):
        return
    best, worst = (gap.best, gap.worst)[:: bench.sign]
    is_bad, is_well = is_above(gap.size, UNFAIR * whole), is_below(gap.size, FAIR * whole)
    verdict = _verdict(games, is_bad=is_bad, is_well=is_well)
    if not is_bad and is_above(gap.size, 0) and len(games) >= TOO_FEW_GAMES:
        verdict = "look"
    headlines = {
        "alarm": f"Seat {best} has an unfair edge.",
        "look": f"Seat {best} has an edge, which may be slight.",
        "unsure": "Is it fair?",
        "fine": "No seat has much of an edge.",
    }
    most, least = (shown(seats[n].mean, to_win) for n in (best, worst))
    told = (
        f"With {bench.at(trial)}, seat {best} {'wins' if to_win else 'scores'} {most} and seat "
        f"{worst} {least}: a gap of {gap.words}."
    )
    example = trial.example(lambda it: bench.merits(it)[best - 1] - bench.merits(it)[worst - 1])
    yield Finding(
        "seats", verdict, headlines[verdict], told, gap.size, len(games), example, str(best)
    )


def is_tied(game: Notes) -> bool:
    return max(game.wins) < 1


def _ties(bench: Bench, trial: AuditTrial) -> Iterator[Finding]:
    games = trial.finished
    winners = {sum(map(bool, game.wins)) for game in games}
    has_teams = min(winners) > 1 and max(winners) < trial.plan.players
    if has_teams or not games[0].wins:
        return
    share = estimate(map(is_tied, games), True)
    is_bad, is_well = is_above(share, OFTEN_TIED), is_below(share, OFTEN_TIED + 0.05)
    verdict = _verdict(games, is_bad=is_bad, is_well=is_well)
    headlines = {
        "alarm": "It is often tied.",
        "unsure": "Is it often tied?",
        "fine": "Most games have one winner.",
    }
    told = f"With {bench.at(trial)}, {figure(share)} of games have no single winner."
    example = trial.example(lambda game: is_tied(game) != (verdict == "fine"))
    yield Finding("ties", verdict, headlines[verdict], told, share, len(games), example)


def _length(bench: Bench, trial: AuditTrial) -> Iterator[Finding]:
    if len(lengths := [game.length for game in trial.finished]) < 2:
        return
    mean, middle = estimate(lengths, False), median_low(lengths)
    short, *_, long = quantiles(lengths, n=10, method="inclusive")
    told = f"With {bench.at(trial)}, the average is {figure(mean, False)}."
    if min(lengths) == max(lengths):
        told = f"With {bench.at(trial)}, each of {len(lengths):,} games did."
    elif short < long:
        told += f" Four games in five take {short:.0f} to {long:.0f}."
    verdict = _verdict(trial.finished, is_bad=False, is_well=True)
    headline = f"A game usually takes {counted(middle, 'move')}."
    example = trial.example(lambda it: it.length == middle)
    yield Finding("length", verdict, headline, told, mean, len(lengths), example)


def _on_top(bench: Bench, game: Notes) -> list[bool]:
    merits = bench.merits(game)
    return [it == max(merits) for it in merits]


def _decided(bench: Bench, trial: AuditTrial) -> Iterator[Finding]:
    games = [game for game in trial.finished if game.favourites and not all(_on_top(bench, game))]
    if len(games) < 2 or median_low(it.length for it in games) < SHORTEST_RACE * trial.plan.players:
        return
    tops = [_on_top(bench, game) for game in games]
    # The favourite's record is set against that of always backing the best seat.
    if (blind := max(map(fmean, zip(*tops, strict=True)))) > 0.9:
        return
    records = [
        [fmean(top[seat] for seat in favourites) for favourites in game.favourites]
        for game, top in zip(games, tops, strict=True)
    ]
    early, halfway, late = (estimate(stage, True) for stage in zip(*records, strict=True))
    bar = blind + RUNAWAY * (1 - blind)
    verdict = _verdict(games, is_bad=is_above(halfway, bar), is_well=is_below(halfway, bar + 0.03))
    headlines = {
        "alarm": "The leader runs away with it, so it is decided early.",
        "unsure": "Is it decided early?",
        "fine": "A lead can be overturned.",
    }
    told = (
        f"Whoever looks likeliest to win at halfway does so in {figure(halfway)} of games. At a "
        f"quarter of the way it is {shown(early.mean, True)}, and at three quarters "
        f"{shown(late.mean, True)}."
    )
    shows = records.index((max if verdict == "alarm" else min)(records, key=sum))
    example = Example(trial.plan, games[shows].number)
    yield Finding("decided", verdict, headlines[verdict], told, halfway, len(games), example)
