"""Bots for draft 0.9."""

from functools import wraps

from tableside.engine import Bot, Chance, Choice, Seat, any_choice, at_random
from tableside.games.brofessionals.effort.face_cards import a_face_card
from tableside.games.brofessionals.effort.state import Flat
from tableside.games.brofessionals.working import matches
from tableside.props.cards import JOKER


def _when_working(plan: Bot) -> Bot:
    """All but the random bot let others' Works ride, and claim their goals."""

    @wraps(plan)
    def bot(game: Flat, seat: Seat, chance: Chance) -> Choice:
        for move in ("let_ride", "claim", "abstain"):
            if game.may(seat, move):
                return Choice(move)
        return plan(game, seat, chance)

    return bot


def _rival(game: Flat, seat: Seat, chance: Chance) -> Seat:
    """Someone who cannot afford to pass it back, and of those, who has done the least."""
    others = [bro for bro in game.state.bros.values() if bro.seat != seat]
    ranks = {bro.seat: (bro.effort >= game.rules.buck_price, bro.money) for bro in others}
    return chance.choose([other for other in ranks if ranks[other] == min(ranks.values())])


def _face_card(game: Flat, seat: Seat, move: str, **args: object) -> Choice | None:
    faces = a_face_card(game, seat).choices if game.may(seat, move) else ()
    return Choice(move, {"card": faces[0], **args}) if faces else None


def _work_or_shirk(game: Flat, seat: Seat, chance: Chance) -> Choice:
    if game.is_stuck(seat):
        return _face_card(game, seat, "face_draw") or Choice("shirk")
    return any_choice(game, seat, "bring_vice", chance) or Choice("match", matches(game, seat)[0])


@_when_working
def sensible(game: Flat, seat: Seat, chance: Chance) -> Choice:
    """Gets rid of a Joker, takes any way out that costs no score, and otherwise does the job."""
    rival = _rival(game, seat, chance)
    if JOKER in game.hand(seat) and (swap := _face_card(game, seat, "face_swap", other=rival)):
        return swap
    if game.may(seat, "lucky_set"):
        return any_choice(game, seat, "bring_vice", chance) or Choice("lucky_set")
    if game.may(seat, "unlucky_set"):
        return Choice("unlucky_set", {"victim": rival})
    if draw := _face_card(game, seat, "face_draw"):
        return draw
    if game.may(seat, "pass_the_buck"):
        return Choice("pass_the_buck", {"to": rival})
    return _work_or_shirk(game, seat, chance)


@_when_working
def shirker(game: Flat, seat: Seat, chance: Chance) -> Choice:
    """Shirks whenever the rules allow."""
    return Choice("shirk") if game.may(seat, "shirk") else _work_or_shirk(game, seat, chance)


@_when_working
def grafter(game: Flat, seat: Seat, chance: Chance) -> Choice:
    """Does every job that it can, and buys cards for those that it cannot."""
    if game.is_stuck(seat) and game.may(seat, "buy_card"):
        return Choice("buy_card", {"player": seat})
    return _work_or_shirk(game, seat, chance)


@_when_working
def thirteens(game: Flat, seat: Seat, chance: Chance) -> Choice:
    """Spends everything on hunting for an unlucky set."""
    if game.may(seat, "unlucky_set"):
        return Choice("unlucky_set", {"victim": _rival(game, seat, chance)})
    if game.may(seat, "buy_card"):
        return Choice("buy_card", {"player": seat})
    return _face_card(game, seat, "face_draw") or _work_or_shirk(game, seat, chance)


BOTS: dict[str, Bot] = {
    "sensible": sensible,
    "random": at_random,
    "shirker": shirker,
    "grafter": grafter,
    "thirteens": thirteens,
}
