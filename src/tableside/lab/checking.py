"""`check`: looks for a fault in a game, and then for the fewest moves that show it."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from os import PathLike, fspath
from typing import Any

from tableside import games, loading
from tableside.engine import Refusal, counted, house_rules, presets
from tableside.engine.bots import DeadEnd
from tableside.engine.game import AnyGame
from tableside.engine.mover import Offer
from tableside.engine.refusal import Malformed
from tableside.lab import lookalikes
from tableside.lab.aliases import held_twice
from tableside.lab.blame import BadStudy, blaming
from tableside.lab.conformance import DEAD_END, ENDLESS, LOOP, Fault, Trial
from tableside.lab.lookalikes import LOOKALIKES
from tableside.lab.plan import Plan, Setup
from tableside.lab.playout import Playout, reload, true_to_a_table, vet
from tableside.lab.questions import rehearse
from tableside.lab.readings import Reader
from tableside.lab.tally import play_batch

MOST_STEPS = 2000
"""To find a fault, and again to shorten it. Counted, so that a check always says the same."""
ALIAS = (
    "One thing in two places. {} A table makes two of it when it saves a move, "
    "so give each place its own."
)
SHADOWED = "A move that cannot be made"
UNREPEATABLE = (
    "The same seed gave two different games. Take all chance from self.chance, never from "
    "`random`, and keep nothing outside self.state."
)


@dataclass(frozen=True)
class Checked:
    games: int
    problem: str
    """Empty if none was found."""


def variations(kind: type[AnyGame]) -> Iterator[dict[str, Any]]:
    """The game as it comes, and then under every other value of every house rule.

    The nth variation takes the nth other value of each rule that has one, so a few cover them all.
    """
    rules = house_rules.choices(kind.rules_type()).items()
    others = {name: [it for it in rule.choices if it != rule.current] for name, rule in rules}
    # Of a long run of numbers, the first few and the last.
    others = {name: it[:3] + it[-1:] if len(it) > 10 else it for name, it in others.items()}
    yield {}
    for n in range(max(map(len, others.values()), default=0)):
        yield {name: values[n] for name, values in others.items() if n < len(values)}


def check(game: str | PathLike[str], *, seed: int = 0, preset: str | None = None) -> Checked:
    """Play a game at random under each house rule and preset, looking for a fault.

    With `preset`, the house rules are varied from that one, in place of the defaults.
    """
    kind = games.load(fspath(game))
    if misfits := "\n".join(loading.preset_mistakes(kind)):
        raise Malformed(misfits)
    setup = Setup.of(fspath(game), {}, preset)
    if shadowed := loading.shadowed(kind):
        return Checked(0, "\n".join(f"{SHADOWED}. {it}" for it in shadowed))
    with blaming(setup.kind):
        return _check(setup, seed)


def _check(setup: Setup, seed: int) -> Checked:
    kind = setup.kind
    sizes = sorted({kind.min_players, (kind.min_players + kind.max_players) // 2, kind.max_players})
    settings = [{**setup.options, **options} for options in variations(kind)]
    named = (presets.options(kind, name) for name in presets.of(kind))
    settings += [options for options in named if options not in settings]
    cases = [(players, options) for options in settings for players in sizes]
    alike = [f"{LOOKALIKES}. {it}" for it in lookalikes.in_the_rules(kind)]
    played = steps = 0
    while played < len(cases) or (steps < MOST_STEPS and played < 200):
        players, options = cases[played % len(cases)]
        trial, played = Trial(kind, players, seed + played, options), played + 1
        trial.searches = 4 if played <= len(sizes) else 0
        trial.on_offer = partial(_note_lookalikes, trial, alike)
        if fault := trial.fault_in(trial.run):
            return Checked(played, _explained(*_shortest(trial, fault)))
        steps += len(trial.steps)
        if played <= 3:
            again = Trial(kind, players, trial.seed, options)
            if again.fault_in(again.run) or again.game.saved() != trial.game.saved():
                return Checked(played, UNREPEATABLE)
    for bot in kind.bots:
        plan = Plan.of(setup, bots=[bot], seed=seed)
        if problem := _with_a_bot(plan):
            return Checked(played, problem)
    # Last, since a game can be played in spite of them.
    return Checked(played, _in_the_study(setup, seed) or next(iter(alike), ""))


def _note_lookalikes(trial: Trial, alike: list[str], offers: list[Offer]) -> None:
    if not alike and (found := next(lookalikes.in_offers(trial.game, offers, trial.typed), "")):
        alike.append(_explained(trial, Fault(found, LOOKALIKES)))


def _in_the_study(setup: Setup, seed: int) -> str:
    study = setup.kind.study
    try:
        columns = Reader(setup.kind, Plan.of(setup).bots).columns
        for options in variations(setup.kind) if study.metrics or study.score else ():
            plan = Plan.of(setup.changed(options), seed=seed)
            count = 2 if options or study.director else 25
            [tally], _ = play_batch([true_to_a_table(plan, count)], range(1, count + 1))
            if not options:
                tally.check_shares(columns)
        if study.questions:
            rehearse(setup)
    except Refusal as refusal:
        return f"A fault in the lab. {refusal}"
    return ""


def _with_a_bot(plan: Plan) -> str:
    aliases: list[str] = []

    def as_at_a_table(game: AnyGame) -> None:
        aliases.append(held_twice(game.state))
        reload(game)

    # A director keeps hold of parts of the state from one move to the next.
    playout = Playout(plan, None if plan.setup.kind.study.director else as_at_a_table, checks=True)
    try:
        with loading.watched():
            for number in range(1, 11):
                aliases.clear()
                game, _ = playout.play(number, watch=vet)
                if any(aliases) and not _is_the_same_in_place(plan, number, game):
                    return ALIAS.format(next(filter(None, aliases)))
    except BadStudy as fault:
        return str(fault)
    except DeadEnd as dead_end:
        return f"{DEAD_END}, under the {plan.bots[0]} bot. {dead_end}"
    except Refusal as refusal:
        return f"The {plan.bots[0]} bot is refused: {refusal}"
    except loading.Loop as loop:
        return f"{LOOP}, under the {plan.bots[0]} bot. {loop}"
    except loading.FAULTS as error:
        return f"The {plan.bots[0]} bot breaks down. {loading.blamed(error, plan.setup.kind)}"
    return ""


def _is_the_same_in_place(plan: Plan, number: int, game: AnyGame) -> bool:
    """A thing in two places does no harm unless it is changed through one of them."""
    with suppress(*loading.FAULTS):
        return Playout(plan).play(number)[0].saved() == game.saved()
    return False


def _shortest(trial: Trial, fault: Fault) -> tuple[Trial, Fault]:
    """First from other games that meet it sooner, and then by leaving moves out."""
    kind, spent = type(trial.game), 0
    if fault.kind in (ENDLESS, LOOP):
        return trial, fault

    def attempt(other: Trial, play: Any) -> bool:
        nonlocal trial, fault, spent
        found = other.fault_in(play)
        # Each loop takes seconds to be sure of.
        spent += MOST_STEPS if found and found.kind == LOOP else len(other.steps) + 1
        if not (found and found.kind == fault.kind and len(other.steps) < len(trial.steps)):
            return False
        trial, fault = other, found
        return True

    for seed in range(100):
        other = Trial(kind, (kind.min_players, trial.players)[seed % 2], seed, trial.options)
        if spent < MOST_STEPS // 2:
            attempt(other, partial(other.run, len(trial.steps)))
    run = max(1, len(trial.steps) // 2)
    while run and spent < MOST_STEPS:
        for first in reversed(range(len(trial.steps))):
            steps = trial.steps
            kept = [
                s for n, s in enumerate(steps) if s.seat is None or not first <= n < first + run
            ]
            other = Trial(kind, trial.players, trial.seed, trial.options)
            if len(kept) < len(steps) and spent < MOST_STEPS:
                attempt(other, partial(other.replay, kept))
        run //= 2
    return trial, fault


def _explained(trial: Trial, fault: Fault) -> str:
    options: Mapping[str, object] = trial.options
    rules = "".join(f", {name}={value}" for name, value in options.items())
    moves = sum(step.seat is not None for step in trial.steps)
    how = f"after {counted(moves, 'move')}" if moves else "before anyone has moved"
    shown = (
        trial.transcript[-20:] if fault.kind in (ENDLESS, LOOP, LOOKALIKES) else trial.transcript
    )
    lead = f"With {counted(trial.players, 'player')}{rules}, it comes {how}"
    return "\n".join(
        [
            f"{fault.kind}. {fault}",
            f"{lead}{':' if shown else '.'}",
            *(f"  {line}" for line in shown),
        ]
    )
