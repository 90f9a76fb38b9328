"""Handing hosting over, and taking it from a host who has gone."""

from typing import TYPE_CHECKING, Annotated

from tableside.engine import OneOf, Seat, guard
from tableside.engine.traits import table_owner
from tableside.table.record import VACANT
from tableside.table.tools.common import one_of_these_people, tool

if TYPE_CHECKING:
    from tableside.table.tools import Tools


def someone_to_host(tools: "Tools", seat: Seat) -> OneOf:
    players = tools.record.players
    return one_of_these_people(
        tools, [s for s in tools.names if s != seat and players[s].key not in ("", VACANT)]
    )


@tool("Hand hosting over", host=True, confirm="They will be the host, and you will not. Go ahead?")
def hand_hosting(tools: "Tools", seat: Seat, player: Annotated[Seat, someone_to_host]) -> None:
    record = tools.draft.record
    record.host, record.was_handed = player, True
    record.took_over &= player != tools.game.master
    tools.draft.announce(f"{tools.names[seat]} made {tools.names[player]} the host.")


@guard("The host has not been gone for long enough.")
def may_take_over(tools: "Tools", seat: Seat) -> bool:
    owns_it = seat == table_owner(tools.game)
    return seat != tools.record.host and (tools.attendance.may_take_over or owns_it)


@tool("Take over as host", may_take_over, decision=lambda tools, seat: tools.record.host)
def take_over(tools: "Tools", seat: Seat) -> None:
    record, master = tools.draft.record, tools.game.master
    tools.draft.announce(f"{tools.names[seat]} took over from {tools.names[record.host]} as host.")
    record.host, record.took_over = seat, seat != master
    record.claims = [claim for claim in record.claims if claim.seat != master]
