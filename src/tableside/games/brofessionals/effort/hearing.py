"""B22: with the built-in Landlord, the players judge each other's Secret Goals at a hearing."""

from typing import Annotated

from tableside.engine import Asked, Moment, OneOf, Seat, asking, move, no_answer
from tableside.games.brofessionals import words
from tableside.games.brofessionals.effort import wrath
from tableside.games.brofessionals.effort.state import Flat, Hearing


def open_it(game: Flat) -> None:
    # Older saves mark a goal as achieved, but not as judged.
    unjudged = [s for s, bro in game.state.bros.items() if not (bro.judged or bro.achieved)]
    game.state.hearing = Hearing(unjudged)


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


@move("Keep it to myself", claiming, likely=False, passes=True, stand_in="Make no claim for {name}")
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
    elif ayes == noes:
        told = f"The flat is split, {ayes} to {noes}, so {name} gets the benefit of the doubt."
    elif bro.achieved:
        told = f"The flat agrees, {ayes} to {noes}, that {name} pulled it off."
    else:
        told = f"The flat is not having it: {name} loses the vote, {ayes} to {noes}."
    shown = Moment(
        "The vote", bro.goal, None, told, 5, "win" if bro.achieved else "lose", seat=bro.seat
    )
    game.say(told, mark="goal", show=shown)
    return hear_next(game, heard)
