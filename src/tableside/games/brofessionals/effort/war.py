"""Until the worker's first match, any player may spend Effort to help or hinder (B11).

By default a card or a moved target costs 1, a drain 2, and passing the buck 3. To let it ride is to
spend no more until something changes. So that the fastest thumb does not win, the worker cannot lay
cards or shirk until all others who have Effort have done so (B13).
"""

from typing import Annotated, Any

from tableside.engine import Asked, Currency, OneOf, Refusal, Seat, asking, guard, move, move_with
from tableside.games.brofessionals import words
from tableside.games.brofessionals.chair import Player, is_player, landlords_move
from tableside.games.brofessionals.effort import work
from tableside.games.brofessionals.effort.state import Flat
from tableside.games.brofessionals.working import Unmatched, deck_has_cards
from tableside.props.card_sums import LARGEST_NUMBER
from tableside.props.cards import CardCode

costs = Currency(
    "Effort",
    held=lambda game, seat: game.state.bros[seat].effort,
    pay=lambda game, seat, amount: game.score(seat, effort=-amount),
    label=" (costs {})",
)
CARD = costs(lambda game: game.rules.card_price)
NUDGE = costs(lambda game: game.rules.target_price)
DRAIN = costs(lambda game: game.rules.drain_price)


def riders(game: Flat) -> list[Seat]:
    """Every other player who has Effort, until they let it ride."""
    now = game.state.work
    if not (now and now.spending):
        return []
    bros = game.state.bros.items()
    return [s for s, bro in bros if bro.effort and s != now.worker and s not in now.rode]


@asking("to spend Effort or let it ride", "There is nothing for you to decide just now.")
def riding(game: Flat) -> Asked[None] | None:
    waiting = riders(game)
    return Asked(waiting, f"{game.state.works}-{game.work.changes}") if waiting else None


all_have_ridden = riding.over("The others may meddle first.")
has_riders = riding.under_way("Nobody is holding the Work up.")


@move("Let it ride", riding, public=True, passes=True, stand_in="Let it ride for {name}")
def let_ride(game: Flat, seat: Seat) -> None:
    game.work.rode.append(seat)


@guard("Effort can be spent only during a Work, before its first match.")
def spending_is_open(game: Flat, seat: Seat) -> bool:
    return game.state.work is not None and game.work.spending and is_player(game, seat)


@guard("You let it ride, or time ran out.")
def has_not_ridden(game: Flat, seat: Seat) -> bool:
    return seat == game.work.worker or seat not in game.work.rode


spend = move_with(spending_is_open, has_not_ridden, public=True)
NewWorker = Annotated[Seat, lambda game, _: game.one_of("To whom?", game.playing, game.work.worker)]
Nudge = Annotated[int, OneOf("Which way?", {-1: "Down 1", 1: "Up 1"})]


def spent(game: Flat, seat: Seat, price: int, effect: str) -> None:
    game.report(seat, f"spends {price} Effort {effect}.", "effort", minor=True)
    work.changed(game)


@spend("Pass the buck to someone", costs(lambda game: game.rules.buck_price))
def pass_the_buck(game: Flat, seat: Seat, to: NewWorker) -> None:
    """B12: the Work becomes someone else's, on the targets as they stand."""
    game.narrate(words.buck, seat, game.work.worker, to)
    work.hand_to(game, to)


def stays_in_range(game: Flat, seat: Seat, target: CardCode, by: int) -> None:
    if {"target": target, "by": by} not in nudges(game, seat):
        raise Refusal(f"A target stays between 1 and {LARGEST_NUMBER}.")


def nudges(game: Flat, seat: Seat) -> list[dict[str, Any]]:
    ways = ((target, by) for target in game.work.unmatched for by in (-1, 1))
    return [{"target": t.card, "by": by} for t, by in ways if 1 <= t.value + by <= LARGEST_NUMBER]


@spend("Move a target", NUDGE, check=stays_in_range, candidates=nudges)
def move_target(game: Flat, seat: Seat, target: Unmatched, by: Nudge) -> None:
    """A target goes up or down by one."""
    moved = game.work.target(target)
    spent(game, seat, NUDGE.amount(game), f"to move the {moved.value} to {moved.value + by}")
    moved.value += by


@spend("Have someone draw a card", CARD, deck_has_cards, public=False)
def buy_card(game: Flat, seat: Seat, player: Player) -> None:
    """Any player draws a card, the spender included."""
    effect = "to draw a card" if player == seat else f"on a card for {game.players[player]}"
    spent(game, seat, CARD.amount(game), effect)
    game.deal(player)


def someone_with_effort(game: Flat, seat: Seat) -> OneOf:
    return game.one_of("Who?", (s for s, bro in game.state.bros.items() if bro.effort), but=seat)


@spend("Drain 1 of someone’s Effort", DRAIN)
def drain(game: Flat, seat: Seat, victim: Annotated[Seat, someone_with_effort]) -> None:
    """They lose it at once, with no chance to spend it first."""
    spent(game, seat, DRAIN.amount(game), f"to cost {game.players[victim]} 1")
    game.score(victim, effort=-1)


def standing_answer(game: Flat, seat: Seat) -> str:
    lets_all_ride = game.state.bros[seat].lets_all_ride
    return "Ask me before it rides" if lets_all_ride else "Let everything ride"


ALL_RIDES = "While everything rides, the table never waits for you on someone else’s Work."


@move(standing_answer, is_player, kind="table", public=True, hint=ALL_RIDES)
def let_all_ride(game: Flat, seat: Seat) -> None:
    bro = game.state.bros[seat]
    bro.lets_all_ride = not bro.lets_all_ride
    if bro.lets_all_ride and game.state.work and seat not in game.work.rode:
        let_ride(game, seat)


@landlords_move("Let it ride for everyone", has_riders, decision=riding.key, public=True)
def hurry(game: Flat, seat: Seat) -> None:
    time_up(game)


def time_up(game: Flat) -> None:
    game.work.rode += riders(game)
