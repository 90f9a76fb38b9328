"""Table talk, which is no part of the story."""

from typing import TYPE_CHECKING, Annotated

from tableside.engine import Seat, Text
from tableside.table.tools.common import tool

if TYPE_CHECKING:
    from tableside.table.tools import Tools


@tool("Send")
def talk(tools: "Tools", seat: Seat, text: Annotated[str, Text("Message", 1000)]) -> None:
    tools.draft.chronicle.add("talk", text, seat=seat, by=tools.names[seat])
