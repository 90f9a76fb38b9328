"""How someone without a seat gets one: by joining, or by asking the host for theirs back."""

import secrets

from tableside.engine import Refusal, Seat
from tableside.engine.game import AnyGame
from tableside.engine.refusal import Malformed
from tableside.engine.text import alike
from tableside.table.draft import Draft
from tableside.table.record import NAME, Claim, Player, Record

CLAIMS_KEPT = 8
MOST_SEATS = 100


def why_closed(game: AnyGame, record: Record) -> str | None:
    """Why nobody can join, if they cannot."""
    return "The host has locked this table." if record.locked else why_full(game, record)


def why_full(game: AnyGame, record: Record) -> str | None:
    watch = "." if record.no_spectators else ", but you can watch."
    if game.status == "over":
        return "This game is over."
    if len(record.players) >= MOST_SEATS:
        return f"A table can give out {MOST_SEATS} seats in all, and this one has."
    if len(game.playing) >= game.max_players:
        return f"All {game.max_players} seats are taken{watch}"
    if game.status == "playing" and not game.latecomers:
        return f"This game has begun{watch}"
    return None


def join(draft: Draft, name: object, key: str) -> Seat:
    name = NAME.read(name)
    players = draft.record.players
    for player in players:
        if not player.gone and alike(player.name, name):
            raise Refusal(
                f"{player.name} is already at this table. If that is you, ask for your seat back. "
                "If not, pick another name."
            )
    if reason := why_closed(draft.game, draft.record):
        raise Refusal(reason)
    players.append(Player(name, key))
    draft.announce(f"{name} sat down.")
    return len(players) - 1


def claim(draft: Draft, seat: Seat, key: str) -> Claim:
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


def hand_over(draft: Draft, seat: Seat, key: str, *, by: str) -> None:
    record = draft.record
    record.players[seat].key, record.players[seat].bot = key, None
    record.claims = [other for other in record.claims if other.seat != seat]
    draft.announce(
        f"{by} gave {record.names[seat]}’s seat to a new device. The old one no longer opens it."
    )


def remove(draft: Draft, seat: Seat) -> None:
    record, game = draft.record, draft.game
    player = record.players[seat]
    player.key = ""
    record.claims = [other for other in record.claims if other.seat != seat]
    record.last_move = None
    if game.status == "lobby" and not game.moves_made and game.master is None:
        # Nothing refers to a seat yet, so they close up, and a simple game never meets a gap.
        del record.players[seat]
        record.host -= record.host > seat
        record.claims = []
        for shelved in record.shelf.values():
            shelved.added_by = record.host if shelved.added_by >= seat else shelved.added_by
    elif game.status != "over" and game.leave(seat):
        player.gone, player.bot = True, None
        game.players = record.names
        game.settle()
    else:
        player.bot = player.bot or next(iter(game.bots))
