"""What the lab measures in a sheet's game, and the exact question of how it ends."""

import re
from collections.abc import Callable, Hashable, Iterator, Mapping
from functools import partial
from typing import Any

from tableside.engine import Metric, Outcome, Question, Study
from tableside.engine.text import cut_short
from tableside.props import prose
from tableside.sheet_games import drawing
from tableside.sheet_games.game import SheetGame
from tableside.sheet_games.playbook import Playbook

MOST_TOLD = 6
"""Of the endings, at the head of a report."""
BADLY = "ends_badly"
AT_RANDOM = "That is if each choice is made at random."
CARDS = "Cards drawn, instructions aside"


def study_of(book: Playbook) -> Study:
    return Study(
        metrics=_metrics(book),
        endings={f"ending.{n}": _ending(book, n) for n in range(1, len(book.ends) + 1)},
        called={
            code: f"“{option.label}” ({cut_short(slip.heading, 40) or 'card'} in row {slip.row})"
            for slip in book.every_slip()
            for code, option in slip.by_code.items()
        },
        together=True,
        questions=_questions,
        verdicts=lambda exact: [AT_RANDOM] if book.has_choices else [],
        ignores=("draw", "choose"),
    )


def _ending(book: Playbook, number: int) -> str:
    """By its first sentence."""
    words = re.split(r"(?<=[.!?])\s|\n", prose.as_plain(book.ends[number - 1].text))[0].rstrip(".")
    return f"Ending {number}: {cut_short(words, 48)}"


def _metrics(book: Playbook) -> dict[str, Metric]:
    def ends_at(number: int) -> Callable[[SheetGame], bool]:
        return lambda game: game.state.ending == number

    def final(name: str) -> Callable[[SheetGame], int]:
        return lambda game: game.state.counters[name]

    found = {}
    if book.judges_endings:
        says = "It ends badly in {} of games."
        found[BADLY] = Metric("It ends badly", lambda game: game.ended_badly, share=True, says=says)
    for n in range(1, len(book.ends) + 1):
        # A sheet's own braces are no place for the figure.
        words = _ending(book, n).replace("{", "{{").replace("}", "}}")
        says = f"{{}} of games come to “{words}”." if n <= MOST_TOLD else ""
        found[f"ending.{n}"] = Metric(_ending(book, n), ends_at(n), share=True, says=says)
    if book.ends and all(end.clauses for end in book.ends):
        found["ending.none"] = Metric("The cards run out, with no ending", ends_at(0), share=True)
    says = "A game has {} cards on average, instructions aside."
    found["cards"] = Metric(CARDS, lambda game: game.state.cards, says=says)
    return found | {f"final.{it}": Metric(f"{it} at the end", final(it)) for it in book.counters}


def _questions(kind: type[SheetGame], rules: Any, settings: object) -> Iterator[Question]:
    book = kind.playbook
    # Cards that do the same to the counters are one branch, so a deck of prompts has only one.
    sorts: dict[Hashable, int] = {}
    sort_of = {
        slip.cell: sorts.setdefault((slip.effect, *(it.effect for it in slip.options)), len(sorts))
        for slip in book.every_slip()
    }
    metrics = {name: it for name, it in kind.study.metrics.items() if name != "cards"}

    def start() -> SheetGame:
        game = kind({0: "Ann"}, rules)
        game.start()
        return game

    titles = {name: it.label for name, it in metrics.items()}
    yield Question(
        start,
        partial(_step, metrics),
        partial(_matters, sort_of),
        titles={**titles, "cards": CARDS},
        totals={"cards": lambda game: game.state.cards},
        alike=lambda it: sort_of.get(it, it) if isinstance(it, str) else (it,),
    )


def _step(metrics: Mapping[str, Metric], game: SheetGame) -> Outcome | None:
    """One card. Each of its choices is as likely as the next."""
    game.make(0, "draw", {})
    if game.is_choosing:
        game.make(0, "choose", {"choice": game.chance.choose(list(game.slip.by_code))})
    if game.status != "over":
        return None
    outcome: dict[str, Any] = {name: it.read(game) for name, it in metrics.items()}
    return outcome


def _matters(sort_of: Mapping[str, int], game: SheetGame) -> Hashable:
    state = game.state
    if drawing.is_between_decks(game):
        return state.deck, *state.counters.values()
    left = sorted(sort_of[cell] for cell in state.piles[0])
    return state.deck, (state.drawn, *left), *state.counters.values()
