"""The Wrath, which falls on the most Blame. The game can end only after the Landlord calls one."""

from typing import Final

from tableside.engine import Counters, Moment, Seat, Tally, counted, guard
from tableside.games.brofessionals import moments, words
from tableside.games.brofessionals.chair import landlords_move
from tableside.games.brofessionals.effort.state import EffortBro, Flat
from tableside.props.cards import JOKER, named


def bring(game: Flat, victims: list[Seat], why: str) -> None:
    """B17: a victim loses 3 Effort and gains Drudgery. How much is a house rule."""
    rule, costs, in_short = game.rules.wrath_drudgery, {}, {}
    for seat in victims:
        bro = game.state.bros[seat]
        lost = min(3, bro.effort)
        gained = {"three": 3, "effort-lost": lost, "blame": bro.blame}[rule]
        game.score(seat, effort=-lost, drudgery=gained)
        # The amount would give a hidden Blame away.
        gains = f"gains {'their Blame in' if rule == 'blame' else gained} Drudgery"
        in_short[seat] = f"−{lost}\xa0Effort, " * bool(lost)
        in_short[seat] += f"+{'?' if rule == 'blame' else gained}\xa0Drudgery"
        costs[seat] = f"loses {lost} Effort and {gains}" if lost else gains
    game.narrate(words.wrath, in_short, why)
    for seat, cost in costs.items():
        game.report(seat, f"{cost}.", minor=True)


@guard("Wait until this Work is over.")
def between_works(game: Flat, seat: Seat) -> bool:
    return game.state.work is None and game.state.hearing is None


@guard("The Wrath has only just fallen.")
def has_calmed_down(game: Flat, seat: Seat) -> bool:
    return not game.state.after_wrath


def what_follows(game: Flat, seat: Seat) -> str:
    hint = "It falls on whoever has the most Blame. Then you can end the game"
    idle = game.names(game.state.yet_to_work)
    return f"{hint}, once you have called a Work on {idle}." if idle else f"{hint}."


@landlords_move(
    "Call the Wrath",
    between_works,
    has_calmed_down,
    likely=False,
    hint=what_follows,
    confirm="Has your patience run out?",
)
def call_wrath(game: Flat, seat: Seat | None = None) -> None:
    """B16: it falls on whoever has the most Blame, and on all of them if they tie."""
    state, victims = game.state, game.most(lambda bro: bro.blame)
    game.close_cues()
    game.say("The Landlord’s patience runs out", chapter=True, mark="wrath")
    bring(game, victims, "They tie for the most Blame." if victims[1:] else "For the most Blame.")
    for bro in state.bros.values():
        bro.calls = bro.shirks = 0
        if game.rules.blame_resets and bro.seat in victims:
            bro.blame = 0
    state.wraths += 1
    state.rounds, state.to_call, state.after_wrath = 0, [], True


@guard("Call the Wrath first.")
def wrath_has_fallen(game: Flat, seat: Seat) -> bool:
    return game.state.may_end


@guard("Everyone must attempt a Work first.")
def all_have_worked(game: Flat, seat: Seat) -> bool:
    return not game.state.yet_to_work


@landlords_move(
    "End the game",
    between_works,
    wrath_has_fallen,
    all_have_worked,
    likely=False,
    hint="Judge the Secret Goals first: an achieved one halves Drudgery.",
    confirm="End the game, and show everything?",
)
def end_game(game: Flat, seat: Seat | None = None) -> None:
    """B18: after a Wrath, the group ends the game or plays on to the next."""
    game.state.hearing = None
    game.finish()
    game.narrate(reckoning)


def fates(game: Flat) -> tuple[list[Seat], list[Seat]]:
    """B21: the least final Drudgery wins, and the most must find work. Ties share either fate.

    Drudgery is doubled for a Joker in hand, and then halved, rounding down, for a goal (B20).
    """
    done = {seat: work_done(game, bro) for seat, bro in game.state.bros.items()}
    least, most = min(done.values()), max(done.values())
    return [s for s in done if done[s] == least], [s for s in done if least < done[s] == most]


def work_done(game: Flat, bro: EffortBro) -> tuple[int, ...]:
    """B25: by a house rule, a tie goes to more Effort left, and then to more cards."""
    ties = (-bro.effort, -len(bro.hand)) if game.rules.tie_break else ()
    return bro.final_drudgery(), *ties


def reckoning(game: Flat) -> None:
    game.say("The reckoning", chapter=True, mark="reckoning")
    for seat, bro in game.state.bros.items():
        held = f"is left holding {named(bro.hand)}" if bro.hand else "is left with empty hands"
        joker = " That Joker doubles the Drudgery." if JOKER in bro.hand else ""
        goal = "" if bro.goal_is_out else f" Their Secret Goal: {bro.goal}"
        game.report(seat, f"{held}.{joker}{goal}", "reveal", turned_over(game, bro))
    book = Moment("The Landlord opens the book", widget=final_scores(game), seconds=6)
    game.say("The Landlord opens the book.", mark="landlord", widget=book.widget, show=book)
    words.endings(game, verdict(game), *fates(game))


def turned_over(game: Flat, bro: EffortBro) -> Moment:
    has_joker = JOKER in bro.hand
    joker = "The Joker! Drudgery doubles." if has_joker else "No Joker."
    goal = "Goal achieved: Drudgery is halved." if bro.achieved else "Goal not achieved."
    hand = moments.laid_out("Their hand", bro.hand) if bro.hand else None
    sound: Final = "lose" if has_joker else "win" if bro.achieved else "chime"
    return Moment(
        game.players[bro.seat], bro.goal, hand, f"{joker} {goal}", 5, sound, seat=bro.seat
    )


def verdict(game: Flat) -> str:
    won, lost = fates(game)
    if not lost:
        return "Everyone did equally little. They all win, and nobody takes the job."
    wins, has = "win" if won[1:] else "wins", "have" if lost[1:] else "has"
    bros = game.state.bros
    level = [bro for bro in bros.values() if bro.final_drudgery() == bros[won[0]].final_drudgery()]
    if len(level) > len(won):
        has_more = all(bro.effort < bros[won[0]].effort for bro in level if bro.seat not in won)
        wins += f" the tie with more {'Effort' if has_more else 'cards'} left"
    return f"{game.names(won)} did the least, and {wins}. {game.names(lost)} {has} to get a job."


def final_scores(game: Flat) -> Counters:
    (won, lost), rows = fates(game), []
    first = int(game.rules.blame_resets)  # What is left of Blame then tells nothing.
    finals = [bro.final_drudgery() for bro in game.state.bros.values()]
    for seat, bro in sorted(game.state.bros.items(), key=lambda item: work_done(game, item[1])):
        is_level = game.rules.tie_break and finals.count(bro.final_drudgery()) > 1
        left = f"{bro.effort} Effort and {counted(len(bro.hand), 'card')} left"
        changes = {
            "Joker: doubled": JOKER in bro.hand,
            "goal: halved": bro.achieved,
            left: is_level,
        }
        note = ", ".join(change for change in changes if changes[change])
        mark = "won" if seat in won else "lost" if seat in lost else ""
        numbers: list[int | None] = [bro.blame, bro.drudgery, bro.final_drudgery()]
        rows.append(Tally(game.players[seat], seat, numbers[first:], note, mark))
    return Counters("Final scores", ["Blame", "Drudgery", "Final"][first:], rows)
