"""Bots for draft 0.9."""

from functools import wraps

from tableside.engine import Bot, Chance, Choice, Seat, any_choice, at_random, known
from tableside.games.brofessionals.effort.face_cards import a_face_card
from tableside.games.brofessionals.effort.state import EffortBro, Flat
from tableside.games.brofessionals.working import matches
from tableside.props.cards import JOKER, height

RESERVE = 2
"""The Effort that a sensible bot keeps back when it passes the buck, for when that comes back."""


def _judging(plan: Bot) -> Bot:
    """B24: no bot can judge a joke or a goal, so by a house rule it laughs and votes by luck."""

    @wraps(plan)
    def bot(game: Flat, seat: Seat, chance: Chance) -> Choice:
        if game.rules.luck:
            if game.state.bros[seat].is_amused and (
                laugh := any_choice(game, seat, "laugh", chance)
            ):
                return laugh
            if game.may(seat, "vote"):
                return Choice("vote", {"answer": chance.choose(("yes", "no"))})
        return plan(game, seat, chance)

    return bot


def _when_working(plan: Bot) -> Bot:
    """Otherwise it lets others' Works ride, and claims its goal."""

    @wraps(plan)
    def bot(game: Flat, seat: Seat, chance: Chance) -> Choice:
        if game.is_working(seat):
            return plan(game, seat, chance)
        moves = ("let_ride", "claim", "abstain", "leave_it_to_the_others")
        return Choice(next(move for move in moves if game.may(seat, move)))

    return bot


def _others(game: Flat, seat: Seat) -> list[EffortBro]:
    return [bro for bro in game.state.bros.values() if bro.seat != seat]


def _rival(game: Flat, seat: Seat, chance: Chance) -> Seat:
    """Someone who cannot afford to pass it back, and of those, who has done the least."""
    price = game.rules.buck_price
    ranks = {bro.seat: (bro.effort >= price, bro.money) for bro in _others(game, seat)}
    return chance.choose([other for other in ranks if ranks[other] == min(ranks.values())])


def _face_card(game: Flat, seat: Seat, move: str, **args: object) -> Choice | None:
    faces = a_face_card(game, seat).choices if game.may(seat, move) else ()
    return Choice(move, {"card": faces[0], **args}) if faces else None


def _work_or_shirk(game: Flat, seat: Seat, chance: Chance) -> Choice:
    if game.is_stuck(seat):
        return _face_card(game, seat, "face_draw") or Choice("shirk")
    return any_choice(game, seat, "bring_vice", chance) or Choice("match", matches(game, seat)[0])


def _way_to_match(game: Flat, seat: Seat) -> Choice | None:
    """A step toward a value that the hand makes, if one can be afforded, or else a card."""
    pool, unmatched = game.pool(seat), game.work.unmatched
    target = next(it for it in unmatched if not pool.match(it.value))
    if game.may(seat, "move_target") and len(pool.cards) >= len(unmatched):
        for steps in range(1, game.state.bros[seat].effort // game.rules.target_price + 1):
            for by in (-1, 1):
                if (value := target.value + by * steps) >= 1 and pool.match(value):
                    return Choice("move_target", {"target": target.card, "by": by})
    return Choice("buy_card", {"player": seat}) if game.may(seat, "buy_card") else None


@_when_working
def _do_little(game: Flat, seat: Seat, chance: Chance) -> Choice:
    bros, price, rival = game.state.bros, game.rules.buck_price, _rival(game, seat, chance)
    if JOKER in game.hand(seat) and (swap := _face_card(game, seat, "face_swap", other=rival)):
        return swap
    if game.may(seat, "lucky_set"):
        return any_choice(game, seat, "bring_vice", chance) or Choice("lucky_set")
    if game.may(seat, "unlucky_set"):
        return Choice("unlucky_set", {"victim": rival})
    if draw := _face_card(game, seat, "face_draw"):
        return draw
    will_stick = bros[rival].effort < price <= bros[seat].effort - RESERVE
    if will_stick and game.may(seat, "pass_the_buck"):
        return Choice("pass_the_buck", {"to": rival})
    return (game.is_stuck(seat) and _way_to_match(game, seat)) or _work_or_shirk(game, seat, chance)


def _sabotage(game: Flat, seat: Seat) -> Choice | None:
    """Undoes a move of a target, or else pushes the highest up. An empty hand is left alone."""
    if not (len(game.hand(game.work.worker)) and game.may(seat, "move_target")):
        return None
    target = max(game.work.unmatched, key=lambda it: it.value)
    by = -1 if height(target.card) + 1 < target.value <= 10 else 1
    is_settled = target.value > 10 or target.value == height(target.card) + 1
    return None if is_settled else Choice("move_target", {"target": target.card, "by": by})


def _has_nothing_to_lose(game: Flat, seat: Seat) -> bool:
    """By its count of the shirks, the Wrath is about to take all of its Effort."""
    state, me = game.state, game.state.bros[seat]
    if not (state.built_in and state.rounds == game.rules.rounds and me.effort <= 3):
        return False
    most = max(bro.shirks for bro in state.bros.values())
    return me.shirks == most and bool(most or not state.to_call)


def sensible(game: Flat, seat: Seat, chance: Chance) -> Choice:
    """Dumps the Joker, passes the buck if it has Effort to spare, and otherwise does the job.

    It meddles only with Effort that the Wrath is about to take. Any other is worth more kept.
    """
    pays = _has_nothing_to_lose(game, seat) and game.may(seat, "let_ride")
    return (pays and _sabotage(game, seat)) or _do_little(game, seat, chance)


def meddler(game: Flat, seat: Seat, chance: Chance) -> Choice:
    """As sensible, but it meddles in one Work in two, whatever that costs it."""
    if game.may(seat, "let_ride") and game.work.changes < 3 and chance.happens(50):
        worker = game.state.bros[game.work.worker]
        if worker.effort == game.rules.buck_price and game.may(seat, "drain"):
            return Choice("drain", {"victim": worker.seat})
        if sabotage := _sabotage(game, seat):
            return sabotage
    return sensible(game, seat, chance)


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


def imagine(game: Flat, seen: Flat, chance: Chance) -> None:
    """The search bot counts shirks and Money, as a player would. It forgets whom Wraths fell on."""
    state = game.state
    for seat, bro in state.bros.items():
        bro.lets_all_ride = True  # Later Works then take a third of the moves.
        if known(seen.state.bros[seat].blame) is None:
            struck = sum(chance.roll(len(state.bros)).shows(1) for _ in range(state.wraths))
            bro.drudgery = bro.money + 3 * struck
            remembers_all = game.rules.blame_resets or not state.wraths
            bro.blame = bro.shirks if remembers_all else max(bro.blame, bro.shirks)


BOTS: dict[str, Bot] = {
    "sensible": _judging(sensible),
    "random": _judging(at_random),
    "shirker": _judging(shirker),
    "grafter": _judging(grafter),
    "thirteens": _judging(thirteens),
    "meddler": _judging(meddler),
}
