"""Each player works once a round: called in seat order (P4), or earlier as a helper (P8)."""

from typing import Annotated

from tableside.engine import Asked, OneOf, Seat, asking, guard, move, move_with, no_answer, unless
from tableside.games.brofessionals import words
from tableside.games.brofessionals.chair import aside, is_player, landlords_move
from tableside.games.brofessionals.panic import wrath
from tableside.games.brofessionals.panic.state import Flat, PanicWork
from tableside.games.brofessionals.panic.work import has_nothing_to_play, pass_turn

MOST_TARGETS = 10


def settle(game: Flat) -> None:
    """Whatever needs no decision. The built-in Landlord keeps to the standard."""
    state = game.state
    while game.status == "playing" and not game.untold:
        stage = state.work.stage if state.work else ""
        if state.wrath:
            if not wrath.carry_on(game, state.wrath):
                return
        elif stage == "teaming" and not (game.work.asked or game.work.offers):
            close_team(game)
        elif stage == "working" and (idle := has_nothing_to_play(game)) is not None:
            pass_turn(game, idle)
        elif state.built_in and stage == "turning":
            turn_targets(game, None, standard(game))
        elif state.built_in and not state.work and state.uncalled:
            call_work(game, None)
        elif state.built_in and not state.work:
            call_wrath(game, None)
        else:
            return


@guard("Wait until this is over.")
def all_is_quiet(game: Flat, seat: Seat) -> bool:
    return not (game.state.work or game.state.wrath)


@guard("Everyone has worked in this round.")
def someone_is_uncalled(game: Flat, seat: Seat) -> bool:
    return bool(game.state.uncalled)


round_is_over = unless(someone_is_uncalled, "Everyone must attempt a Work first.")


def call_label(game: Flat, seat: Seat) -> str:
    return f"Call {game.players[game.state.uncalled[0]]} to Work"


@landlords_move(call_label, all_is_quiet, someone_is_uncalled)
def call_work(game: Flat, seat: Seat | None) -> None:
    """The next player leads. Who promised to help offers to, and joins if it was mutual."""
    bros = game.state.bros
    leader, *others = game.state.uncalled
    game.close_cues()
    game.state.works += 1
    work = game.state.work = PanicWork([leader])
    game.narrate(words.new_work, leader)
    for other in others:
        if leader not in bros[other].promised_to:
            if not bros[other].works_alone:
                work.asked.append(other)
        elif other in bros[leader].promised_to:
            join(game, other)
        else:
            work.offers.append(other)


@landlords_move("Call the Wrath", all_is_quiet, round_is_over)
def call_wrath(game: Flat, seat: Seat | None) -> None:
    """P19: when everyone has attempted a Work, Panic rises."""
    wrath.raise_panic(game)


def standard(game: Flat) -> int:
    """P5: one target for a player alone, 3 for two, 6 for three, and 10 for more."""
    return {1: 1, 2: 3, 3: 6}.get(len(game.work.members), MOST_TARGETS)


@guard("It is not the time to turn targets.")
def targets_are_due(game: Flat, seat: Seat) -> bool:
    return game.state.work_at("turning") is not None


def how_many(game: Flat, seat: Seat) -> OneOf:
    return OneOf("How many?", range(1, MOST_TARGETS + 1), current=standard(game))


@landlords_move(
    "Turn up the targets",
    targets_are_due,
    hint=lambda game, seat: f"The standard for this team is {standard(game)}.",
)
def turn_targets(game: Flat, seat: Seat | None, count: Annotated[int, how_many]) -> None:
    work = game.work
    work.stage = "working"
    work.to_show = [member for member in work.members if work.is_team and game.hand(member)]  # P9
    game.start_work(count, work.members)


@asking("to offer help, or not", "Nobody is asking for your help.", secret=False)
def asked_to_help(game: Flat) -> Asked[None] | None:
    work = game.state.work_at("teaming")
    return Asked(work.asked, game.state.works) if work else None


HELPING = "A team faces more targets, and every member gets all the Money. It counts as your Work."


@move("Offer to help", asked_to_help, public=True, likely=False, hint=HELPING)
def offer_help(game: Flat, seat: Seat) -> None:
    asked_to_help.skip(game, seat)
    game.work.offers.append(seat)
    game.report(seat, "offers to help.", minor=True)


decline = no_answer("Not me", asked_to_help, likely=True, stand_in="Say “not me” for {name}")
Absent = Annotated[Seat, lambda game, seat: game.one_of("Who is away?", game.work.asked)]
team_is_forming = asked_to_help.under_way("Everyone has answered.")


@landlords_move("Say “not me” for someone", team_is_forming, public=True)
def excuse(game: Flat, seat: Seat, player: Absent) -> None:
    decline(game, player)
    game.say(f"The Landlord answers for {game.players[player]}: not them.", minor=True)


@asking("to answer an offer", "You have no offer to answer.")
def has_an_offer(game: Flat) -> Asked[None] | None:
    """The leader takes each offer, or turns it down."""
    work = game.state.work_at("teaming")
    if not (work and work.offers):
        return None
    return Asked([work.leader], f"{game.state.works}-{work.offers[0]}")


def helper(game: Flat) -> str:
    return game.players[game.work.offers[0]]


answer = move_with(has_an_offer, public=True, likely=False)
TEAMS = (
    "A pair gets 3 targets, a trio 6, and more get 10. Make them all, and each pays you 1 Money."
)


@answer(lambda game, seat: f"Take {helper(game)} on", hint=TEAMS)
def accept_help(game: Flat, seat: Seat) -> None:
    join(game, game.work.offers.pop(0))


@answer(lambda game, seat: f"Turn {helper(game)} down", stand_in="Turn the offer down for {name}")
def refuse_help(game: Flat, seat: Seat) -> None:
    reason = f"{game.players[seat]} has seen {helper(game)} help before."
    game.report(game.work.offers.pop(0), f"offers to help. {reason}", "team")


def join(game: Flat, seat: Seat) -> None:
    # The leader is the first uncalled, so seat order is clockwise from them.
    game.work.members = sorted([*game.work.members, seat])
    game.narrate(words.joining, seat)


def close_team(game: Flat) -> None:
    """A team's Work counts as every member's attempt."""
    game.work.stage = "turning"
    game.count("team", game.work.is_team)
    for seat in game.work.members:
        bro = game.state.bros[seat]
        bro.attempted, bro.has_worked, bro.promised_to = True, True, []


def someone_to_promise(game: Flat, seat: Seat) -> OneOf:
    promised = game.state.bros[seat].promised_to
    return game.one_of("With whom?", (s for s in game.playing if s not in promised), but=seat)


@guard("Wait until your Work, or the Wrath, is over.")
def is_idle(game: Flat, seat: Seat) -> bool:
    return not (game.state.wrath or (game.state.work and seat in game.work.members))


@aside(
    "Agree to work together",
    is_idle,
    hint="If they name you too, you are a team as soon as either of you is called.",
)
def promise(game: Flat, seat: Seat, partner: Annotated[Seat, someone_to_promise]) -> None:
    game.state.bros[seat].promised_to.append(partner)
    game.report(seat, f"wants to work with {game.players[partner]} next.", minor=True)


def standing_answer(game: Flat, seat: Seat) -> str:
    return "Ask me to help again" if game.state.bros[seat].works_alone else "Always answer “not me”"


@move(standing_answer, is_player, kind="table", public=True)
def work_alone(game: Flat, seat: Seat) -> None:
    bro = game.state.bros[seat]
    bro.works_alone, bro.promised_to = not bro.works_alone, []
    if bro.works_alone:
        decline(game, seat)
