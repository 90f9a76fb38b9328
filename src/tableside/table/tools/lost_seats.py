"""Answering someone who asks for a seat back. `claims` says who has a say."""

from typing import TYPE_CHECKING, Annotated

from tableside.engine import OneOf, Seat
from tableside.table import claims
from tableside.table.record import Claim
from tableside.table.tools.common import tool

if TYPE_CHECKING:
    from tableside.table.tools import Tools


def mine_to_decide(tools: "Tools", seat: Seat) -> list[Claim]:
    record, game, is_about = tools.record, tools.game, tools.attendance.has_the_host(tools.record)
    return [it for it in record.claims if claims.has_a_say(record, game, it, seat, is_about)]


def a_claim(tools: "Tools", seat: Seat) -> OneOf:
    words = {
        claim.number: f"{tools.names[claim.seat]}, with the number {claim.number}"
        for claim in mine_to_decide(tools, seat)
    }
    gone = "Nobody is asking you with that number."
    return OneOf("Who is asking", list(words), words.__getitem__, otherwise=gone)


@tool("Give the seat back", host=True)
def give_back(tools: "Tools", seat: Seat, number: Annotated[int, a_claim]) -> None:
    claims.agree(tools.draft, _claim(tools, number), seat)


@tool("Turn them away", host=True)
def turn_away(tools: "Tools", seat: Seat, number: Annotated[int, a_claim]) -> None:
    tools.draft.record.claims.remove(_claim(tools, number))


def _claim(tools: "Tools", number: int) -> Claim:
    return next(claim for claim in tools.draft.record.claims if claim.number == number)
