"""Is there one habit that beats everything?

It must beat random play about as well as thinking does, and then at a table of bots that all have
it, neither thinking nor any other habit may do better.
"""

from tableside.bots import RANDOM, Habit
from tableside.lab.auditing.bench import Bench
from tableside.lab.auditing.finding import Finding, Verdict, is_above, is_below
from tableside.lab.auditing.skill import SLIGHT, Duel
from tableside.lab.auditing.usage import usages, words_for

NONE_DOES, DOES_ONE = "No one habit beats everything.", "Does one habit beat everything?"
MOST_TRIED, RIVALS = 10, 3
AS_WELL = 0.75
"""Of the edge that thinking has over random play."""


def findings(bench: Bench, effort: float) -> list[Finding]:
    every = usages(bench)
    liked = sorted(
        every, key=lambda it: (bool(it.value), every[it].by_luck - every[it].kept().mean)
    )
    if not (tried := liked[:MOST_TRIED]):
        return []
    screened = {
        habit: Duel.of(bench, habit.name, RANDOM, effort / 4 / len(tried), briefly=True)
        for habit in tried
    }
    habit, *rivals = sorted(tried, key=lambda it: -screened[it].edge.mean)
    duel, thinking = screened[habit], Duel.of(bench, bench.good, RANDOM, 0, briefly=True)
    if not duel.trial.finished:
        return []
    words = habit.words(bench.kind, words_for(bench, habit.value))
    best = f"The best of {len(tried)} that were tried is {words}. {duel.sentence}"

    def finding(verdict: Verdict, headline: str, told: str, shows: Duel = duel) -> list[Finding]:
        example = shows.example(of_a_win=verdict != "fine" or shows is not duel)
        games = len(shows.trial.finished)
        return [Finding("habit", verdict, headline, told, shows.result, games, example, habit.name)]

    if is_below(duel.edge, max(2 * SLIGHT, AS_WELL * (thinking.edge.low or 0))):
        return finding("fine", NONE_DOES, best)
    if not is_above(duel.edge, 0):
        return finding("unsure", DOES_ONE, best)

    answers = [
        Duel.of(bench, it.name, habit.name, effort / 20, briefly=True) for it in rivals[:RIVALS]
    ]
    if not any(map(_does_better, answers)):
        answers.insert(0, Duel.of(bench, bench.good, habit.name, effort / 2))
    if answer := next(filter(_does_better, answers), None):
        rival = Habit.named(bench.kind, answer.trial.plan.bots[0])
        way = rival.words(bench.kind, words_for(bench, rival.value)) if rival else "thinking ahead"
        return finding("fine", NONE_DOES, f"{best} But {way} beats it. {answer.sentence}", answer)
    against = answers[0].sentence
    if is_below(answers[0].edge, SLIGHT) and duel.edge.mean >= AS_WELL * thinking.edge.mean:
        told = f"It needs no other thought. {duel.sentence} Thinking cannot beat it. {against}"
        return finding("alarm", f"One habit beats everything: {words}.", told)
    return finding("unsure", DOES_ONE, f"{best} {against}")


def _does_better(duel: Duel) -> bool:
    return is_above(duel.edge, SLIGHT / 2)
