"""The Wrath, which falls on the most Blame. The game can end only after the Landlord calls one."""

from tableside.engine import Counters, Seat, Tally, guard
from tableside.games.brofessionals import words
from tableside.games.brofessionals.chair import landlords_move
from tableside.games.brofessionals.effort.state import Flat
from tableside.props.cards import JOKER, named


def bring(game: Flat, victims: list[Seat]) -> None:
    """B17: a victim loses 3 Effort and gains Drudgery. How much is a house rule."""
    game.narrate(words.wrath, victims)
    for seat in victims:
        bro, rule = game.state.bros[seat], game.rules.wrath_drudgery
        lost = min(3, bro.effort)
        gained = {"three": 3, "effort-lost": lost, "blame": bro.blame}[rule]
        game.score(seat, effort=-lost, drudgery=gained)
        # The amount would give a hidden Blame away.
        gains = f"gains {'their Blame in' if rule == 'blame' else gained} Drudgery."
        game.report(seat, f"loses {lost} Effort and {gains}" if lost else gains, minor=True)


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
    bring(game, victims)
    for bro in state.bros.values():
        bro.calls = 0
        if game.rules.blame_resets and bro.seat in victims:
            bro.blame = 0
    state.wraths += 1
    state.rounds, state.to_call, state.after_wrath = 0, [], True


@guard("The game can end only after you have called the Wrath.")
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
    winners = game.most(lambda bro: -bro.final_drudgery())
    return winners, [s for s in game.most(lambda bro: bro.final_drudgery()) if s not in winners]


def reckoning(game: Flat) -> None:
    game.say("The reckoning", chapter=True, mark="reckoning")
    for seat, bro in game.state.bros.items():
        held = f"is left holding {named(bro.hand)}" if bro.hand else "is left with empty hands"
        joker = " That Joker doubles the Drudgery." if JOKER in bro.hand else ""
        goal = "" if bro.goal_is_out else f" Their Secret Goal: {bro.goal}"
        game.report(seat, f"{held}.{joker}{goal}", "reveal")
    game.say("The Landlord opens the book.", mark="landlord", widget=final_scores(game))
    words.endings(game, verdict(game), *fates(game))


def verdict(game: Flat) -> str:
    won, lost = fates(game)
    if not lost:
        return "Everyone did equally little. They all win, and nobody takes the job."
    wins, has = "win" if won[1:] else "wins", "have" if lost[1:] else "has"
    return f"{game.names(won)} did the least, and {wins}. {game.names(lost)} {has} to get a job."


def final_scores(game: Flat) -> Counters:
    (won, lost), rows = fates(game), []
    for seat, bro in sorted(game.state.bros.items(), key=lambda item: item[1].final_drudgery()):
        changes = {"Joker: doubled": JOKER in bro.hand, "goal: halved": bro.achieved}
        note = ", ".join(change for change in changes if changes[change])
        mark = "won" if seat in won else "lost" if seat in lost else ""
        numbers: list[int | None] = [bro.blame, bro.drudgery, bro.final_drudgery()]
        rows.append(Tally(game.players[seat], seat, numbers, note, mark))
    return Counters("Final scores", ["Blame", "Drudgery", "Final"], rows)
