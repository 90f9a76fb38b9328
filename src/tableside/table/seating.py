"""How someone without a seat gets one: by joining, or by asking the host for theirs back."""

import secrets

from tableside.engine import Refusal, Seat
from tableside.engine.game import AnyGame
from tableside.engine.refusal import Malformed
from tableside.engine.text import alike
from tableside.table.draft import Draft
from tableside.table.record import NAME, Claim, Player

CLAIMS_KEPT = 8


def why_closed(game: AnyGame) -> str | None:
    """Why nobody can join, if they cannot."""
    if game.status == "over":
        return "This game is over."
    if len(game.playing) >= game.max_players:
        return f"All {game.max_players} seats are taken, but you can watch."
    if game.status == "playing" and not game.latecomers:
        return "This game has begun, but you can watch."
    return None


def join(draft: Draft, name: object, key: str) -> Seat:
    name = NAME.read(name)
    players = draft.record.players
    for player in players:
        if alike(player.name, name):
            raise Refusal(
                f"{player.name} is already at this table. If that is you, ask for your seat back. "
                "If not, pick another name."
            )
    if reason := why_closed(draft.game):
        raise Refusal(reason)
    players.append(Player(name, key))
    draft.announce(f"{name} sat down.")
    return len(players) - 1


def claim(draft: Draft, seat: Seat, key: str) -> Claim:
    record = draft.record
    if seat not in record.names:
        raise Malformed("There is no such seat at this table.")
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
