"""Asking for a lost seat, and who may give it back.

The asker could be anyone, the host in a second browser included. So the host cannot give out a game
master's seat, and whoever gives out another is named for as long as the new device has it.
"""

import secrets
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from tableside.engine import Refusal, Seat, listed
from tableside.engine.game import AnyGame
from tableside.engine.refusal import Malformed
from tableside.engine.traits import table_owner
from tableside.table import seating
from tableside.table.draft import Draft
from tableside.table.record import VACANT, Claim, Record

CLAIMS_KEPT = 8


@dataclass(frozen=True)
class ClaimStatus:
    """How a claim stands. Unless it is up to the host, the seat's old device can settle it too."""

    seat: Seat
    up_to: Literal["the host", "the others", "nobody"]
    agreed: Sequence[Seat] = ()
    needed: int = 1


def ask(draft: Draft, seat: Seat, key: str) -> Claim:
    record = draft.record
    if seat not in record.names:
        raise Malformed("There is no such seat at this table.")
    if record.took_over and seat == draft.game.master:
        raise Refusal(
            "Someone has taken over as host, and cannot give that seat out. Use its private link, "
            "or ask whoever runs the server for a new one."
        )
    in_use = {other.number for other in record.claims}
    number = secrets.choice([n for n in range(100, 1000) if n not in in_use])
    record.claims = [*record.claims, Claim(seat, key, number)][-CLAIMS_KEPT:]
    return record.claims[-1]


def _others(record: Record) -> list[Seat]:
    return [s for s in record.people if s != record.host and record.players[s].key != VACANT]


def status_of(record: Record, game: AnyGame, claim: Claim) -> ClaimStatus:
    is_masters = claim.seat == game.master
    if claim.seat != record.host:
        return ClaimStatus(claim.seat, "nobody" if is_masters else "the host")
    others = _others(record)
    # A master's seat holds everyone's secrets, so no one player can give it out.
    needed = max(len(others) // 2 + 1, 2 if is_masters else 1)
    is_barred = claim.seat == table_owner(game) or (is_masters and record.was_handed)
    if needed > len(others) or is_barred:
        return ClaimStatus(claim.seat, "nobody")
    return ClaimStatus(claim.seat, "the others", [s for s in claim.agreed if s in others], needed)


def has_a_say(record: Record, game: AnyGame, claim: Claim, seat: Seat, host_is_about: bool) -> bool:
    up_to = status_of(record, game, claim).up_to
    if seat == (record.host if up_to == "the host" else claim.seat):
        return True
    return up_to == "the others" and not host_is_about and seat in _others(record)


def agree(draft: Draft, claim: Claim, seat: Seat) -> None:
    """For a seat that has a say."""
    record, givers = draft.record, [seat]
    if seat not in (claim.seat, record.host):
        claim.agreed = sorted({*claim.agreed, seat})
        status = status_of(record, draft.game, claim)
        if len(status.agreed) < status.needed:
            return
        givers = list(status.agreed)
    seating.hand_over(draft, claim.seat, claim.key, by=listed(record.names[s] for s in givers))
