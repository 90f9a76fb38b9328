"""B22: the built-in Landlord. The players give its laughs, and judge Secret Goals at a hearing."""

from typing import Annotated

from tableside.engine import Asked, OneOf, Seat, asking, guard, move, no_answer
from tableside.games.brofessionals import words
from tableside.games.brofessionals.chair import OtherPlayer, aside
from tableside.games.brofessionals.effort import work, wrath
from tableside.games.brofessionals.effort.state import Flat, Hearing


def settle(game: Flat) -> None:
    """It calls everyone in each of 3 rounds, and then the Wrath. After 1 Wrath comes the hearing.

    Both numbers are house rules. What a person did as Landlord before it took over counts (B23).
    """
    state = game.state
    if not state.built_in:
        # A person who steps back in judges the goals that are left.
        state.hearing = None
        return
    while game.status == "playing" and not (state.work or game.untold):
        is_time_to_end = state.may_end and state.wraths >= game.rules.wraths
        if state.hearing:
            if state.hearing.undecided or state.hearing.voters:
                return
            judge(game, state.hearing)
        elif is_time_to_end and state.yet_to_work:
            call_on(game, state.yet_to_work[0])
        elif is_time_to_end:
            # Older saves mark a goal as achieved, but not as judged.
            unjudged = [s for s, bro in state.bros.items() if not (bro.judged or bro.achieved)]
            state.hearing = Hearing(unjudged)
        elif state.to_call:
            seat = state.to_call.pop(0)
            if state.bros[seat].calls < state.rounds:  # A person may have called them already.
                call_on(game, seat)
        elif state.rounds < game.rules.rounds:
            state.rounds, state.to_call = state.rounds + 1, game.playing
            for bro in state.bros.values():
                bro.has_laughed = False
        else:
            wrath.call_wrath(game)


def call_on(game: Flat, seat: Seat) -> None:
    """A Work has one target. One time in four it has two."""
    work.call(game, seat, 2 if game.chance.roll(4).shows(1) else 1)


@guard("You can give one laugh a round, during a Work, when there is no Landlord to do it.")
def has_a_laugh_left(game: Flat, seat: Seat) -> bool:
    state = game.state
    return state.built_in and state.work is not None and not state.bros[seat].has_laughed


@aside(
    "That made me laugh",
    has_a_laugh_left,
    decision=lambda game, seat: f"laugh-{game.state.wraths}-{game.state.rounds}",
    group="Give a laugh",
    hint="They gain 1 Effort. You have one to give each round.",
)
def laugh(game: Flat, seat: Seat, player: OtherPlayer) -> None:
    game.state.bros[seat].has_laughed = True
    game.score(player, effort=1)
    game.report(player, f"makes {game.players[seat]} laugh, and gains 1 Effort.", "laugh")


def hearing(game: Flat) -> Hearing:
    assert game.state.hearing
    return game.state.hearing


@asking("to claim a goal, or not", "It is not the time to claim a goal.", secret=False)
def claiming(game: Flat) -> Asked[None] | None:
    return Asked(hearing(game).undecided) if game.state.hearing else None


def what_is_at_stake(game: Flat, seat: Seat) -> str:
    goal = game.state.bros[seat].goal
    return f"“{goal}” If the others agree that you pulled it off, your Drudgery is halved."


@move("Claim my goal", claiming, likely=False, hint=what_is_at_stake)
def claim(game: Flat, seat: Seat) -> None:
    """Once all have decided, each goal that is claimed is shown and put to a vote."""
    hearing(game).claims.append(seat)
    make_no_claim(game, seat)


@move("Keep it to myself", claiming, likely=False, stand_in="Make no claim for {name}")
def make_no_claim(game: Flat, seat: Seat) -> None:
    claiming.skip(game, seat)
    if not hearing(game).undecided:
        hear_next(game, hearing(game))


def hear_next(game: Flat, heard: Hearing) -> None:
    if heard.claims:
        seat = heard.claims[0]
        bro = game.state.bros[seat]
        heard.voters, heard.votes = [other for other in game.playing if other != seat], []
        bro.goal_is_out = True
        told = f"{game.players[seat]} had a Secret Goal all along. {bro.goal}"
        cue = words.cue(game, seat, "Tell the others how you pulled it off.")
        game.say(told, mark="goal", cues=[cue])


@asking("to vote", "There is nothing for you to vote on.", stand_in="Abstain for {name}")
def voting(game: Flat) -> Asked[bool] | None:
    heard = game.state.hearing
    return Asked(heard.voters, f"on-{heard.claims[0]}") if heard and heard.claims else None


Vote = Annotated[str, OneOf("Your vote", ("yes", "no"), str.title)]


@move(
    lambda game, seat: f"Did {game.players[hearing(game).claims[0]]} pull it off?",
    voting,
    people_only=True,
    hint=lambda game, seat: game.state.bros[hearing(game).claims[0]].goal,
)
def vote(game: Flat, seat: Seat, answer: Vote) -> None:
    hearing(game).votes.append(answer == "yes")
    voting.skip(game, seat)


abstain = no_answer("Abstain", voting, public=True)


def judge(game: Flat, heard: Hearing) -> None:
    """A goal is achieved if at least half of those who vote agree. Then comes the end."""
    if not heard.claims:
        return wrath.end_game(game)
    bro = game.state.bros[heard.claims.pop(0)]
    name, ayes, noes = game.players[bro.seat], heard.votes.count(True), heard.votes.count(False)
    bro.achieved, bro.judged = ayes >= noes, True
    if not heard.votes:
        told = f"Nobody can be bothered to dispute it. {name} pulled it off."
    elif bro.achieved:
        told = f"The flat agrees, {ayes} to {noes}, that {name} pulled it off."
    else:
        told = f"The flat is not having it: {name} loses the vote, {ayes} to {noes}."
    game.say(told, mark="goal")
    return hear_next(game, heard)
