"""What draft 0.9 shows: the Work in the middle, the flatmates around it, and each one's moves."""

from functools import cache

from tableside.engine import Badge, Dossier, Portrait, Scene, Seat, Tap, counted, known
from tableside.games.brofessionals import view
from tableside.games.brofessionals.chair import is_landlord
from tableside.games.brofessionals.effort import built_in, desk, war, wrath
from tableside.games.brofessionals.effort.state import EffortBro, Flat
from tableside.props.cards import JOKER, CardCode, is_face

AIM = "Pitch a scheme, and get someone else to do the work. The least Drudgery wins."
GOAL = "Work it into the story, and at the end your Drudgery is halved. Tap Story to see it again."
SHIRK = Tap("Shirk", "shirk", note="+1 Blame, toward the Wrath", stays=True)
VICE = Tap(
    "Vice", "bring_vice", asks=("vice",), note="Say how it helps, and gain 1 Effort if you succeed."
)
SETS = view.sets("You can make 13, or have three 6s. Who gets the Work, and the Wrath?")


def scene(game: Flat, viewer: Seat | None) -> Scene:
    state = game.state
    if game.status == "lobby":
        return view.lobby(game, viewer)
    if game.status == "over":
        return view.the_end(game, viewer, wrath.final_scores(game), wrath.verdict(game))
    found, me = view.in_play(game, viewer, AIM), state.bros.get(-1 if viewer is None else viewer)
    found.portrait = landlord(game)
    awaited = game.awaited
    found.badges = [badge(game, bro, bro.seat in awaited) for bro in state.bros.values()]
    if state.work:
        show_the_work(game, me, found)
    elif state.hearing:
        show_the_hearing(game, me, found)
    elif state.playing_on.waiting:
        found.title, found.line = "One more?", "The last Wrath has fallen. End it here, or play on?"
        found.taps = [
            Tap("I don’t mind", "leave_it_to_the_others"),
            Tap("One more Wrath", "play_on"),
            Tap("Go to the reckoning", "call_it_a_night"),
        ]
    if me:
        show_own_things(game, me, found)
    elif viewer is not None and is_landlord(game, viewer):
        desk.lay_out(game, viewer, found)
    return found


def landlord(game: Flat) -> Portrait:
    state, flatmates = game.state, len(game.state.bros)
    works, called = game.rules.rounds * flatmates, sum(bro.calls for bro in state.bros.values())
    if state.may_end and not state.work:
        return view.landlord("The Wrath is spent", 0)
    if not state.built_in and state.landlord is not None:
        # A person's patience is their own, so the face can only guess at it.
        return view.landlord(game.players[state.landlord], min(called / works, 0.99))
    left = max(0, works - called) + bool(state.work)
    last = built_in.last_wrath(game)
    place = "Last" if state.wraths + 1 == last else "Next" if state.wraths else "First"
    which = f"{place} Wrath" if state.wraths < last > 1 else "Wrath"
    caption = f"{which} after this" if left == 1 else f"{which} in {counted(left, 'Work')}"
    return view.landlord(caption, min(0.99, max(0, called - 1) / max(1, works - 1)), called, works)


def badge(game: Flat, bro: EffortBro, is_awaited: bool) -> Badge:
    doing, mark = "", "awaited" * is_awaited
    if game.is_working(bro.seat):
        doing, mark = "working", "active"
    elif mark:
        doing = "deciding" if game.state.works else "scheming"
    elif war.spending_is_open(game, bro.seat) and bro.effort:
        doing = "lets it ride"
    figures = [view.figure("effort", bro.effort), *view.figures(bro, "drudgery", "blame")]
    return Badge(bro.seat, game.players[bro.seat], figures, doing, mark)


def show_the_work(game: Flat, me: EffortBro | None, found: Scene) -> None:
    now, seat = game.work, me.seat if me else None
    worker, is_mine = game.players[now.worker], seat == now.worker
    found.title, found.quote = view.scheme(game)
    found.kicker = f"{view.whose(game, now.worker, seat)} Work"
    found.line = f"{worker} must make {view.needed(game)}."
    if is_mine:
        way_out = ", or shirk."
        if war.riders(game):
            way_out = ". The others may meddle first."
        elif game.may(now.worker, "pass_the_buck"):
            way_out = ", or tap a flatmate to pass the buck."
        found.line = f"Make {view.needed(game)}{way_out}"
    elif seat in war.riders(game):
        found.line += " Want to meddle?"

    def nudges(card: CardCode) -> list[Tap]:
        ways = {"−1": -1, "+1": 1} if me and now.spending else {}
        return [Tap(it, "move_target", {"target": card, "by": ways[it]}, stays=True) for it in ways]

    found.front = [view.targets(game, is_mine, nudges)]
    if is_mine:
        lay = Tap(
            "Lay",
            "match",
            note="+1 Drudgery" if len(now.unmatched) == 1 else "one target at a time",
            stays=True,
        )
        found.taps = [SHIRK, lay]
    elif me:
        found.taps = [
            Tap("Laugh", "laugh", {"player": now.worker}, note=f"{worker} +1 Effort"),
            Tap("Let it ride", "let_ride", note="leave this Work alone", stays=True),
        ]


def show_the_hearing(game: Flat, me: EffortBro | None, found: Scene) -> None:
    heard = game.state.hearing
    assert heard
    found.title = "Secret Goals"
    if heard.voters:
        claimant = game.state.bros[heard.claims[0]]
        found.kicker, found.line = "Secret Goals", claimant.goal
        found.title = f"Did {game.players[claimant.seat]} pull it off?"
        votes = [Tap(it.title(), "vote", {"answer": it}) for it in ("no", "yes")]
        found.taps = [Tap("Abstain", "abstain"), *votes]
    elif me and me.seat in heard.undecided:
        found.kicker, found.title, found.line = "Your Secret Goal", "Did you pull it off?", me.goal
        claim = Tap("Claim my goal", "claim", note="if they agree, Drudgery is halved")
        found.taps = [Tap("Keep it to myself", "make_no_claim"), claim]
    else:
        found.line = "Who will claim to have pulled theirs off?"


def show_own_things(game: Flat, me: EffortBro, found: Scene) -> None:
    seat, state, front = me.seat, game.state, found.front or []
    is_working = game.is_working(seat)
    if not state.works:
        front.append(Dossier("Your Secret Goal", facts=[("", me.goal), ("", GOAL)], mark="secret"))
    if state.works and not (state.hearing or state.playing_on.waiting):
        front.append(view.hand(game, seat, uses, at_work=is_working))
    found.front = front
    for it in found.badges if state.work else ():
        taps = own_taps if it.seat == seat else flatmate_taps
        it.taps, it.quick = taps(it.seat, it.seat == game.work.worker, game.work.spending)
    found.tips = view.tips(
        "tips-effort",
        lucky=game.may(seat, "lucky_set"),
        unlucky=game.may(seat, "unlucky_set"),
        ride=seat in war.riders(game),
        work=is_working,
        face=is_working and any(map(is_face, me.hand)),
        stuck=is_working and me.effort and game.work.spending,
        luck=state.hearing and game.rules.luck,
        joker=state.work and JOKER in me.hand,
        hidden=state.works > 1 and known(me.blame) is None,
    )


@cache
def own_taps(seat: Seat, is_working: bool, stays: bool) -> tuple[list[Tap], list[Tap]]:
    """Those in the tray, and those in view. A spend stays, greyed, while spending is open."""
    draw = Tap("Draw a card", "buy_card", {"player": seat}, stays=stays)
    take_over = Tap("Take the Work on", "pass_the_buck", {"to": seat}, stays=stays)
    in_view = [Tap("Draw", "buy_card", {"player": seat}), VICE, *SETS]
    return [draw, view.TYPE_A_SUM if is_working else take_over], in_view


@cache
def flatmate_taps(seat: Seat, is_working: bool, stays: bool) -> tuple[list[Tap], list[Tap]]:
    buck = Tap(
        "Pass the buck", "pass_the_buck", {"to": seat}, (), "The Work becomes theirs.", stays
    )
    return [
        *([] if is_working else [buck]),
        Tap("Drain", "drain", {"victim": seat}, (), "They lose 1 Effort.", stays),
        Tap("Give a card", "buy_card", {"player": seat}, (), "They draw it from the deck.", stays),
        Tap("Laugh", "laugh", {"player": seat}, note="They gain 1 Effort. You have one a round."),
    ], []


@cache
def uses(card: CardCode) -> tuple[str, list[Tap]]:
    if not is_face(card):
        return "doubles Drudgery" if card == JOKER else "", []
    tricks = [
        ("Draw a card", "face_draw", (), ""),
        (
            "Steal a card",
            "face_steal",
            ("victim",),
            "You take one blind, and they take one of yours.",
        ),
        ("Swap hands", "face_swap", ("other",), ""),
        ("Replace a target", "face_event", ("target",), ""),
    ]
    taps = [
        Tap(label, move, {"card": card}, asks, note, True) for label, move, asks, note in tricks
    ]
    return "draw, steal, swap", taps
