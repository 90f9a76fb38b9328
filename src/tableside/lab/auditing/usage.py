"""Which moves, cards and rules does good play never use, or always use?"""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import islice

from tableside.bots import RANDOM, Habit
from tableside.bots.habits import label_of
from tableside.engine import listed
from tableside.engine.text import spelled_out
from tableside.lab.auditing.bench import Bench, estimate
from tableside.lab.auditing.finding import Example, Finding, Verdict, figure, is_above, is_below
from tableside.lab.auditing.watching import Notes, Use
from tableside.lab.estimates import TOO_FEW_GAMES, Estimate, each_of
from tableside.lab.figures import shown
from tableside.lab.readings import counted_moves

SHUNNED = 0.25
"""It is chosen, or passed over, less than this many times as often as it would be by luck."""
ENOUGH_CHANCES = 8
"""As many as luck alone would have taken. With fewer, nothing can be said of it."""
MOST_TOLD = 4


@dataclass
class Usage:
    """Of one habit, in each game that gave the good bot a chance of it."""

    uses: list[tuple[Use, Example]] = field(default_factory=list)

    def kept(self, confidence: float = 0.95) -> Estimate:
        return estimate(((use.kept, use.chances) for use, _ in self.uses), True, confidence)

    @property
    def chances(self) -> int:
        return sum(use.chances for use, _ in self.uses)

    @property
    def occasions(self) -> list[tuple[int, int, float]]:
        """The same for choices that are only ever offered together."""
        return [(example.number, use.chances, use.by_luck) for use, example in self.uses]

    @property
    def by_luck(self) -> float:
        return sum(use.by_luck for use, _ in self.uses) / self.chances

    def words(self, kept: Estimate) -> str:
        by_luck = shown(self.by_luck, True)
        return f"{figure(kept)} of the times that it mattered, against {by_luck} in random play"

    def example(self, *, kept: bool) -> Example:
        sign = 1 if kept else -1
        return max(self.uses, key=lambda it: sign * (2 * it[0].kept - it[0].chances))[1]


def _good_games(bench: Bench) -> list[tuple[Notes, Example]]:
    trials = (it for it in bench.trials.values() if bench.good in it.plan.bots)
    return [(game, Example(it.plan, game.number)) for it in trials for game in it.played]


def usages(bench: Bench) -> dict[Habit, Usage]:
    found: dict[Habit, Usage] = defaultdict(Usage)
    for game, example in _good_games(bench):
        for habit, use in game.uses.items():
            found[habit].uses.append((use, example))
    return dict(sorted(found.items(), key=lambda item: item[0].name))


def words_for(bench: Bench, code: str) -> str:
    return next((game.words[code] for game, _ in _good_games(bench) if code in game.words), code)


def findings(bench: Bench, told: str) -> Iterator[Finding]:
    """`told` is a habit that already has a finding."""
    yield from _never_met(bench)
    if bench.good == RANDOM:
        return
    every = {it: usage for it, usage in usages(bench).items() if it.rule == "always"}
    found = [it for habit in every for it in _extreme(bench, habit, every[habit], len(every))]
    # That one of two choices is shunned says all that there is to say of the other.
    never = [it.about for it in found if it.kind == "never"]
    shunned = [every[it].occasions for it in every if it.value and it.name in never]
    repeats = [it.name for it in every if it.value and every[it].occasions in shunned]
    found = [it for it in found if it.kind == "never" or it.about not in repeats]
    for kind in ("never", "always"):
        theirs = [it for it in found if it.kind == kind and it.about != told]
        theirs.sort(key=lambda it: (it.rank, abs(it.estimate.mean - (kind == "always"))))
        yield from islice(_grouped(theirs), MOST_TOLD)
    if every and not found:
        yield _none_stands_out(bench, every)


def _grouped(findings: list[Finding]) -> Iterator[Finding]:
    """Several numbers that are shunned are the far end of a scale, as the highest bids are."""
    groups: dict[str, list[Finding]] = defaultdict(list)
    for it in findings:
        groups[re.sub(r"=-?[0-9]+$", "", it.about)].append(it)
    for first, *others in groups.values():
        if not others:
            yield first
            continue
        numbers = sorted(int(it.about.rpartition("=")[2]) for it in (first, *others))
        headline = f"{first.headline.rpartition(' with ')[0]} with {spelled_out(numbers)}."
        evidence = f"For {first.about.rpartition('=')[2]}, i{first.evidence[1:]}"
        yield replace(first, verdict="look", headline=headline, evidence=evidence)


def _named(bench: Bench, habit: Habit) -> str:
    if words := bench.kind.study.called.get(habit.value):
        return words
    move = f"“{label_of(bench.kind, habit.move)}”"
    return f"{move} with “{words_for(bench, habit.value)}”" if habit.value else move


def _extreme(bench: Bench, habit: Habit, usage: Usage, rivals: int) -> Iterator[Finding]:
    if len(usage.uses) < TOO_FEW_GAMES:
        return
    kept, luck = usage.kept(each_of(rivals)), usage.by_luck
    is_never = is_below(kept, SHUNNED * luck)
    if not (is_never or is_above(kept, 1 - SHUNNED * (1 - luck) / 2)):
        return
    is_a_pass = bench.kind.moves[habit.move].passes
    # A game's own bot shows only what its author taught it.
    verdict: Verdict = "alarm" if is_never and bench.weak and not is_a_pass else "look"
    how = "hardly ever" if is_never else "nearly always"
    who = "Good play" if bench.weak else f"The {bench.good} bot"
    headline = f"{who} {how} chooses {_named(bench, habit)}."
    kind, example = "never" if is_never else "always", usage.example(kept=not is_never)
    told, games = f"It did so {usage.words(kept)}.", len(usage.uses)
    yield Finding(kind, verdict, headline, told, kept, games, example, habit.name)


def _none_stands_out(bench: Bench, every: dict[Habit, Usage]) -> Finding:
    known = [it for it in every if every[it].chances * every[it].by_luck >= ENOUGH_CHANCES]
    habit = min(known or every, key=lambda it: every[it].kept().mean / every[it].by_luck)
    usage = every[habit]
    kept, games, example = usage.kept(), len(usage.uses), usage.example(kept=True)
    told = f"The least liked is {_named(bench, habit)}, chosen {usage.words(kept)}."
    if 2 * len(known) > len(every) and is_above(kept, 0) and games >= TOO_FEW_GAMES:
        headline = "No move or card is plainly useless, or a must."
        return Finding("never", "fine", headline, told, kept, games, example)
    return Finding("never", "unsure", "Is anything never used?", told, kept, games, example)


def _never_met(bench: Bench) -> Iterator[Finding]:
    """In any game of the audit, whoever played it."""
    kind, games = bench.kind, [game for it in bench.trials.values() for game in it.played]
    if not (good := _good_games(bench)):
        return

    def lacking(verdict: Verdict, what: str, words: dict[str, str], count: int) -> Finding:
        share, headline = (
            estimate([0] * count, True),
            f"{what}: {listed(f'“{it}”' for it in words.values())}.",
        )
        told = (
            f"None of {count:,} games had it, so under 1 in {int(1 / (share.high or 1)):,} would."
        )
        _, example = max(good, key=lambda it: (len(it[0].held & words.keys()), it[0].is_over))
        verdict = verdict if count >= 5 * TOO_FEW_GAMES else "unsure"
        return Finding("never", verdict, headline, told, share, count, example, ",".join(words))

    offered = {name for game in games for name in game.on_offer}
    held = {code for game in games for code in game.held}
    if held & offered and (cards := {it: words_for(bench, it) for it in sorted(held - offered)}):
        yield lacking("alarm", "Held, but never playable", cards, len(good))
    plays = (it for it in counted_moves(kind) if not kind.moves[it].passes)
    if moves := {it: label_of(kind, it) for it in plays if it not in offered}:
        yield lacking(
            "look", "Never made" if kind.study.director else "Never on offer", moves, len(games)
        )
    came_up = {name for game in games for name, times in game.came_up.items() if times}
    if ends := {name: it for name, it in kind.study.endings.items() if name not in came_up}:
        yield lacking("alarm", "No game came to", ends, len(games))
    if rules := {name: it for name, it in kind.study.moments.items() if name not in came_up}:
        yield lacking("look", "Never came up", rules, len(games))
