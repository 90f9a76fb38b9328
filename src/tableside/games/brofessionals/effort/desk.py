"""The one screen of a person who is the Landlord: a row for each flatmate."""

from tableside.engine import Badge, Scene, Seat, Tap, counted
from tableside.games.brofessionals import view
from tableside.games.brofessionals.effort.state import EffortBro, Flat

EXPOSING = "Show this Secret Goal to everyone? It cannot be hidden again."


def lay_out(game: Flat, landlord: Seat, found: Scene) -> None:
    for badge in found.badges:
        fill_in(game, game.state.bros[badge.seat], badge)
    if game.state.work:
        found.taps = [
            Tap("Strike the Vice", "strike_vice", note=game.work.vice),
            Tap("Let it ride for everyone", "hurry", stays=True),
        ]
    elif game.open_cue(landlord):
        found.taps = [
            Tap("Call the Wrath", "call_wrath", note="Best kept for later."),
            Tap("Told it aloud", "skip"),
        ]
    else:
        is_due = any(bro.blame for bro in game.state.bros.values())
        on_whom = "on the most Blame" if is_due else "Nobody has any Blame yet."
        found.taps = [
            Tap("End the game", "end_game", note="Rule on goals first.", stays=True),
            Tap("Call the Wrath", "call_wrath", note=on_whom, stays=True),
        ]
    found.tips = view.tips(
        "tips-effort", call=not (game.state.work or game.cues), judge=game.state.works
    )


def fill_in(game: Flat, bro: EffortBro, badge: Badge) -> None:
    whose = {"player": bro.seat}
    ruling = "Achieved" if bro.achieved else "Not achieved" if bro.judged else "Secret Goal"
    badge.fact = f"{ruling}{', exposed' * bro.goal_is_out}: {bro.goal}"
    badge.doing = badge.doing or ("" if bro.has_worked else "yet to work")
    badge.quick = [
        Tap("Work", "call_work", {"worker": bro.seat}, ("trouble", "targets"), advice(game, bro)),
        Tap("Laugh", "give_effort", whose | {"amount": 1}),
    ]
    badge.taps = [
        Tap("Goal achieved", "judge_goal", {**whose, "ruling": "achieved"}, note=bro.goal),
        Tap("Goal not achieved", "judge_goal", {**whose, "ruling": "not-achieved"}),
        Tap("Goal exposed", "judge_goal", {**whose, "ruling": "exposed"}, confirm=EXPOSING),
        Tap("Give Effort", "give_effort", whose, ("amount",)),
        Tap("Who sees their scores?", "show_scores", whose, ("to",)),
        Tap("Who sees everyone’s?", "show_scores", {"player": "all"}, ("to",)),
    ]


def advice(game: Flat, bro: EffortBro) -> str:
    """C1: the crazier the plan, the more targets."""
    holds = f"{game.players[bro.seat]} has {counted(len(bro.hand), 'card')} and {bro.effort} Effort"
    scale = "1 target for a sound plan, 2 for a silly one, and 3 or more for madness."
    return f"{scale} Each takes a card or more, and {holds}."
