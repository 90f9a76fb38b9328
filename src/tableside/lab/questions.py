"""Puts a game's exact questions. A game that declares none is asked who wins, at random play."""

from collections.abc import Hashable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any

import msgspec

from tableside import loading
from tableside.bots.aims import has_winners
from tableside.engine import Outcome, Question, Refusal, at_random
from tableside.engine.bots import decide, next_to_move
from tableside.engine.game import AnyGame
from tableside.engine.text import quoted
from tableside.engine.traits import traits_of
from tableside.lab.blame import BadStudy, blaming, breakdown
from tableside.lab.branching import MOST_BRANCHES, Branching, Unbranched
from tableside.lab.chain import Endless, Exact, TooLarge, answer
from tableside.lab.plan import Setup
from tableside.lab.playout import name_of
from tableside.lab.readings import SEAT, SEAT_SCORE, score_of, uncounted
from tableside.lab.sealing import sealed, without_a_clock

# Nobody has made sure that a whole game is small, so give up on it within a second or so.
MOST_PATHS_IN_A_GAME = 30_000
PATHS_IN_A_REHEARSAL = 300
_MADE = "the lab's count of moves"


@dataclass(frozen=True)
class FigureGroup:
    """Figures that go together, by the last part of their names. A lone figure's is empty."""

    name: str
    title: str
    legend: str
    figures: dict[str, Exact]


def answered(setup: Setup) -> list[FigureGroup]:
    return _grouped(_answers(setup))


def unread(setup: Setup, groups: list[FigureGroup]) -> list[str]:
    """The settings that were given, and without which every figure is the same."""
    study, found = setup.kind.study, []
    for name in setup.options:
        if name in study.settings.__struct_fields__ and name not in study.for_odds:
            others = {other: it for other, it in setup.options.items() if other != name}
            # If only the usual value is refused, the setting matters.
            with suppress(Refusal):
                without = replace(setup, options=others)
                if without.settings != setup.settings and answered(without) == groups:
                    found.append(name)
    return found


def rehearse(setup: Setup) -> None:
    """Goes a little way into each of a game's own questions. Raises a Refusal if one is faulty."""
    answers: list[tuple[Question, dict[str, Exact]]] = []
    is_whole = False
    with blaming(setup.kind, "A question"):
        # A question that has no exact answer is no fault in the game.
        with suppress(Unbranched):
            asked = 0
            for question in _questions(setup):
                asked += 1
                with suppress(TooLarge):
                    answers.append((question, answer(question, PATHS_IN_A_REHEARSAL)))
            is_whole = asked == len(answers)
        _grouped(answers)
        if is_whole:
            exact = {name: it.value for _, figures in answers for name, it in figures.items()}
            list(setup.kind.study.verdicts(exact))


def _grouped(answers: list[tuple[Question, dict[str, Exact]]]) -> list[FigureGroup]:
    groups: dict[str, FigureGroup] = {}
    given: dict[str, Exact] = {}
    for question, figures in answers:
        for name, figure in figures.items():
            if given.setdefault(name, figure).value != figure.value:
                raise BadStudy(f"Two questions have a figure called {quoted(name)}. Rename one.")
            group, _, last = name.rpartition(".") if name not in question.titles else (name, "", "")
            group, last = (group, last) if group else (name, "")
            title = question.titles.get(group, group)
            groups.setdefault(group, FigureGroup(group, title, question.legend, {})).figures[
                last
            ] = figure
    for each in groups.values():
        if all(last.isdecimal() for last in each.figures):
            in_order = sorted(each.figures.items(), key=lambda item: int(item[0]))
            each.figures.clear()
            each.figures.update(in_order)
    return list(groups.values())


def _answers(setup: Setup) -> list[tuple[Question, dict[str, Exact]]]:
    kind, instead = setup.kind, f"Use `{setup.command('simulate', '--games', 10_000)}`."
    if traits_of(kind).open_ended and not kind.study.questions:
        raise TooLarge(f"{kind.title} asks no question that has an exact answer. {instead}")
    most = MOST_BRANCHES if kind.study.questions else MOST_PATHS_IN_A_GAME
    try:
        with loading.watched(), without_a_clock(loading.sources_of(kind)):
            return [(question, answer(question, most)) for question in _questions(setup)]
    except Endless:
        why_not = (
            "one of its questions can come to a position from which `step` never gives an "
            "outcome. Does `matters` leave out something that moves it on?"
            if kind.study.questions
            else "random play can come to a position from which the game never ends."
        )
        raise Endless(f"{kind.title} has no exact odds, since {why_not}") from None
    except (TooLarge, MemoryError) as why:
        where = loading.line_in(why.__cause__ or why, kind)
        cause = f"{str(why) or 'it ran out of memory'}{f' ({where})' if where else ''}"
        raise TooLarge(f"{kind.title} is too large for exact odds: {cause}. {instead}") from None
    except Unbranched as why:
        where = loading.line_in(why, kind) or loading.file_of(kind).name
        raise Refusal(f"The odds of {kind.title} would not be exact. {where}: {why}") from None
    except loading.FAULTS as error:
        raise breakdown("The game", error, kind) from error


def _questions(setup: Setup) -> Iterator[Question]:
    """Nothing may be drawn in making them, since there is no path yet for it to be part of."""
    kind = setup.kind
    with sealed(Branching()):
        if loading.is_a_draft(kind):
            # What it drew as it was loaded would otherwise pass for a rule.
            loading.run_again(loading.file_of(kind))
        ask = kind.study.questions
        asked = ask(kind, setup.rules, setup.settings) if ask else [_whole_game(setup)]
        questions = iter(asked if isinstance(asked, Iterable) else [f"one {type(asked).__name__}"])
    while True:
        # One at a time, since a question may lean on the variables of the loop that gives it.
        with sealed(Branching()):
            question = next(questions, None)
        if question is None:
            return
        if not isinstance(question, Question):
            raise BadStudy(f"`questions` must give Questions, as a list does, not {question}.")
        yield question


def _whole_game(setup: Setup) -> Question:
    kind, score = setup.kind, setup.kind.study.score
    players = {
        seat: name_of(seat) for seat in range(max(kind.min_players, min(2, kind.max_players)))
    }

    def step(game: AnyGame) -> Outcome | None:
        if game.status == "lobby":
            game.start()
        else:
            seat = next_to_move(game, game.awaited, game.chance)
            choice = decide(game, seat, at_random, game.chance)
            game.make(seat, choice.move, choice.args)
            game.count(_MADE, not game.moves[choice.move].passes)
        if game.status != "over":
            return None
        winners = game.winners()
        wins = {
            f"{SEAT}{seat + 1}": Fraction(seat in winners, len(winners) or 1) for seat in players
        }
        outcome: dict[str, Any] = {**wins, "ties": len(winners) != 1} if has_winners(kind) else {}
        for seat in players if score else ():
            # A position does not hold what the game has counted.
            with uncounted(game):
                outcome[f"{SEAT_SCORE}{seat + 1}"] = score_of(game, seat)
        return outcome

    # With the count of moves no position would come round again, so it matters only if it is read.
    counts_moves = any(b"moves_made" in source for source in loading.sources_of(kind).values())

    def matters(game: AnyGame) -> Hashable:
        return game.saved() if counts_moves else (game.status, msgspec.json.encode(game.state))

    return Question(
        lambda: kind(players, setup.rules),
        step,
        matters,
        totals={"moves": lambda game: game.counts.get(_MADE, 0)},
        titles={
            "moves": f"Moves in a game of {len(players)} who play at random",
            SEAT[:-1]: "Wins in a game, by seat",
            SEAT_SCORE[:-1]: f"{score[0] if score else ''}, by seat",
            "ties": "Chance of no single winner",
        },
    )
