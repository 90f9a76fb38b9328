"""Playing by post: the host's choice of it, skipping the silent, and the Discord webhook."""

from typing import TYPE_CHECKING, Annotated, Literal

from msgspec import json

from tableside.engine import OneOf, Seat, Text, guard, referee
from tableside.engine.traits import traits_of
from tableside.table import post, skipping
from tableside.table.discord import Webhook
from tableside.table.record import ByPost
from tableside.table.tools import starting
from tableside.table.tools.common import may_run_it, one_of_these_people, tool
from tableside.table.tools.pausing import is_running

if TYPE_CHECKING:
    from tableside.table.tools import Tools

PATIENCE = {1: "a day", 3: "three days"}
_PACES = {0: "Live, all at once"} | {n: f"By post: skip after {it}" for n, it in PATIENCE.items()}
_UNTIL_THE_END = ("lobby", "playing")


def a_pace(tools: "Tools", seat: Seat) -> OneOf:
    by_post = tools.record.post
    return OneOf("How you play", _PACES, current=by_post.days if by_post else 0)


@tool("Play by post", may_run_it, when=_UNTIL_THE_END, host=True)
def by_post(tools: "Tools", seat: Seat, days: Annotated[Literal[0, 1, 3], a_pace]) -> None:
    record, was = tools.draft.record, tools.record.post
    if days != (was.days if was else 0):
        record.post, record.bot_votes = ByPost(days, was.turns if was else ()) if days else None, {}
        tools.draft.announce(
            f"This table is played by post. Anyone silent for {PATIENCE[days]} can be skipped."
            if days
            else "This table is played live again."
        )
    if days and not was and tools.game.rules_can_change():
        changeable = starting.changeable_rules(tools, seat).fields
        if suited := {k: v for k, v in traits_of(tools.game).by_post.items() if k in changeable}:
            starting.house_rules(tools, seat, suited)


@guard("This table is not played by post.")
def is_by_post(tools: "Tools", seat: Seat) -> bool:
    return tools.record.post is not None


def someone_silent(tools: "Tools", seat: Seat) -> OneOf:
    overdue = (it for it in tools.attendance.overdue if it is not None and it != seat)
    silent = [it for it in overdue if skipping.way_past(tools.game, it, seat)]
    return one_of_these_people(tools, silent)


@tool("Skip a silent player", is_by_post, is_running, when=["playing"])
def skip_silent(tools: "Tools", seat: Seat, player: Annotated[Seat, someone_silent]) -> None:
    draft, names = tools.draft, tools.names
    draft.announce(f"{names[seat]} skipped {names[player]}, who had not answered.")
    skipping.skip(draft.game, player, seat)
    draft.record.held_moves.pop(player, None)
    draft.keep_for_undo(seat, f"Skip {names[player]}", undoable=False)


def _countdown(tools: "Tools") -> tuple[str, int]:
    """What happens at its end, and the move at which it began. Empty if none needs ending."""
    turns = tools.record.post.turns if tools.record.post else ()
    return next(((it.to, it.seq) for it in turns if it.seat is None), ("", 0))


@guard("There is no countdown that you can end just now.")
def may_end_it(tools: "Tools", seat: Seat) -> bool:
    is_time = seat == tools.record.host or None in tools.attendance.overdue
    return is_time and bool(_countdown(tools)[1])


@tool(
    lambda tools, seat: f"Stop waiting: {_countdown(tools)[0]}",
    is_by_post,
    is_running,
    may_end_it,
    when=["playing"],
    decision=lambda tools, seat: _countdown(tools)[1],
)
def end_countdown(tools: "Tools", seat: Seat) -> None:
    draft = tools.draft
    draft.announce(f"{tools.names[seat]} stopped waiting.")
    referee.time_up(draft.game, draft.game.countdown())
    draft.keep_for_undo(seat, "Stop waiting", undoable=False)
    draft.record.post = post.without_countdown(draft.record.post)


@tool("Post turns to Discord", may_run_it, is_by_post, when=_UNTIL_THE_END, host=True)
def set_webhook(
    tools: "Tools",
    seat: Seat,
    address: Annotated[str, Text("The webhook’s address", 300)],
    site: Annotated[str, Text("This server’s address", 200)] = "",
) -> None:
    tools.draft.keep_webhook(json.encode(Webhook.read(address, site)).decode())
    tools.draft.announce(f"{tools.names[seat]} has the table post whose turn it is to Discord.")


@guard("The table has no webhook.")
def has_a_webhook(tools: "Tools", seat: Seat) -> bool:
    return tools.record.has_webhook or bool(tools.record.webhook_fault)


@tool("Stop posting to Discord", has_a_webhook, host=True)
def forget_webhook(tools: "Tools", seat: Seat) -> None:
    tools.draft.keep_webhook(None)
    tools.draft.announce("The table no longer posts to Discord.")
