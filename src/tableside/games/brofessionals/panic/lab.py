"""What the lab asks of the Panic edition."""

from collections.abc import Hashable, Iterator
from functools import partial

from tableside.engine import Metric, Outcome, Question, Study
from tableside.games.brofessionals import lab
from tableside.games.brofessionals.panic.bots import BOTS, imagine
from tableside.games.brofessionals.panic.state import Flat, PanicRules, PanicWork
from tableside.props.cards import height, pack


def _face_the_wrath(game: Flat) -> Outcome | None:
    """The victim never shirks."""
    if not (wrath := game.state.wrath):
        game.make(lab.LANDLORD, "call_wrath", {})
        return None
    assert wrath.target
    target, revealed = height(wrath.target), len(wrath.revealed) + 1
    game.make(lab.PLAYER, "reveal", {})
    if game.state.wrath:
        return None
    escapes = "ordeal passed" in game.counts
    return {
        "wrath_escaped": escapes,
        f"wrath.target.{target}": escapes,
        "wrath_shed" if escapes else "wrath_cost": revealed,
    }


def _the_ordeal(game: Flat) -> Hashable:
    wrath = game.state.wrath
    if not (wrath and wrath.target):
        return None
    return height(wrath.target), len(game.state.deck.discards), *sorted(map(height, wrath.revealed))


def questions(kind: type[Flat], rules: PanicRules, settings: object) -> Iterator[Question]:
    yield from lab.arithmetic(kind, rules, PanicWork([lab.PLAYER]))
    yield Question(
        partial(lab.lodger, kind, rules, pack(rules.jokers)),
        _face_the_wrath,
        _the_ordeal,
        alike=lab.value_of,
        titles={
            "wrath_escaped": "Chance of escaping the Wrath, from a full deck, never shirking",
            "wrath.target": "Escaping the Wrath, by target",
            "wrath_shed": "Cards revealed in an escape, on average",
            "wrath_cost": "Cards revealed in a failure, on average",
        },
    )


def _top_satisfaction(game: Flat) -> int:
    return max(bro.satisfaction for bro in game.state.bros.values())


_escapes = lab.out_of("ordeal passed", "ordeal passed", "ordeal failed")
STUDY = Study(
    metrics={
        **lab.METRICS,
        "wrath_escaped": Metric("Wraths escaped, of those faced out", _escapes, share=True),
        "top_satisfaction": Metric("The most Satisfaction", _top_satisfaction),
    },
    moments={
        **lab.MOMENTS,
        "team": "A team works together",
        "meeting": "A whole team passes",
        "bidding": "Tied players bid to avoid the Wrath",
    },
    questions=questions,
    imagine=imagine,
    imagined_bot=BOTS["sensible"],
)
