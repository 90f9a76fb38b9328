"""Seating a bot: in the lobby, or for someone who has to go."""

from itertools import count
from typing import TYPE_CHECKING, Annotated

from tableside.bots import at_a_table, bot_named
from tableside.engine import OneOf, Seat, guard, listed
from tableside.engine.bots import way_without_the_gm
from tableside.engine.text import alike
from tableside.table import seating
from tableside.table.record import Player
from tableside.table.tools.common import tool
from tableside.table.turns import could_move

if TYPE_CHECKING:
    from tableside.table.tools import Tools

NAMES = ("Talbot", "Abbot", "Botticelli", "Turbot", "Cabot", "Botham", "Sabot", "Jabot", "Burbot")


def a_bot(tools: "Tools", seat: Seat) -> OneOf:
    kind = type(tools.game)

    def any_other(name: str) -> str:
        bot_named(kind, name)
        return name

    return OneOf("Which kind?", at_a_table(kind), also=any_other)


def _or_usual(tools: "Tools", bot: str) -> str:
    return bot or next(iter(tools.game.bots))


@guard("Every seat is taken.")
def has_room(tools: "Tools", seat: Seat) -> bool:
    return seating.why_full(tools.game, tools.record) is None


@tool("Add a bot", has_room, when=["lobby"], host=True)
def add_bot(tools: "Tools", seat: Seat, bot: Annotated[str, a_bot] = "") -> None:
    names = (f"{name} {n}".removesuffix(" 1") for n in count(1) for name in NAMES)
    name = next(n for n in names if not any(alike(n, taken) for taken in tools.names.values()))
    tools.draft.record.players.append(Player(name, "", _or_usual(tools, bot)))
    tools.draft.announce(f"{name}, a bot, sat down.")


@guard("Only a bot in the last seat can be sent away.")
def last_is_a_bot(tools: "Tools", seat: Seat) -> bool:
    # Seats are numbered in order, so only the last can go without moving the others.
    last = tools.record.players[-1]
    return not (last.key or last.gone)


@tool(
    lambda tools, seat: f"Send {tools.record.players[-1].name} away",
    last_is_a_bot,
    when=["lobby"],
    host=True,
    decision=lambda tools, seat: len(tools.names),
)
def remove_bot(tools: "Tools", seat: Seat) -> None:
    record = tools.draft.record
    tools.draft.game.leave(len(record.players) - 1)
    tools.draft.announce(f"{record.players.pop().name} left.")
    record.claims = [claim for claim in record.claims if claim.seat in record.names]


def _holding_it_up(tools: "Tools") -> list[Seat]:
    """People who are away and awaited, once the host has been gone too long to see to them."""
    if not tools.attendance.may_seat_bots:
        return []
    game = tools.game
    awaited = game.awaited or could_move(game)
    away = [s for s in awaited if s in tools.record.people and s not in tools.attendance.here]
    return [seat for seat in away if seat != game.master or way_without_the_gm(game)]


def a_person(tools: "Tools", seat: Seat) -> OneOf:
    """The host may choose anyone, and anyone else themselves or those who hold the game up."""
    seats = [
        other
        for other in tools.game.playing
        if not tools.record.players[other].bot and seat in (other, tools.record.host)
    ]
    seats += [other for other in _holding_it_up(tools) if other not in (seat, *seats)]
    return OneOf(
        "For whom?", seats, tools.names.__getitem__, otherwise="A bot cannot take that seat."
    )


@tool("Let a bot play", when=["playing"])
def seat_bot(
    tools: "Tools", seat: Seat, player: Annotated[Seat, a_person], bot: Annotated[str, a_bot] = ""
) -> None:
    record = tools.draft.record
    agreed = [seat] if seat in (player, record.host) else _vote(tools, seat, player)
    if not agreed:
        return
    record.bot_votes.pop(player, None)
    who = listed(tools.names[each] for each in agreed)
    if player == tools.game.master and (way := way_without_the_gm(tools.game)):
        tools.draft.game.make(player, way.name, {})
        label = way.stand_in.format(name=tools.names[player])
        tools.draft.keep_for_undo(seat, label, undoable=False)
        tools.draft.announce(f"{who} agreed: {label}.")
    else:
        record.players[player].bot = _or_usual(tools, bot)
        whose = "their" if player == seat else f"{tools.names[player]}’s"
        tools.draft.announce(f"{who} handed {whose} seat to a bot.")


def _vote(tools: "Tools", seat: Seat, player: Seat) -> list[Seat]:
    """Those who agree, once they are most of those who are here."""
    record = tools.draft.record
    agreed = record.bot_votes[player] = sorted({seat, *record.bot_votes.get(player, ())})
    voters = {*agreed, *(each for each in tools.attendance.here if each in record.people)}
    return agreed if 2 * len(agreed) > len(voters) else []


@guard("No bot is playing for you.")
def has_a_bot(tools: "Tools", seat: Seat) -> bool:
    return tools.record.players[seat].bot is not None


@tool("Take my seat back", has_a_bot)
def dismiss_bot(tools: "Tools", seat: Seat) -> None:
    tools.draft.record.players[seat].bot = None
    tools.draft.announce(f"{tools.names[seat]} is back, and the bot has stood down.")
