"""Narration for the Panic edition's Wrath and its end."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

from tableside.engine import Cards, Counters, Cue, Seat, Tally
from tableside.games.brofessionals import words
from tableside.games.brofessionals.matching import named
from tableside.props.cards import Card, face_up

if TYPE_CHECKING:
    from tableside.games.brofessionals.panic.wrath import Wrathful


def panic(game: "Wrathful") -> None:
    level, limit = game.state.panic, game.rules.panic_limit
    game.say(
        f"Panic {level} of {limit}" if level < limit else "Total Panic", chapter=True, mark="wrath"
    )
    if level >= limit:
        game.say(
            "There are footsteps on the stairs, and this time they are for everyone.",
            mark="landlord",
        )


def bids(game: "Wrathful", made: Mapping[Seat, Card], safe: Seat | None) -> None:
    if safe is not None:
        outcome = f"{game.players[safe]} bids highest, and was never here."
    else:
        outcome = "The highest bids are equal, so nobody is safe." if made else "Nobody bids."
    shown = [
        face_up(card, game.players[seat], "chosen" * (seat == safe)) for seat, card in made.items()
    ]
    game.say(outcome, mark="bids", widget=Cards("The bids", shown) if made else None)


def ordeal_cards(game: "Wrathful", note: str = "") -> Cards:
    wrath = game.wrath
    assert wrath.target
    return Cards(
        "The Wrath",
        [face_up(wrath.target, "target", "chosen"), *map(face_up, wrath.revealed)],
        note,
    )


def ordeal(game: "Wrathful", outcome: str) -> None:
    seat = game.wrath.victims[0]
    game.say(
        outcome,
        mark="ordeal",
        widget=ordeal_cards(game) if game.wrath.revealed else None,
        cues=[
            Cue(
                seat,
                game.players[seat],
                "What did you tell the Landlord?",
                words.line_from(game, "pleas"),
            )
        ],
        # The table holds still, so that everyone sees the last card.
        wait=True,
    )


def awards(game: "Wrathful", earned: Mapping[str, list[Seat]]) -> None:
    lines = [
        f"{words.names(game, seats)}, for {reason}" for reason, seats in earned.items() if seats
    ]
    told = f"Satisfaction goes to {'; and to '.join(lines)}." if lines else "Nobody is satisfied."
    game.say(told, mark="award")


def reckoning(game: "Wrathful") -> None:
    game.say("The reckoning", chapter=True, mark="reckoning")
    for seat, bro in game.state.bros.items():
        if bro.hand:
            game.say(f"{game.players[seat]} is left holding {named(bro.hand)}.", mark="reveal")
    game.say("The dust settles.", mark="landlord", widget=final_scores(game))
    words.endings(game, verdict(game), game.winners(), [])


def verdict(game: "Wrathful") -> str:
    if winners := game.winners():
        return f"{words.names(game, winners)} is the most satisfied, and wins."
    leaders = words.names(game, game.most(lambda bro: bro.satisfaction))
    return f"{leaders} tie for the lead, so the Landlord wins."


def final_scores(game: "Wrathful") -> Counters:
    ranked = sorted(game.state.bros.values(), key=lambda bro: -bro.satisfaction)
    rows = [
        Tally(
            game.players[bro.seat],
            bro.seat,
            [bro.satisfaction],
            mark="won" * (bro.seat in game.winners()),
        )
        for bro in ranked
    ]
    return Counters("Final scores", ["Satisfaction"], rows)
