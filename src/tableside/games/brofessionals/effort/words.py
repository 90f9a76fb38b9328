"""Words for the end of draft 0.9."""

from typing import TYPE_CHECKING

from tableside.engine import Counters, Cue, Seat, Tally
from tableside.games.brofessionals import words
from tableside.games.brofessionals.matching import named
from tableside.props.cards import JOKER

if TYPE_CHECKING:
    from tableside.games.brofessionals.effort.landlord import Landlord


def wrath_hint(game: "Landlord", seat: Seat) -> str:
    hint = "It falls on whoever has the most Blame. Then you can end the game"
    if idle := game.state.yet_to_work:
        return f"{hint}, once you have called a Work on {words.names(game, idle)}."
    return f"{hint}."


def landlords_choice(game: "Landlord") -> str:
    """What the table is waiting for, between Works."""
    if not game.state.may_end:
        return "to call a Work"
    if idle := game.state.yet_to_work:
        return f"to call a Work on {words.names(game, idle)}, since all must work before the end"
    return "to call a Work or end the game"


def claim(game: "Landlord", seat: Seat) -> None:
    name = game.players[seat]
    game.say(
        f"{name} had a Secret Goal all along. {game.state.bros[seat].goal}",
        mark="goal",
        cues=[Cue(seat, name, "Tell the others how you pulled it off.")],
    )


def judgement(game: "Landlord", seat: Seat, votes: list[bool]) -> None:
    name, count = game.players[seat], f"{sum(votes)} to {len(votes) - sum(votes)}"
    if not votes:
        game.say(f"Nobody can be bothered to dispute it. {name} pulled it off.", mark="goal")
    elif game.state.bros[seat].achieved:
        game.say(f"The flat agrees, {count}, that {name} pulled it off.", mark="goal")
    else:
        game.say(f"The flat is not having it: {name} loses the vote, {count}.", mark="goal")


def reckoning(game: "Landlord") -> None:
    """B21."""
    game.say("The reckoning", chapter=True, mark="reckoning")
    for seat, bro in game.state.bros.items():
        held = f"is left holding {named(bro.hand)}" if bro.hand else "is left with empty hands"
        joker = " That Joker doubles the Drudgery." * (JOKER in bro.hand)
        goal = "" if bro.goal_is_out else f" Their Secret Goal: {bro.goal}"
        game.say(f"{game.players[seat]} {held}.{joker}{goal}", mark="reveal")
    game.say("The Landlord opens the book.", mark="landlord", widget=final_scores(game))
    words.endings(game, verdict(game), *game.fates())


def verdict(game: "Landlord") -> str:
    won, lost = game.fates()
    if not lost:
        return "Everyone did equally little. They all win, and nobody takes the job."
    wins, has = "wins" if len(won) == 1 else "win", "has" if len(lost) == 1 else "have"
    return (
        f"{words.names(game, won)} did the least, and {wins}. "
        f"{words.names(game, lost)} {has} to get a job."
    )


def final_scores(game: "Landlord") -> Counters:
    won, lost = game.fates()
    rows = []
    for seat, bro in sorted(game.state.bros.items(), key=lambda item: item[1].final_drudgery()):
        notes = ["Joker: doubled"] * (JOKER in bro.hand) + ["goal: halved"] * bro.achieved
        mark = "won" if seat in won else "lost" if seat in lost else ""
        numbers: list[int | None] = [bro.blame, bro.drudgery, bro.final_drudgery()]
        rows.append(Tally(game.players[seat], seat, numbers, ", ".join(notes), mark))
    return Counters("Final scores", ["Blame", "Drudgery", "Final"], rows)
