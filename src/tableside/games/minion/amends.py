"""What a reversal does besides its lines: to chips that have gone, debts, sheets and rolls."""

from tableside.engine import Refusal, gist, means_nothing
from tableside.games.minion import flashbacks, reasons, recounts
from tableside.games.minion.state import OWED, WOUNDS, XP, Crew, Minion
from tableside.games.minion.wishes import Flashback, ForScar
from tableside.props import requests
from tableside.props.campaign import STAT, Act, Blocked, Reversal


def foresee(game: Crew, reversal: Reversal) -> None:
    """Points from an evening that is over stay gone (M3), and debts are paid anew (M6)."""
    if not reversal.act.mark and reversal.act.reason == reasons.PAYING:
        raise Refusal("That debt had fallen due. Reverse what it was for, or correct the number.")
    for whose in reversal.touched:
        reversal.follow(whose, recounts.CHIPS, *reversal.recounts(recounts.chips, whose))
    for minion in reversal.characters:
        whose = minion.number
        was, now = reversal.recounts(recounts.debts, whose)
        reversal.follow(whose, (XP, OWED), was, now, (reasons.REFUNDED, "Had fallen due"))
        # The price of a stat depends on what it was (M17).
        reversal.keep_the_latest(whose, [it for it in minion.numbers if it.endswith(STAT)])
        _keep_scars_with_their_hits(minion, reversal)
        reversal.keep_in_credit(whose, WOUNDS)  # A later hit makes up for no healing.
        if not reversal.restores:
            _keep_later_gadgets(game, minion, reversal)


def restore(game: Crew, reversal: Reversal) -> None:
    """What the act bought or used up goes with it, and returns if the act `is_back`."""
    state, act, is_back = game.state, reversal.origin, reversal.restores
    since = reversal.after.marks_since(act)
    for minion in reversal.characters:
        _restore_flashback(game, minion, act, is_back)
        if "turn" not in since:
            _restore_turn(game, minion, act, is_back)
        if minion.throw and any(line.number == minion.throw.line for line in act.lines):
            minion.throw = minion.throw.before
        was, hit = reversal.recounts(recounts.latest_hit, minion.number)
        if hit != was:
            minion.last_hit = hit.change if hit else 0
            for request in state.asked(minion.seat, ForScar):
                requests.hand_back(game, request)
    for minion in game.characters.values():
        minion.in_arrears = recounts.debts(reversal.after, minion.number).in_arrears
    if act.mark == "dilemma" and "check" not in since:
        state.reveal = None
    if act.mark == "recap" and "company" not in since and not state.attended:
        # Older saves do not say who came, but the awards do.
        awarded = (line.character for line in act.lines if line.reason == reasons.AWARD)
        state.attended = [number for number in awarded if number]


def _keep_scars_with_their_hits(minion: Minion, reversal: Reversal) -> None:
    """A scar has taken off its hit's wounds, which must not come off twice (M19)."""
    after, whose = reversal.after, minion.number
    if not reversal.net(whose, WOUNDS):
        return
    for scar in after.acts:
        stands = scar.mark == "scar" and scar.lines[0].character == whose and after.stands(scar)
        if (
            stands
            and (hit := recounts.latest_hit(after.until(scar), whose))
            and after.is_struck(hit)
        ):
            if scar.number == reversal.origin.number:
                raise Refusal(f"The hit that it soaked up (line {hit.number}) has been reversed.")
            if hit in reversal.origin.lines:
                raise Blocked(f"{minion.name} has taken a scar for that hit", scar)


def _keep_later_gadgets(game: Crew, minion: Minion, reversal: Reversal) -> None:
    """A Trick needs its flashback, and using the gadget again needs the Trick (M11)."""

    def gadget(act: Act) -> str:
        memory = _flashback(game, minion, act)
        return memory.gadget if memory else game.bought(minion, act).get("tricks", "")

    past, act = reversal.before, reversal.origin
    if not means_nothing(brought := gadget(act)):
        for later in past.acts_since(act):
            stands = later.mark != act.mark and past.stands(later)
            if stands and gist(gadget(later)) == gist(brought):
                raise Blocked(f"{minion.name} has made use of “{brought}”", later)


def _flashback(game: Crew, minion: Minion, act: Act) -> Flashback | None:
    is_theirs = act.lines[0].character == minion.number
    had = game.state.flashbacks.get(minion.seat, []) if is_theirs else []
    return next((memory for memory in had if flashbacks.is_told_by(memory, act)), None)


def _restore_flashback(game: Crew, minion: Minion, act: Act, is_back: bool) -> None:
    state = game.state
    if not is_back and (memory := _flashback(game, minion, act)):
        state.flashbacks[minion.seat].remove(memory)
        state.reversed_flashbacks[act.number] = memory
    elif is_back and act.number in state.reversed_flashbacks:
        state.flashbacks[minion.seat].append(state.reversed_flashbacks.pop(act.number))


def _restore_turn(game: Crew, minion: Minion, act: Act, is_back: bool) -> None:
    """The turn's one purchase is free again, or used again (M5)."""
    for use, reason in reasons.USES.items():
        if act.lines[0].mark == "spend" and act.reason.startswith(reason):
            if is_back:
                minion.bought[use] = game.state.this_turn
            else:
                minion.bought.pop(use, None)
