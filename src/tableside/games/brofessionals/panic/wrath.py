"""The Wrath: it falls on the most Responsibility, card by card, and then Satisfaction is earned."""

from functools import lru_cache
from typing import Literal

from msgspec import structs

from tableside.engine import Cards, Moment, Seat, Turns, asking, counted, guard, listed, move
from tableside.games.brofessionals import moments, words
from tableside.games.brofessionals.panic import scoring
from tableside.games.brofessionals.panic.bids import bid_among, show_bids
from tableside.games.brofessionals.panic.state import Flat, Wrath
from tableside.games.brofessionals.state import TABLES
from tableside.props.card_sums import Division, Handful
from tableside.props.cards import CardCode, face_up, height, is_number, pack, short

FOOTSTEPS = "There are footsteps on the stairs, and this time they are for everyone."
NUMBERS = pack(0)[:10]
"""One card of each value."""
Turned = Literal["win", "lose"] | None
"""How the last card turned out, if it was that which ended the Wrath."""


def raise_panic(game: Flat, victim: Seat | None = None) -> None:
    """Panic rises by 1 after a round (P19) or an unlucky set (P18), and the Wrath falls.

    At the limit, 3 by default, everyone faces the Wrath in turn, and the game ends (P24).
    """
    state, limit = game.state, game.rules.panic_limit
    state.panic += 1
    if state.panic < limit:
        title = f"Panic {state.panic} of {limit}"
        whom = "whoever has most Responsibility" if victim is None else game.players[victim]
        line = f"The Landlord is on the stairs, and is coming for {whom}."
        shown = Moment(title, line, sound="knock", drawing="landlord-3", seconds=4)
        game.say(title, chapter=True, mark="wrath", show=shown)
        state.wrath = Wrath()
        bid_among(game, game.most(lambda bro: bro.responsibility) if victim is None else [victim])
        return
    shown = Moment("Total Panic", FOOTSTEPS, seconds=5, sound="knock", drawing=moments.RAGE)
    game.say("Total Panic", chapter=True, mark="wrath", show=shown)
    game.say(FOOTSTEPS, mark="landlord")
    if state.work:
        game.clear_away(state.work.members)
    state.wrath = Wrath(victims=game.playing[::-1])  # Counter-clockwise.


def carry_on(game: Flat, wrath: Wrath) -> bool:
    """Take one step that needs no decision, if there is one."""
    if wrath.bidders or (wrath.target and not game.state.deck.is_dry):
        return False
    if wrath.tied:
        show_bids(game, wrath)
    elif wrath.target:
        end_ordeal(game, "With nothing left to reveal, the Landlord runs out of steam.")
    elif wrath.victims:
        why = "For the most Responsibility, with no winning bid." if wrath.biddings else ""
        game.narrate(words.wrath, {wrath.victims[0]: ""}, why)
        wrath.target = game.turn_up()
        if not wrath.target:  # C5
            end_ordeal(game, "There is no number card left to turn up, so it blows over.")
    else:
        scoring.settle_up(game)
    return True


@asking("to face the Wrath", "You are not facing the Wrath.", stand_in="")
def faces_the_wrath(game: Flat) -> Turns | None:
    wrath = game.state.wrath
    return Turns(wrath.victims) if wrath and wrath.target else None


@move("Reveal a card", faces_the_wrath)
def reveal(game: Flat, seat: Seat) -> None:
    """P21: a number card is the target. The victim reveals cards until some make it with + − × ÷.

    Each card revealed then sheds 1 Responsibility, or costs 1 Money if a face or Joker comes first.
    """
    wrath, name, bro = game.state.facing, game.players[seat], game.state.bros[seat]
    assert wrath.target
    card = game.draw_one()
    wrath.revealed.append(card)
    count, target = len(wrath.revealed), height(wrath.target)
    if not is_number(card):
        lost = min(count, bro.money)
        game.score(seat, money=-lost)
        game.count("ordeal failed")
        cost = f"It costs {lost} Money." if lost else "There is no Money to take."
        told = f"{name} turns over {short(card)}, and the excuse falls apart. {cost}"
        end_ordeal(game, told, turned="lose")
    elif found := Handful(wrath.revealed, game.rules.division).match(target):
        shed = min(count, bro.responsibility)
        game.score(seat, responsibility=-shed)
        game.count("ordeal passed")
        sheds = f"and sheds {shed or 'no'} Responsibility"
        end_ordeal(game, f"{name} talks their way out with {found}, {sheds}.", turned="win")
    else:
        game.narrate(tell_reveal, wrath)


@guard("Reveal a card first.")
def has_revealed(game: Flat, seat: Seat) -> bool:
    return bool(game.state.facing.revealed)


def price_of_fleeing(game: Flat, seat: Seat) -> str:
    return f"Stop here, for {len(game.state.facing.revealed)} Responsibility."


@move("Shirk the Wrath", faces_the_wrath, has_revealed, likely=False, hint=price_of_fleeing)
def flee(game: Flat, seat: Seat) -> None:
    """P22: after any reveal the victim may stop, for 1 Responsibility a card revealed."""
    count = len(game.state.facing.revealed)
    game.score(seat, responsibility=count)
    told = f"After {counted(count, 'card')}, {game.players[seat]} leaves by the window"
    end_ordeal(game, f"{told}, and gains {count} Responsibility.")


def end_ordeal(game: Flat, outcome: str, turned: Turned = None) -> None:
    wrath = game.state.facing
    game.narrate(tell_ordeal, wrath, outcome, turned)
    if wrath.target:
        game.state.deck.discards += [wrath.target, *wrath.revealed]
    wrath.victims, wrath.target, wrath.revealed = wrath.victims[1:], None, []


def tell_reveal(game: Flat, wrath: Wrath) -> None:
    no_luck = f"That does not make {height(wrath.target or '')} yet."
    told = f"reveals {short(wrath.revealed[-1])}. {no_luck}"
    game.report(wrath.victims[0], told, "ordeal", turning(game, wrath, no_luck), minor=True)


def tell_ordeal(game: Flat, wrath: Wrath, outcome: str, turned: Turned) -> None:
    """The table holds still for the victim's plea."""
    plea = TABLES.line(game, "pleas")
    cue = words.cue(game, wrath.victims[0], "What did you tell the Landlord?", plea)
    cards = on_the_table(wrath) if wrath.revealed else None
    shown = Moment("The Wrath", outcome, seconds=4, sound="whoosh", drawing=moments.RAGE)
    if turned:
        shown = structs.replace(turning(game, wrath, outcome), seconds=6, sound=turned)
    game.say(outcome, mark="ordeal", widget=cards, cues=[cue], wait=True, show=shown)


def turning(game: Flat, wrath: Wrath, result: str) -> Moment:
    """The last card is turned over beside the rest, under what it would have to be."""
    cards = on_the_table(wrath)
    cards.cards[:-1] = [structs.replace(it, mark=f"{it.mark} seen") for it in cards.cards[:-1]]
    hope = way_out(game, game.players[wrath.victims[0]], wrath.revealed[:-1])
    return Moment("The Wrath", hope, cards, result, drawing=moments.RAGE)


def way_out(game: Flat, whom: str, revealed: list[CardCode]) -> str:
    """Which cards would make the target next."""
    target = height(game.state.facing.target or "")
    savers = [str(n) for n in _savers(tuple(sorted(revealed)), target, game.rules.division)]
    ruin = f"A face card loses {len(revealed) + 1} Money."
    if len(savers) == len(NUMBERS):
        return f"Any number card gets {whom} out. {ruin}"
    which = listed(["Ace" if it == "1" else it for it in savers], "or")
    article = "an" if which[0] in "A8" else "a"
    return f"Revealing {article} {which} gets {whom} out. {ruin}"


@lru_cache
def _savers(revealed: tuple[CardCode, ...], target: int, division: Division) -> list[int]:
    return [height(it) for it in NUMBERS if Handful([*revealed, it], division).match(target)]


def on_the_table(wrath: Wrath) -> Cards:
    assert wrath.target
    target = face_up(wrath.target, "target", "chosen")
    return Cards("The Wrath", [target, *map(face_up, wrath.revealed)], look="table")
