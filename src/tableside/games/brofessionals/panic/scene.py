"""What the Panic edition shows: the Work or the Wrath in the middle, and each one's moves."""

from functools import partial

from tableside.engine import Badge, Cards, Portrait, Scene, Seat, Tap, listed
from tableside.games.brofessionals import view
from tableside.games.brofessionals.chair import is_landlord
from tableside.games.brofessionals.panic import scoring, teams, work, wrath
from tableside.games.brofessionals.panic.bids import NO_BID
from tableside.games.brofessionals.panic.state import Flat, PanicBro
from tableside.props.cards import JOKER, CardCode, face_up, in_order, is_face, is_number, short

GIFT = "A favour, which may help a teammate. Who gets them?"
UNLUCKY = "The cards that you can use make 13, or have three 6s. Name a flatmate."
AIM = "Pitch a scheme. Make Money and dodge Responsibility, and the most Satisfaction wins."
TRICKS = {
    "J": ("slip away", Tap("Slip away", "jack", note="Leave this Work at no cost.", stays=True)),
    "Q": ("give 2 cards", Tap("Give two cards", "queen", {}, ("player",), GIFT, True)),
    "K": (
        "new target",
        Tap("Try another target", "king", {}, ("target",), "Keep whichever you prefer.", True),
    ),
}


def scene(game: Flat, viewer: Seat | None) -> Scene:
    state = game.state
    if game.status == "lobby":
        return view.lobby(game, viewer)
    if game.status == "over":
        return view.the_end(game, viewer, scoring.final_scores(game), scoring.verdict(game))
    found, me = view.in_play(game, viewer, AIM), viewer if viewer in state.bros else None
    found.portrait = landlord(game)
    found.badges = [badge(game, bro) for bro in state.bros.values()]
    if state.wrath:
        show_the_wrath(game, me, found)
    elif state.work:
        found.title, found.quote = view.scheme(game)
        found.kicker = (
            f"{view.whose(game, game.work.leader, me)} {'team' if game.work.is_team else 'Work'}"
        )
        (show_the_work if game.work.stage == "working" else show_the_call)(game, me, found)
    if me is not None:
        show_own_things(game, me, found)
    elif viewer is not None and is_landlord(game, viewer):
        show_the_desk(game, viewer, found)
    return found


def landlord(game: Flat) -> Portrait:
    state, limit = game.state, game.rules.panic_limit
    called = 1 - len(state.uncalled) / len(state.bros)
    nearness = 1 if state.wrath else min(called, 0.99)
    return view.landlord(f"Panic {state.panic} of {limit}", nearness, state.panic, limit)


def badge(game: Flat, bro: PanicBro) -> Badge:
    figures = view.figures(bro, *game.scores)
    return Badge(bro.seat, game.players[bro.seat], figures, *doing(game, bro.seat))


def doing(game: Flat, seat: Seat) -> tuple[str, str]:
    now, facing, mark = game.state.work, game.state.wrath, "awaited" if seat in game.awaited else ""
    if facing and seat in facing.tied:
        return "bidding" if seat in facing.bidders else "bid is in", mark
    if facing:
        return ("facing it", "active") if wrath.faces_the_wrath(game, seat) else ("", mark)
    if now and seat in now.members:
        is_next = seat == (now.to_show or now.members[now.turn :])[0]
        return ("working", "active") if is_next else ("in the team", mark)
    if now and seat in now.offers:
        return "offers help", mark
    return "has worked" if game.state.bros[seat].attempted else "", mark


def show_the_call(game: Flat, me: Seat | None, found: Scene) -> None:
    now = game.work
    if me == now.leader and now.offers:
        found.line = f"Take {teams.helper(game)} on? {teams.TEAMS}"
        found.taps = [
            Tap("No, thanks", "refuse_help"),
            Tap(f"Take {teams.helper(game)} on", "accept_help"),
        ]
    elif me in now.asked:
        found.line = f"{game.players[now.leader]} is called to work. Will you join in?"
        found.taps = [
            Tap("Not me", "decline"),
            Tap("Offer to help", "offer_help", note="It counts as your Work."),
        ]
    elif now.asked:
        found.line = f"Will anyone help {'you' if me == now.leader else game.players[now.leader]}?"


def show_the_work(game: Flat, me: Seat | None, found: Scene) -> None:
    now, is_member = game.work, me is not None and work.is_a_member(game, me)
    up = (now.to_show or now.members[now.turn :])[0]
    wanted = (
        "show a card"
        if now.to_show
        else "choose a target"
        if now.rival
        else "make a target, or pass"
        if now.is_team
        else f"make {view.needed(game)}"
    )
    found.line = f"{wanted.capitalize()}." if up == me else f"{game.players[up]} must {wanted}."
    found.front = [view.targets(game, is_member, lambda card: ())]
    if now.rival:
        found.front.append(Cards("Or this", [face_up(now.rival[1])], look="table"))
    if now.shown:
        faces = [face_up(c, mark="matched" if is_face(c) else "") for c in in_order(now.shown)]
        found.front.append(Cards("Shown", faces, pickable=is_member, look="table"))
    if not is_member:
        return
    each, count = " each" * now.is_team, len(now.targets)
    shirk = Tap("Shirk", "shirk", note=f"+1 Responsibility{each}")
    if now.rival:
        found.taps = [
            shirk,
            *(Tap(f"Keep the {short(it)}", "keep", {"card": it}) for it in now.rival),
        ]
    elif now.to_show:
        found.taps = [shirk, Tap("Show", "show", note="to the team", stays=True)]
    else:
        draw = Tap("Draw", "draw", note="+1 Responsibility", stays=True)
        no_luck = Tap("Pass", "pass_turn", note="to the next in the team", stays=True)
        lay = Tap(
            "Lay",
            "match",
            note=f"All {count} made: +{count} Money{each}" if count > 1 else "+1 Money",
            stays=True,
        )
        found.taps = [shirk, no_luck if now.is_team else draw, lay]


def show_the_wrath(game: Flat, me: Seat | None, found: Scene) -> None:
    facing = game.state.facing
    found.title, found.mood = "Secret bids" if facing.tied else "The Wrath", "wrath"
    if me in facing.bidders:
        found.taps = [Tap("No bid", "bid", {"card": NO_BID})]
    if not facing.target:
        return
    victim = facing.victims[0]
    found.kicker = "You face" if victim == me else f"{game.players[victim]} faces"
    found.line = wrath.way_out(
        game, "you" if victim == me else game.players[victim], facing.revealed
    )
    found.front = [wrath.on_the_table(facing)]
    if victim == me:
        flee = Tap(
            "Shirk the Wrath", "flee", note=f"+{len(facing.revealed)} Responsibility", stays=True
        )
        found.taps = [flee, Tap("Reveal a card", "reveal")]


def show_own_things(game: Flat, me: Seat, found: Scene) -> None:
    state, held = game.state, game.hand(me)
    at_work, facing = work.is_a_member(game, me), wrath.faces_the_wrath(game, me)
    # The victim cannot use their hand.
    if state.works and not facing:
        hand = view.hand(game, me, partial(uses, game, me), at_work=at_work)
        found.front = [*(found.front or ()), hand]
    for it in found.badges:
        if it.seat != me:
            note = "If they name you too, you are a team when either of you is called."
            it.taps = [Tap("Agree to work together", "promise", {"partner": it.seat}, note=note)]
            continue
        # For when the cards themselves are there to be picked.
        it.taps = [Tap("Trade for a draw", "trade", asks=("card",)), view.TYPE_A_SUM]
        it.taps += [TRICKS[rank][1] for rank in TRICKS if any(card[:-1] == rank for card in held)]
        if at_work and game.work.is_team and not game.work.to_show:
            it.quick = [Tap("Show", "show")]
        it.quick += view.sets(f"{UNLUCKY} {work.what_follows(game)}") if at_work else []
    found.tips = view.tips(
        "tips-panic",
        bid=state.wrath and me in state.facing.bidders,
        wrath=facing,
        lucky=at_work and game.may(me, "lucky_set"),
        join=state.work_at("teaming") and me in game.work.asked,
        show=at_work and me in game.work.to_show,
        work=at_work and not game.work.is_team,
        team=at_work and game.work.is_team and not game.work.to_show,
        passing=game.may(me, "pass_turn"),
        face=state.works and not state.wrath and any(map(is_face, held)),
        joker=at_work and JOKER in held,
    )


def uses(game: Flat, me: Seat, card: CardCode) -> tuple[str, list[Tap]]:
    state = game.state
    trade = [Tap("Trade it for a draw", "trade", {"card": card}, stays=True)] * (
        not is_number(card)
    )
    if state.wrath and me in state.facing.bidders:
        return "", [Tap("Bid it", "bid", {"card": card}, note="Aces are low."), *trade]
    if is_number(card):
        return "", []
    if card == JOKER:
        return "wild", [] if work.is_a_member(game, me) else trade
    caption, trick = TRICKS[card[:-1]]
    is_a_gift = game.rules.queen_gives == "hand" and card[0] != "Q" and game.may(me, "queen")
    is_picked = is_a_gift or (work.is_a_member(game, me) and me in game.work.to_show)
    return caption, [] if is_picked else [trick, *trade]


def show_the_desk(game: Flat, landlord: Seat, found: Scene) -> None:
    state = game.state
    for it in found.badges:
        it.doing = it.doing or "yet to work" * (not state.wrath)
        it.taps = [Tap("Say “not me” for them", "excuse", {"player": it.seat})]
    if state.work_at("turning"):
        standard = teams.standard(game)
        advice = "Turn up more for a crazier plan."
        found.taps = [
            Tap("Another number", "turn_targets", asks=("count",), note=advice),
            Tap(
                f"Turn up {standard}",
                "turn_targets",
                {"count": standard},
                note=f"the standard for {listed(map(game.players.__getitem__, game.work.members))}",
            ),
        ]
    elif not (state.work or state.wrath or game.cues):
        found.taps = [
            Tap(teams.call_label(game, landlord), "call_work")
            if state.uncalled
            else Tap("Call the Wrath", "call_wrath")
        ]
        found.tips = view.tips("tips-panic", call=True)
