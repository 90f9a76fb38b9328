"""The designer's advice to a GM (M23), in our words. One piece is offered at a time."""

from collections.abc import Callable
from typing import Annotated, Literal, NamedTuple

from tableside.engine import OneOf, Seat
from tableside.games.minion.lair import SEEDS, in_secret
from tableside.games.minion.state import Crew
from tableside.props import adversaries

Where = Literal["job", "campaign", "boss", "scenes", "opposition"]


class Advice(NamedTuple):
    where: Where
    words: str
    applies: Callable[[Crew], object] = lambda game: True
    whose: str = "The designer’s advice"


def _complications(seed: str, words: str) -> Advice:
    """We have the designer's own only for the tournament."""
    whose = "The designer’s complications" if seed == "tournament" else "Complications, of ours"
    return Advice(
        "job", words, lambda game: SEEDS[seed] in (game.state.seed, game.state.scenario), whose
    )


COMPLICATIONS = {
    "intruder": "Anyone could be the hero, the doors have sealed, and the countdown has no cancel.",
    "loot": "Each gang blames the other, both bosses want it tonight, and one of you carried it.",
    "tournament": "Heroes sneak in, guests stray into restricted areas, and the entrants are vain.",
    "delivery": "It went to a hero’s home, someone has signed for it, and one crate is ticking.",
    "payday": "It was an assassin’s fee, the target is expected dead, and an audit starts today.",
    "island": "The traps still work, the tenants are organised, and the boat has already left.",
}
ADVICE = {
    **{seed: _complications(seed, words) for seed, words in COMPLICATIONS.items()},
    "dilemma": Advice(
        "campaign",
        "The Dilemma turns players on each other. It suits a single evening or a short campaign.",
        lambda game: game.rules.dilemma,
    ),
    "hero": Advice(
        "opposition",
        "To warn the group of what they face, name a familiar hero whom this one is like.",
        adversaries.by_name,
    ),
    "tone": Advice(
        "campaign",
        "Agree early with your players on the tone, and on how real the morality is.",
        lambda game: not game.state.tone,
    ),
    "boss": Advice(
        "boss",
        "Keep the boss temperamental. If the crew kill lightly, let it catch up with them.",
        lambda game: game.state.boss or game.state.mood,
    ),
    "plans": Advice("scenes", "Plan little. The players’ flashbacks will do the planning."),
    "genre": Advice("campaign", "Play inside the genre. It is funnier if nobody is mocking it."),
}


def offered(game: Crew) -> list[str]:
    heard = game.state.advice_heard
    return [name for name, it in ADVICE.items() if name not in heard and it.applies(game)]


def _any_offered(game: Crew, seat: Seat) -> OneOf:
    return OneOf("Which advice?", offered(game), lambda name: ADVICE[name].words)


@in_secret("Dismiss the advice")
def dismiss_advice(game: Crew, seat: Seat, advice: Annotated[str, _any_offered]) -> None:
    """The GM is given each piece where it applies, until they dismiss it (M23)."""
    game.state.advice_heard.append(advice)
