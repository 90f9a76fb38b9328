"""Putting the ledger right. No line is rubbed out: the GM adds others, and everyone is told."""

from contextlib import suppress
from typing import TYPE_CHECKING, Annotated, Any

from tableside.engine import Number, OneOf, Refusal, Seat
from tableside.props.campaign import recap
from tableside.props.campaign.moves import Anyone, Reason, gm_move
from tableside.props.campaign.past import Act, Past
from tableside.props.campaign.reversal import Blocked, Reversal
from tableside.props.campaign.words import because

if TYPE_CHECKING:
    from tableside.props.campaign.campaign import AnyCampaign

LARGEST = 9999


@gm_move("Correct a number", kind="table", hint="Everyone is told, and the ledger keeps it.")
def correct(
    game: "AnyCampaign",
    seat: Seat,
    who: Anyone,
    account: Annotated[str, lambda game, seat: OneOf("Which number?", game.accounts)],
    to: Annotated[int, Number("It should be", 0, LARGEST)],
    reason: Reason = "",
) -> None:
    """The GM sets one of a character's numbers to what it should be."""
    character = game.characters[who]
    was = character[account]
    game.post_to(character, account, to, reason or "Corrected by the GM")
    game.say(
        f"The GM corrects {character.name}’s {account} from {was} to {to}{because(reason)}",
        mark="correction",
    )


def _stretches(game: "AnyCampaign") -> list[tuple[str, str, tuple[str, ...]]]:
    """All that starts and ends: its name, the mark of its start, and those of its endings."""
    own = [(it.kind, it.kind.lower(), it.endings) for it in game.stretches]
    return [("evening", "company", ("recap",)), *own]


def _reversal(game: "AnyCampaign", past: Past, line: int, reason: str = "") -> Reversal:
    reversal = Reversal(game.state, past, line, reason)
    for name, start, endings in _stretches(game):
        if max(reversal.after.endings(start, endings), default=0) > 1:
            raise Refusal(f"That {name} has been ended again since. Reverse that first.")
    game.foresee(reversal)
    reversal.prove()
    return reversal


def _planned(game: "AnyCampaign", seat: Seat, line: int, reason: str = "") -> Reversal:
    past = game.past()
    try:
        return _reversal(game, past, line, reason)
    except Blocked as blocked:
        if blocked.by and _is_final(game, past, blocked.by):
            raise Blocked(blocked.cause, blocked.by, for_good=True) from None
        raise


def _is_final(game: "AnyCampaign", past: Past, act: Act) -> bool:
    """It is no use telling the GM to reverse this one first."""
    since = past.marks_since(act)
    if any(act.mark in endings and start in since for _, start, endings in _stretches(game)):
        return True
    try:
        _reversal(game, past, act.number)
    except Refusal as refusal:
        return not (isinstance(refusal, Blocked) and refusal.by)
    return False


def _latest_reversible(game: "AnyCampaign", seat: Seat) -> list[dict[str, Any]]:
    past, found = game.past(), []
    for act in past.acts[-3:]:
        with suppress(Refusal):
            _reversal(game, past, act.number)
            found.append({"line": act.number})
    return found


def a_line(game: "AnyCampaign", seat: Seat) -> Number:
    return Number("The number of any of its lines", 1, game.state.lines)


@gm_move(
    "Reverse an act in the ledger",
    kind="table",
    check=_planned,
    candidates=_latest_reversible,
    decision="ledger",
)
def reverse(
    game: "AnyCampaign", seat: Seat, line: Annotated[int, a_line], reason: Reason = ""
) -> None:
    """The GM reverses the whole act that a line belongs to, with all else that it changed."""
    reversal = _planned(game, seat, line, reason)
    for entry in reversal.in_order():
        game.post(reversal.holders[entry.whose], *entry[1:])
    game.state.reversed += [entry.reverses for entry in reversal.entries if entry.reverses]

    origin = reversal.origin
    verb = "restores" if reversal.restores else "reverses"
    when = "" if origin.when == game.when else f" ({origin.when.lower()})"
    game.say(
        f"The GM {verb} {origin.quoted}{when}{because(reason)} {reversal.effects()}",
        mark="reversal",
    )
    _restore_lists(game, reversal)
    _reopen(game, reversal)
    game.restore(reversal)
    game.settle()
    _recap_again(game, origin, reversal.before)


def _restore_lists(game: "AnyCampaign", reversal: Reversal) -> None:
    stands = reversal.restores
    standing = list(filter(reversal.after.stands, reversal.after.acts)) if stands else []
    for character in reversal.characters:
        for entry, item in game.bought(character, reversal.origin).items():
            items: list[str] = getattr(character, entry)
            had = [game.bought(character, act).get(entry) for act in standing]
            # It may have been written in again by hand.
            if stands and items.count(item) < had.count(item):
                items.append(item)
            elif not stands and item in items:
                del items[-1 - items[::-1].index(item)]  # The latest, of two that are alike.
            elif not stands:
                missing = f"“{item}” is not on {character.name}’s sheet."
                game.tell_the_gm(f"{missing} If it was reworded, rub it out.")


def _reopen(game: "AnyCampaign", reversal: Reversal) -> None:
    """Whatever has had its ending reversed can be ended again, until the next one begins."""
    after = reversal.after
    if reversal.is_the_latest("recap", "company"):
        game.state.undecided = not (game.state.underway or reversal.restores)
    for it in game.stretches:
        if it.endings:
            it.undecided = not it.open and after.endings(it.kind.lower(), it.endings)[-1:] == [0]


def _recap_again(game: "AnyCampaign", act: Act, before: Past) -> None:
    """For those at the table. The journal has it in the old one's place."""
    past = game.past()
    evening = recap.evenings(past).get(act.when)
    given = evening.recaps if evening else []
    if given and not past.is_void(given[-1]):
        was, now = (recap.as_they_stand(game, it)[given[-1].id] for it in (before, past))
        if now != was:
            text = f"That changes the recap of {act.when.lower()}. The journal has the new one."
            game.say(text, widget=now.widget, minor=True)
