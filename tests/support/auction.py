"""A part of a game: a secret vote, a turn order, and a price."""

from typing import TYPE_CHECKING, Annotated

from tableside.engine import Currency, OneOf, asking, move

if TYPE_CHECKING:
    from tableside.engine import Game


def _pay(game, seat, amount):
    game.state.coins[seat] -= amount


costs = Currency("coins", one="coin", held=lambda game, seat: game.state.coins[seat], pay=_pay)


@asking("to vote", "There is nothing for you to vote on.")
def voting(game):
    return game.state.vote


@asking("to propose")
def on_turn(game):
    return None if game.state.vote.is_open else game.state.turns


@move("Call a vote", on_turn, costs(lambda game: game.rules.fee))
def propose(game: "Game", seat):
    game.state.vote.ask(game.playing)


@move("Vote", voting)
def vote(game: "Game", seat, answer: Annotated[str, OneOf("Your vote", ["yes", "no"])]):
    game.state.vote.answer(seat, answer)
