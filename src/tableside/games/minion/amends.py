"""What a reversal does besides its lines: to chips that have gone, debts, sheets and rolls."""

from itertools import pairwise

from tableside.engine import Refusal
from tableside.engine.events import Line
from tableside.games.minion import debts, flashbacks, reasons
from tableside.games.minion.requests import Requests
from tableside.games.minion.state import (
    OWED,
    POINTS,
    POT,
    STACK,
    WOUNDS,
    XP,
    Flashback,
    ForScar,
    Minion,
    State,
    Use,
    is_stat,
)
from tableside.props.campaign import GM
from tableside.props.campaign.past import Act, Past
from tableside.props.campaign.reversal import Blocked, Recount, Reversal

CHIPS = (POINTS, STACK, POT)
"""These last an evening (M3)."""
LISTS = {
    ("xp", reasons.ABILITY): "abilities",
    ("xp", reasons.TRICK): "tricks",
    ("scar", reasons.SCAR): "scars",
}
"""Where a sheet keeps what an act of this mark bought, by a line with this reason."""
USES: dict[str, Use] = {
    reasons.HEALING: "healing",
    reasons.CLUE: "clue",
    reasons.FLASHBACK: "flashback",
    reasons.ON_THE_SPOT: "ability",
}


def foresee(game: Requests, reversal: Reversal) -> None:
    act, after = reversal.act, reversal.after()
    if not act.mark and act.lines[0].reason == reasons.PAYING:
        raise Refusal("That debt had fallen due. Reverse what it was for, or correct the number.")
    if max(_endings(after), default=0) > 1:
        raise Refusal("That evening has been ended again since. Reverse that first.")
    for whose in reversal.touched:
        reversal.follow(whose, CHIPS, _chips(reversal.before, whose), _chips(after, whose))
    for minion in _involved(game.state, reversal):
        _pay_anew(minion, reversal, after)
        _keep_later_stats(minion, reversal)
        _keep_scars_with_their_hits(minion, reversal, after)
        was, now = (_wounds(past, minion) for past in (reversal.before, after))
        reversal.follow(minion.number, (WOUNDS,), was, now)
        if after.is_void(reversal.origin.events[0]):
            _keep_later_gadgets(game.state, minion, reversal)


def restore(game: Requests, reversal: Reversal) -> None:
    state, act, after = game.state, reversal.origin, reversal.after()
    stands = not after.is_void(act.events[0])
    for minion in _involved(state, reversal):
        _restore_lists(game, minion, act, stands)
        _restore_flashback(state, minion, act, stands)
        if "turn" not in after.marks_since(act):
            _restore_turn(minion, act, game.turn if stands else None)
        if minion.throw and any(line.number == minion.throw.line for line in act.lines):
            minion.throw = minion.throw.before
        if (hit := _last_hit(after, minion)) != _last_hit(reversal.before, minion):
            minion.last_hit = hit.change if hit else 0
            for request in state.requests[:]:
                if isinstance(request, ForScar) and request.seat == minion.seat:
                    game.lapse(request)
    for minion in state.characters.values():
        minion.in_arrears = debts.recount(after, minion.number).in_arrears
    if act.mark == "dilemma" and "check" not in after.marks_since(act):
        state.reveal = None
    if act.mark == "recap" and not state.underway and "company" not in after.marks_since(act):
        state.undecided = not stands
        awarded = (line.character for line in act.lines if line.reason == reasons.AWARD)
        state.attended = state.attended or [number for number in awarded if number]


def _involved(state: State, reversal: Reversal) -> list[Minion]:
    return [minion for minion in state.characters.values() if minion.number in reversal.touched]


def _endings(past: Past) -> list[int]:
    return past.endings("company", ("recap",))


# Numbers


def _chips(past: Past, whose: int | None) -> Recount:
    """Chips are cleared as an evening ends, and set anew just after the company is named."""
    chips, balances = Recount(), dict.fromkeys(CHIPS, 0)
    for previous, event in pairwise(past.events):
        lines = [line for line in event.lines if line.character == whose]
        balances |= {line.account: line.balance for line in lines}
        clears = (event.mark == "recap" or previous.mark == "company") and not past.is_void(event)
        for line in past.standing(lines):
            if not clears or line.reason == reasons.TRADED:
                chips.held[line.account] += line.change
        if event.mark == "dilemma":
            # Chips that are added later cannot make up a pot that has been won.
            chips.short[POT] += max(0, -chips.held[POT])
        for account in CHIPS if clears else ():
            chips.clear(account, balances[account])
    return chips


def _wounds(past: Past, minion: Minion) -> Recount:
    """A later hit cannot make up for wounds that had been healed by then."""
    wounds = Recount()
    for line in past.standing(past.lines.values()):
        if (line.character, line.account) == (minion.number, WOUNDS):
            wounds.held[WOUNDS] += line.change
            wounds.short[WOUNDS] = max(wounds.short[WOUNDS], -wounds.held[WOUNDS])
    return wounds


def _pay_anew(minion: Minion, reversal: Reversal, after: Past) -> None:
    """M6: what was paid may never have been owed, and what is owed may have fallen due."""
    was, now = (debts.recount(past, minion.number) for past in (reversal.before, after))
    reversal.follow(minion.number, (XP, OWED), was, now, (reasons.REFUNDED, "Had fallen due"))


def _last_hit(past: Past, minion: Minion) -> Line | None:
    """M19: tonight's latest, unless a scar has soaked it up."""
    for event in reversed(past.events):
        theirs = [line for line in past.standing(event.lines) if line.character == minion.number]
        if event.mark == "recap" or (event.mark == "scar" and theirs):
            break
        if event.mark == "wound" and theirs:
            return theirs[0]
    return None


# What later acts were built on


def _keep_later_stats(minion: Minion, reversal: Reversal) -> None:
    """M17: the price of a stat depends on what it was."""
    stats = [e.account for e in reversal.entries if e.whose == minion.number and is_stat(e.account)]
    for line in reversal.later(minion.number, stats)[-1:]:
        dependant = reversal.before.act_of(line.number)
        raise Blocked(f"{minion.name}’s {line.account} has changed again", dependant)


def _keep_scars_with_their_hits(minion: Minion, reversal: Reversal, after: Past) -> None:
    """M19: a scar has taken off its hit's wounds, which must not come off twice."""
    if not reversal.net(minion.number, WOUNDS):
        return
    for scar in after.acts:
        is_theirs = scar.mark == "scar" and scar.lines[0].character == minion.number
        if not is_theirs or after.is_void(scar.events[0]):
            continue
        hit = _last_hit(after.until(scar), minion)
        if not (hit and after.is_struck(hit)):
            continue
        if scar.number == reversal.origin.number:
            raise Refusal(f"The hit that it soaked up (line {hit.number}) has been reversed.")
        if hit in reversal.origin.lines:
            raise Blocked(f"{minion.name} has taken a scar for that hit", scar)


def _keep_later_gadgets(state: State, minion: Minion, reversal: Reversal) -> None:
    """M11: a Trick needs its flashback, and using the gadget again needs the Trick."""

    def gadget(act: Act) -> str:
        memory = _flashback(state, minion, act)
        return memory.gadget if memory else dict(_bought(minion, act)).get("tricks", "")

    past, act = reversal.before, reversal.origin
    if not flashbacks.is_a_gadget(brought := gadget(act)):
        return
    for later in past.acts_since(act):
        stands = later.mark != act.mark and not past.is_void(later.events[0])
        if stands and flashbacks.gist(gadget(later)) == flashbacks.gist(brought):
            raise Blocked(f"{minion.name} has made use of “{brought}”", later)


# The sheet


def _bought(minion: Minion, act: Act) -> list[tuple[str, str]]:
    """Each as the list that it went on, and its name."""
    return [
        (entry, line.reason.removeprefix(reason))
        for (mark, reason), entry in LISTS.items()
        for line in act.events[0].lines
        if mark == act.mark and line.character == minion.number and line.reason.startswith(reason)
    ]


def _restore_lists(game: Requests, minion: Minion, act: Act, stands: bool) -> None:
    for entry, item in _bought(minion, act):
        items: list[str] = getattr(minion, entry)
        if stands and item not in items:
            items.append(item)
        elif not stands and item in items:
            del items[-1 - items[::-1].index(item)]  # Two scars can be alike.
        elif not stands:
            text = f"“{item}” is not on {minion.name}’s sheet. If it was reworded, rub it out."
            game.say(text, audience=(GM,), minor=True, mark="reminder")


def _flashback(state: State, minion: Minion, act: Act) -> Flashback | None:
    if act.lines[0].character != minion.number:
        return None
    had = state.flashbacks.get(minion.seat, ())
    return next((memory for memory in had if flashbacks.is_told_by(memory, act)), None)


def _restore_flashback(state: State, minion: Minion, act: Act, stands: bool) -> None:
    if not stands and (memory := _flashback(state, minion, act)):
        state.flashbacks[minion.seat].remove(memory)
        state.reversed_flashbacks[act.number] = memory
    elif stands and act.number in state.reversed_flashbacks:
        state.flashbacks[minion.seat].append(state.reversed_flashbacks.pop(act.number))


def _restore_turn(minion: Minion, act: Act, turn: int | None) -> None:
    """M5: the turn's one purchase is free again, or with a `turn`, used again."""
    spend = act.lines[0]
    for reason, use in USES.items():
        if spend.mark == "spend" and spend.reason.startswith(reason):
            if turn is None:
                minion.bought.pop(use, None)
            else:
                minion.bought[use] = turn
