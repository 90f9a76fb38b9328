"""The Prisoner's Dilemma, if the house rules have it: a pot to share or to steal (M12 to M15)."""

from typing import Annotated

from tableside.engine import Asked, Coin, Coins, OneOf, Seat, asking, counted, guard, listed, move
from tableside.games.minion import moments
from tableside.games.minion.state import POINTS, POT, Crew, Flip, Reveal, Side
from tableside.props.campaign import Reversal, gm_move, has_a_character, is_evening, is_in_play

SIDES = {"heads": "Heads: stay loyal", "tails": "Tails: sell them out"}


@guard("The Prisoner’s Dilemma is not being played.")
def has_a_pot(game: Crew, seat: Seat) -> bool:
    return game.rules.dilemma


@guard("A Dilemma takes two players or more.")
def has_rivals(game: Crew, seat: Seat) -> bool:
    return len(game.present) > 1


@guard("There are no coins on the table.")
def shows_coins(game: Crew, seat: Seat) -> bool:
    return game.state.reveal is not None


@asking(
    "to choose a coin", "You have no coin in this check.", stand_in="", changeable=True, move="flip"
)
def check(game: Crew) -> Asked[Side | None]:
    """Each player in the check is asked for a coin. The GM stands in by `leave_out`."""
    asked: Asked[Side | None] = Asked(key=game.state.checks)
    for flip in game.state.flips:
        if flip.chosen:
            asked.answer(flip.seat, flip.side)
        else:
            asked.waiting.append(flip.seat)
    return asked


no_check_is_open = check.over("A check is open. Wait for the coins, or call it off.")
dilemma_move = gm_move.also(is_evening, has_a_pot, group="The Dilemma")
during_a_check = gm_move.also(
    check.under_way("No check is open."), decision=check.key, public=False
)


@dilemma_move("Raise the stakes", hint="One more chip in the pot.")
def raise_stakes(game: Crew, seat: Seat) -> None:
    """The GM adds a chip to the pot whenever the stakes rise (M12)."""
    game.post(game.state, POT, 1, "The stakes rise")
    game.say(f"The stakes rise. The pot holds {game.state[POT]}.", minor=True)


@dilemma_move(
    "Call a check", no_check_is_open, has_rivals, hint="Things have gone wrong. Who stays loyal?"
)
def call_check(game: Crew, seat: Seat) -> None:
    """When things go wrong, the GM has everyone present choose a coin (M13)."""
    state = game.state
    state.checks += 1
    state.flips, state.reveal = [Flip(minion.seat) for minion in game.present], None
    stakes = f"{counted(state[POT], 'chip')} in the pot"
    game.say(f"Loyalty is tested, with {stakes}.", mark="check", show=moments.check(stakes))


@move("Choose your coin", check)
def flip(game: Crew, seat: Seat, side: Annotated[Side, OneOf("In secret", SIDES)]) -> None:
    """Nobody else sees the choice, and it can be changed until the last is in (M13)."""
    own = next(it for it in game.state.flips if it.seat == seat)
    own.chosen, own.side = True, side


def a_straggler(game: Crew, seat: Seat) -> OneOf:
    flips = game.state.flips
    return game.choice_of([it.seat for it in flips if not it.chosen and len(flips) > 1])


@during_a_check("Leave someone out")
def leave_out(game: Crew, seat: Seat, who: Annotated[Seat, a_straggler]) -> None:
    """The GM may go on without one who has not chosen, and who then has no share (M13)."""
    game.state.flips = [it for it in game.state.flips if it.seat != who]
    game.say(f"{game.characters[who].name} is left out of the check, and has no share.")


@during_a_check("Call it off", likely=False)
def call_off(game: Crew, seat: Seat | None = None) -> None:
    """The GM may end a check with no coin shown (M13)."""
    if game.state.flips:
        game.state.flips = []
        game.say("The check is called off, and no coin is shown.")


@gm_move("Put the coins away", shows_coins, decision=check.key, likely=False)
def clear_coins(game: Crew, seat: Seat) -> None:
    """The coins stay on show while the players play out their choices (M14)."""
    game.state.reveal = None


def settle(game: Crew) -> None:
    """Whoever has gone drops out. When the last coin is in, all are shown at once (M13)."""
    state = game.state
    if state.flips:
        staying = [it for it in state.flips if is_in_play(game, it.seat)]
        if not (staying and game.rules.dilemma):
            call_off(game)
        elif all(it.chosen for it in staying):
            _share_out(game, Reveal({it.seat: it.side for it in staying if it.side}, state[POT]))
        else:
            state.flips = staying
    if state.reveal and not state.reveal.sides.keys() <= state.characters.keys():
        state.reveal = None


def shares(reveal: Reveal) -> dict[Seat, int]:
    """If all are loyal they share the pot equally, and the remainder stays in it (M14).

    One traitor takes it all. With two or more, it is lost.
    """
    if not reveal.traitors:
        return dict.fromkeys(reveal.sides, reveal.pot // len(reveal.sides))
    return {seat: reveal.pot if reveal.traitors == [seat] else 0 for seat in reveal.sides}


def _share_out(game: Crew, reveal: Reveal) -> None:
    state, taken, traitors = game.state, shares(reveal), reveal.traitors
    state.flips, state.reveal, reveal.after = [], reveal, state.progress
    reason = "Sold the others out" if traitors else "Stayed loyal"
    for seat, share in taken.items():
        game.post(game.characters[seat], POINTS, share, reason, "won")
        game.count(f"pot to {seat}", share)
    game.post(state, POT, -sum(taken.values()), "Taken" if traitors else "Shared")
    if traitors:
        game.post_to(state, POT, 0, "Lost to treachery")
    game.count(("shared", "stolen", "squandered")[min(len(traitors), 2)])
    game.narrate(_turn_the_coins, reveal)


def _turn_the_coins(game: Crew, reveal: Reveal) -> None:
    verdict, shown = outcome(game, reveal), coins(game, reveal)
    game.say(verdict, widget=shown, mark="dilemma", show=moments.coins(shown, reveal, verdict))


def restore(game: Crew, reversal: Reversal) -> None:
    """If the GM reverses the sharing of the latest pot, its coins are put away."""
    if reversal.is_the_latest("dilemma", "check"):
        game.state.reveal = None


def outcome(game: Crew, reveal: Reveal) -> str:
    traitors = [game.characters[seat].name for seat in reveal.traitors]
    if not traitors:
        each, left = divmod(reveal.pot, len(reveal.sides))
        return f"Everyone stays loyal: {counted(each, 'chip')} each, and {left} left in the pot."
    if len(traitors) == 1:
        return f"{traitors[0]} sells the others out, and takes the pot of {reveal.pot}."
    return f"{listed(traitors)} sell the others out, and the pot of {reveal.pot} is lost."


def coins(game: Crew, reveal: Reveal) -> Coins:
    shown = [
        Coin(game.characters[seat].name, reveal.sides[seat], f"+{share}" if share else "")
        for seat, share in shares(reveal).items()
    ]
    return Coins("The coins", shown)


def _trade_or_not(game: Crew, seat: Seat) -> str:
    return f"{'Don’t trade' if game.characters[seat].trades else 'Trade'} my unused points for XP"


@move(
    _trade_or_not,
    has_a_character,
    has_a_pot,
    kind="table",
    public=True,
    hint="At the end of an evening, three points make 1 XP. The rest are lost either way.",
)
def switch_trading(game: Crew, seat: Seat) -> None:
    """A player's unused points are traded for XP unless they say not (M15)."""
    game.characters[seat].trades = not game.characters[seat].trades
