"""A Work, alone or in a team. Making every target pays Money. Shirking brings Responsibility.

A target is a number card, made from cards in hand with + − × ÷. Responsibility draws the Wrath.
"""

from typing import Annotated

from tableside.engine import Seat, SomeOf, Turns, asking, guard, move, unless
from tableside.games.brofessionals import moments, sets, words
from tableside.games.brofessionals.chair import OtherPlayer
from tableside.games.brofessionals.panic import wrath
from tableside.games.brofessionals.panic.state import Flat
from tableside.games.brofessionals.working import deck_has_cards, matches
from tableside.props.cards import CardCode, is_number, named


@asking("to work", "It is not your turn.", stand_in="", secret=False)
def is_working(game: Flat) -> Turns | None:
    """P9: once each member has shown a card, they take turns."""
    work = game.state.work_at("working")
    return Turns(work.members, work.turn) if work and not (work.to_show or work.rival) else None


@guard("You are not part of this Work.")
def is_a_member(game: Flat, seat: Seat) -> bool:
    return game.state.work_at("working") is not None and seat in game.work.members


@guard("That is for a player who works alone.")
def is_alone(game: Flat, seat: Seat) -> bool:
    return not game.work.is_team


def within_reach(game: Flat, seat: Seat) -> list[CardCode]:
    # Shown cards first: they are lost anyway, while each one in hand sheds Responsibility.
    return game.work.shown + game.hand(seat)


def spend(game: Flat, seat: Seat, some: list[CardCode]) -> None:
    """Laying cards ends the player's turn."""
    work = game.work
    for card in some:
        (work.shown if card in work.shown else game.hand(seat)).remove(card)
    work.spent += some
    work.passed = []
    work.next_turn()


def stakes(game: Flat) -> str:
    return f"Success pays {len(game.work.targets)} Money."


def matched(game: Flat, seat: Seat) -> None:
    if not game.work.unmatched:
        succeed(game, seat)


def succeed(game: Flat, seat: Seat, jackpot: int = 0) -> None:
    """P7, P11: every member gains 1 Money a target, and sheds 1 Responsibility a card in hand."""
    members, money = game.work.members, len(game.work.targets) + jackpot
    for member in members:
        game.score(member, money=money, responsibility=-len(game.hand(member)))
    game.count("success")
    shed = "and 1 Responsibility shed for each card in hand"
    effect = f"{money} Money for {game.names(members)}, {shed}."
    game.narrate(words.success, seat, effect, f"+{money} Money for {game.names(members)}")
    game.clear_away(members)


@guard("Only when you cannot match.")
def may_draw(game: Flat, seat: Seat) -> bool:
    """Or whenever they like, by a house rule."""
    return game.rules.draw == "free" or game.is_stuck(seat)


DRAWING = "It costs 1 Responsibility."
SHOWING = "Tap them first. Any member can use them, but they leave your hand for good."
PASSING = "If you all pass in a row, each gains 1 Responsibility and draws a card."
is_in_a_team = unless(is_alone, "That is for a team.")


@move("Draw a card", is_working, is_alone, may_draw, deck_has_cards, likely=False, hint=DRAWING)
def draw(game: Flat, seat: Seat) -> None:
    """P6: a player alone who cannot match draws, and gains 1 Responsibility."""
    game.score(seat, responsibility=1)
    game.deal(seat)
    game.report(seat, "draws a card, for 1 Responsibility.", minor=True)


@guard("Wait for your turn to show.")
def may_show(game: Flat, seat: Seat) -> bool:
    return seat not in game.work.to_show[1:]


def cards_to_show(game: Flat, seat: Seat) -> SomeOf:
    return SomeOf("Cards", game.hand(seat), 1, max(1, len(game.hand(seat))))


@move("Show cards to the team", is_a_member, is_in_a_team, may_show, hint=SHOWING)
def show(game: Flat, seat: Seat, cards: Annotated[list[CardCode], cards_to_show]) -> None:
    """P9: each member in turn shows at least one, and may show more at any time."""
    game.take(seat, cards)
    game.work.shown += cards
    game.work.to_show = [other for other in game.work.to_show if other != seat]
    game.report(seat, f"shows {named(cards)}.", minor=True)


@move(
    "Pass",
    is_working,
    is_in_a_team,
    likely=False,
    passes=True,
    stand_in="Pass for {name}",
    hint=PASSING,
)
def pass_turn(game: Flat, seat: Seat) -> None:
    game.work.passed.append(seat)
    game.work.next_turn()
    game.report(seat, "passes.", minor=True)
    meet_if_all_passed(game)


def has_nothing_to_play(game: Flat) -> Seat | None:
    """The helper on turn, if by a house rule the table passes for them. The leader never is."""
    turns = is_working.who(game) if game.rules.passing == "automatic" else None
    if not turns or (seat := turns.waiting[0]) == game.work.leader:
        return None
    has_a_play = (
        matches(game, seat)
        or not all(map(is_number, game.hand(seat)))
        or any(game.may(seat, it) for it in ("lucky_set", "unlucky_set"))
    )
    return None if has_a_play else seat


def meet_if_all_passed(game: Flat) -> None:
    """P10: each gains 1 Responsibility and draws. With nothing to draw, the team has shirked."""
    work = game.work
    if not (work.is_team and set(work.members) <= set(work.passed)):
        return
    if game.state.deck.is_dry:
        shirk(game, work.leader)
        return
    work.passed = []
    for member in work.members:
        game.score(member, responsibility=1)
        game.deal(member)
    game.count("meeting")
    game.say("The team holds a meeting. Each gains 1 Responsibility and draws a card.", minor=True)


@guard("Only the leader can shirk for a team.")
def leads(game: Flat, seat: Seat) -> bool:
    return seat == game.work.leader


@move(
    lambda game, seat: "Shirk for the whole team" if game.work.is_team else "Shirk",
    is_a_member,
    leads,
    likely=False,
    hint=lambda game, _: f"Walk away, for 1 Responsibility{' each' if game.work.is_team else ''}.",
)
def shirk(game: Flat, seat: Seat) -> None:
    """P6, P10: the Work ends, for 1 Responsibility each."""
    members = game.work.members
    for member in members:
        game.score(member, responsibility=1)
    effect = f"Shirked: 1 Responsibility for {game.names(members)}."
    game.narrate(words.shirk, seat, effect, f"+1 Responsibility{' each' * game.work.is_team}")
    game.clear_away(members)


@sets.lucky_move("succeed at once, with 1 more Money a card.")
def lucky_set(game: Flat, seat: Seat, cards: sets.Lucky = None) -> None:
    """P17: a jackpot. The Work succeeds, with 1 more Money for each card in the set."""
    cards = sets.lucky(game, seat, cards)
    game.spend(seat, cards)
    game.say(
        f"Jackpot! {game.players[seat]} lays a lucky set: {named(cards)}.",
        mark="set",
        show=moments.a_set(game, seat, cards),
    )
    succeed(game, seat, jackpot=len(cards))


@guard("There can be only one unlucky set in a Work.")
def no_unlucky_set_yet(game: Flat, seat: Seat) -> bool:
    return not game.work.had_unlucky_set


@guard("That would end the game before everyone has attempted a Work.")
def ends_nothing_early(game: Flat, seat: Seat) -> bool:
    if game.rules.early_end or game.state.panic + 1 < game.rules.panic_limit:
        return True
    return all(bro.has_worked for bro in game.state.bros.values())


def what_follows(game: Flat) -> str:
    if game.state.panic + 1 >= game.rules.panic_limit:
        return "Panic reaches its limit: everyone faces the Wrath, and the game ends."
    return "Panic rises, they face the Wrath, and Satisfaction is handed out at once."


@sets.unlucky_move(what_follows, no_unlucky_set_yet, ends_nothing_early)
def unlucky_set(game: Flat, seat: Seat, *, cards: sets.Unlucky = None, victim: OtherPlayer) -> None:
    """P18: Panic rises, and another player faces the Wrath. Then the Work goes on."""
    cards, why = sets.unlucky(game, seat, cards)
    game.spend(seat, cards)
    game.work.had_unlucky_set = True
    framing = f"and mentions {game.players[victim]} to the Landlord"
    game.report(
        seat,
        f"lays an unlucky set ({why}), {framing}.",
        "set",
        moments.a_set(game, seat, cards, why),
    )
    wrath.raise_panic(game, victim)
