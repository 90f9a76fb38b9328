"""A Work: one worker makes every target for 1 Drudgery, or shirks for 1 Blame, or lays a set.

A target is a number card, made from cards in hand with + − × ÷. A lucky set is three 7s or a run,
and an unlucky one three 6s or a 13. The least Drudgery wins. Effort buys help, and Money nothing.
"""

from typing import Annotated

from tableside.engine import OneOf, Seat, guard, move
from tableside.games.brofessionals import moments, sets, words
from tableside.games.brofessionals.chair import OtherPlayer
from tableside.games.brofessionals.effort import wrath
from tableside.games.brofessionals.effort.state import EffortWork, Flat
from tableside.games.brofessionals.working import laying
from tableside.props.cards import JOKER, CardCode, named


@guard("It is not your Work.")
def is_working(game: Flat, seat: Seat) -> bool:
    work = game.state.work
    return work is not None and work.worker == seat


def call(game: Flat, worker: Seat, targets: int, trouble: str = "") -> None:
    """B3: the Landlord calls a Work on one player, and turns up its targets."""
    state = game.state
    # B18: after a Wrath, the game can still end once those who never worked have had their Work.
    state.end_is_owed = state.may_end and bool(state.yet_to_work)
    state.after_wrath = False
    state.works += 1
    state.bros[worker].calls += 1
    state.work = EffortWork(worker)
    game.close_cues()
    game.narrate(words.new_work, worker, trouble)
    hand_to(game, worker)
    game.start_work(targets, [worker])


def passed_over(game: Flat, card: CardCode) -> None:
    """B4: a face card turned up sets off an event. The Joker also brings the Wrath."""
    game.narrate(words.event, game.work.worker, card)
    if card == JOKER:
        game.count("Joker’s Wrath")
        wrath.bring(game, [game.work.worker], "For turning up the Joker.")


def hand_to(game: Flat, worker: Seat) -> None:
    """B12: a new worker reopens the spending of Effort. A Vice does not follow the buck (B6)."""
    work = game.work
    if worker != work.worker:
        work.escaped.append(work.worker)
    work.worker, work.spending, work.vice, work.vice_struck = worker, True, "", False
    game.state.bros[worker].has_worked = True
    changed(game)


def changed(game: Flat) -> None:
    """B13: after any change, the worker waits again for the others to spend Effort, or not."""
    game.work.changes += 1
    game.work.rode = [seat for seat, bro in game.state.bros.items() if bro.lets_all_ride]


def stakes(game: Flat) -> str:
    if game.work.spending and game.work.unmatched[1:]:
        return "Your first match ends all spending of Effort. Success costs you 1 Drudgery."
    return "Success costs you 1 Drudgery."


def matched(game: Flat, seat: Seat) -> None:
    """B5, B11: the first match ends the spending of Effort, and the last gains 1 Drudgery."""
    game.work.spending = False
    if not game.work.unmatched:
        succeed(game, seat, drudgery=1, money=1)


def succeed(game: Flat, seat: Seat, **gains: int) -> None:
    if game.work.vice:
        gains["effort"] = gains.get("effort", 0) + 1
    game.score(seat, **gains)
    game.count("success")
    gained = ", ".join(f"{count} {name.title()}" for name, count in gains.items())
    effect = f"{game.players[seat]} gains {gained}."
    in_short = ", ".join(f"+{count}\xa0{name.title()}" for name, count in gains.items())
    in_short = in_short.replace("Money", "Money (which buys nothing)")
    game.narrate(words.success, seat, effect, in_short)
    game.clear_away([seat])


@sets.lucky_move("succeed with no Drudgery, and gain 3 Effort.")
def lucky_set(game: Flat, seat: Seat, cards: sets.Lucky = None) -> None:
    """B14: a lucky set succeeds with no Drudgery, and gains 3 Effort."""
    cards = sets.lucky(game, seat, cards)
    game.spend(seat, cards)
    game.report(
        seat,
        f"lays a lucky set, {named(cards)}, and never lifts a finger.",
        "set",
        moments.a_set(game, seat, cards),
    )
    succeed(game, seat, effort=3, money=1)


@sets.unlucky_move(lambda game: "Someone else gets the Work, and the Wrath.")
def unlucky_set(game: Flat, seat: Seat, *, cards: sets.Unlucky = None, victim: OtherPlayer) -> None:
    """B15: an unlucky set passes the buck for free, and the Wrath with it."""
    cards, why = sets.unlucky(game, seat, cards)
    game.spend(seat, cards)
    framing = f"and leaves {game.players[victim]} holding the evidence"
    game.report(
        seat,
        f"lays an unlucky set ({why}), {framing}.",
        "set",
        moments.a_set(game, seat, cards, why),
    )
    hand_to(game, victim)
    game.narrate(words.landed_with, victim)
    wrath.bring(game, [victim], "For holding the evidence.")


@guard("At this table you may shirk only when you cannot match.")
def may_shirk(game: Flat, seat: Seat) -> bool:
    return game.rules.shirk == "any-time" or game.is_stuck(seat)


SHIRKING = "Walk away, for 1 Blame. The most Blame brings the Wrath."


@laying("Shirk", may_shirk, likely=False, hint=SHIRKING)
def shirk(game: Flat, seat: Seat) -> None:
    """B7: the Work ends, for 1 Blame."""
    game.score(seat, blame=1, shirks=1)
    effect = f"{game.players[seat]} shirks, and gains 1 Blame."
    game.narrate(words.shirk, seat, effect, "+1 Blame")
    game.clear_away([seat])


@guard("You can bring in a Vice only once a Work.")
def has_named_no_vice(game: Flat, seat: Seat) -> bool:
    return not (game.work.vice or game.work.vice_struck)


def a_vice(game: Flat, seat: Seat) -> OneOf:
    return OneOf("Which one helps?", list(dict.fromkeys(game.state.bros[seat].vices)))


VICE = "Say how it helps, and gain 1 Effort if you succeed."


@move("Bring in a Vice", is_working, has_named_no_vice, public=True, hint=VICE)
def bring_vice(game: Flat, seat: Seat, vice: Annotated[str, a_vice]) -> None:
    """B6: a worker who brings in a Vice gains 1 Effort on success."""
    game.work.vice = vice
    game.report(seat, f"brings a rare qualification to the job: “{vice}”.", "vice")
