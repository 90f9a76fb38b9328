"""The parts of the scene that both editions show."""

from typing import Any, TypeAlias

from tableside.engine import CardFace, Cards, Scene, Seat, Sheet, Widget, counted, known, listed
from tableside.games.brofessionals.state import Bro, Target
from tableside.games.brofessionals.working import Working
from tableside.props import cards, sums

AnyWorking: TypeAlias = Working[Any, Any]


def lobby(game: AnyWorking, viewer: Seat | None) -> Scene:
    state = game.state
    landlord = "the built-in one" if state.landlord is None else game.players[state.landlord]
    facts = [("Landlord", landlord), ("Flatmates", listed(game.players[s] for s in game.playing))]
    if state.authority:
        facts.append(("Authority Power", state.authority))
    return Scene(
        "Moving in", [Sheet("The flat", facts), *characters(game, viewer), how_to_play(game)]
    )


def how_to_play(game: AnyWorking) -> Sheet:
    return Sheet("How to play", game.in_short, folded=game.state.works > 0)


def reference(game: AnyWorking, viewer: Seat | None) -> list[Widget]:
    """What stands under the scores."""
    return [how_to_play(game), *characters(game, viewer), _landlord_and_deck(game)]


def characters(game: AnyWorking, viewer: Seat | None) -> list[Widget]:
    """The viewer's own first, and open."""
    seats = sorted(
        game.state.bros.keys() & set(game.playing), key=lambda seat: (seat != viewer, seat)
    )
    return [
        Sheet(
            "You" if seat == viewer else game.players[seat],
            _facts(game.state.bros[seat]),
            seat != viewer,
        )
        for seat in seats
    ]


def _facts(bro: Bro) -> list[tuple[str, str]]:
    facts = [("Background", bro.background), *(("Vice", vice) for vice in bro.vices)]
    if goal := known(getattr(bro, "goal", None)):
        facts.append(
            ("Secret Goal", goal + " (Achieved.)" * bool(known(getattr(bro, "achieved", None))))
        )
    return [(name, fact) for name, fact in facts if fact]


def targets(game: AnyWorking) -> list[Widget]:
    work = game.state.work
    if not (work and work.targets):
        return []
    return [
        Cards("Targets" if len(work.targets) > 1 else "Target", list(map(_target, work.targets)))
    ]


def _target(target: Target) -> CardFace:
    if target.made_by:
        return cards.face_up(target.card, target.made_by, "matched")
    if target.value != cards.height(target.card):
        return cards.face_up(target.card, f"now {target.value}", "moved")
    return cards.face_up(target.card)


def hand(game: AnyWorking, viewer: Seat | None, *, at_work: bool, note: str = "") -> list[Widget]:
    if viewer is None or viewer not in game.state.bros:
        return []
    held = game.hand(viewer)
    hint = _hint(game, viewer) if at_work and game.rules.hints else ""
    note = " ".join(filter(None, ["You have no cards." * (not held), note, hint]))
    return [Cards("Your hand", [cards.face_up(card) for card in held], note, pickable=at_work)]


def _hint(game: AnyWorking, seat: Seat) -> str:
    """C9."""
    for target in game.state.work.unmatched:
        if found := game.pool(seat).match(target.value):
            return f"Hint: {sums.printed(found[1])} makes the {target.value}."
    return "Hint: these cards make no target."


def _landlord_and_deck(game: AnyWorking) -> Sheet:
    deck = game.state.deck
    facts = [
        ("The Wrath", game.state.authority),
        ("Deck", counted(len(deck.pile), "card")),
        ("Discards", " ".join(map(cards.short, cards.in_order(deck.discards))) or "none"),
    ]
    return Sheet("The Landlord and the deck", facts, folded=True)
