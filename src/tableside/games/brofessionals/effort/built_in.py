"""B22: the built-in Landlord calls the Works and the Wrath. The players give its laughs."""

from tableside.engine import Asked, Seat, asking, guard, move, no_answer
from tableside.games.brofessionals.chair import OtherPlayer, aside
from tableside.games.brofessionals.effort import hearing, work, wrath
from tableside.games.brofessionals.effort.state import Flat


def settle(game: Flat) -> None:
    """It calls everyone in each of 3 rounds, and then the Wrath. After 1 Wrath comes the hearing.

    Both numbers are house rules. What a person did as Landlord before it took over counts (B23).
    """
    state = game.state
    if not state.built_in:
        # A person who steps back in judges the goals that are left, and says when it ends.
        state.hearing = None
        state.playing_on.close()
        return
    while game.status == "playing" and not (state.work or game.untold or state.playing_on.waiting):
        is_time_to_end = state.may_end and state.wraths >= last_wrath(game)
        if state.hearing:
            if state.hearing.undecided or state.hearing.voters:
                return
            hearing.judge(game, state.hearing)
        elif is_time_to_end and state.yet_to_work:
            call_on(game, state.yet_to_work[0])
        elif state.playing_on.all_in:
            count_the_votes(game)
        elif is_time_to_end and game.rules.play_on == "ask" and not state.chose_to_end:
            state.playing_on.ask(game.playing)
        elif is_time_to_end:
            hearing.open_it(game)
        elif state.to_call:
            seat = state.to_call.pop(0)
            if state.bros[seat].calls < state.rounds:  # A person may have called them already.
                call_on(game, seat)
        elif state.rounds < game.rules.rounds:
            begin_a_round(game)
        else:
            wrath.call_wrath(game)


def last_wrath(game: Flat) -> int:
    return game.rules.wraths + game.state.extra_wraths


def begin_a_round(game: Flat) -> None:
    """B23: the calls go in seat order, which favours the last seat, or are drawn afresh."""
    state = game.state
    state.rounds, state.to_call = state.rounds + 1, game.playing
    if game.rules.order == "shuffled":
        seats = game.playing
        state.to_call = [seats.pop(game.chance.choose(range(len(seats)))) for _ in game.playing]
    for bro in state.bros.values():
        bro.has_laughed, bro.is_amused = False, game.rules.luck and game.chance.happens(50)


def call_on(game: Flat, seat: Seat) -> None:
    """A Work has one target, or two one time in four. House rules make it easier (B10)."""
    is_spared = game.rules.mercy and len(game.hand(seat)) < game.rules.hand_size
    work.call(game, seat, 2 if not is_spared and game.chance.roll(4).shows(1) else 1)
    if (effort := game.rules.handout) and game.state.work:
        game.score(seat, effort=effort)
        game.report(seat, f"is given {effort} Effort to start with.", "laugh", minor=True)


@asking("to end it, or play on", "Nobody is asking whether to play on.", secret=False)
def playing_on(game: Flat) -> Asked[bool]:
    return game.state.playing_on


@move("One more Wrath", playing_on, people_only=True, likely=False)
def play_on(game: Flat, seat: Seat) -> None:
    """B23: by a house rule, the people at the table choose between ending and one more (B18)."""
    game.state.playing_on.answer(seat, True)


@move("Go to the reckoning", playing_on, people_only=True, likely=False)
def call_it_a_night(game: Flat, seat: Seat) -> None:
    game.state.playing_on.answer(seat, False)


leave_it_to_the_others = no_answer("I don’t mind", playing_on)


def count_the_votes(game: Flat) -> None:
    """It takes a majority of those who mind to play on."""
    state, votes = game.state, list(game.state.playing_on.close().values())
    state.chose_to_end = 2 * sum(votes) <= len(votes)
    if not state.chose_to_end:
        state.extra_wraths = state.wraths + 1 - game.rules.wraths
        game.say("The flat has one more idea, and plays on.", mark="landlord")


@guard("You can give one laugh a round, during a Work, when there is no Landlord to do it.")
def has_a_laugh_left(game: Flat, seat: Seat) -> bool:
    state = game.state
    return state.built_in and state.work is not None and not state.bros[seat].has_laughed


@aside(
    "That made me laugh",
    has_a_laugh_left,
    decision=lambda game, seat: f"laugh-{game.state.wraths}-{game.state.rounds}",
    hint="They gain 1 Effort. You have one to give each round.",
)
def laugh(game: Flat, seat: Seat, player: OtherPlayer) -> None:
    game.state.bros[seat].has_laughed = True
    game.score(player, effort=1)
    game.report(player, f"makes {game.players[seat]} laugh, and gains 1 Effort.", "laugh")
