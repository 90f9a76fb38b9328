"""What a table asks of a person's move in the game, besides the game's own guards.

Each rule here both takes the offer away and refuses the move.
"""

from collections.abc import Mapping

from tableside.engine import Refusal, Seat
from tableside.engine.mover import Offer
from tableside.engine.moves import Kind
from tableside.engine.refusal import NotYours
from tableside.table import real_dice
from tableside.table.draft import Draft
from tableside.table.snapshot import Snapshot


def _why_not(table: Snapshot, sender: Seat, kind: Kind, for_seat: Seat | None) -> Refusal | None:
    record, game = table.record, table.game
    if for_seat is None:
        if kind == "game" and record.players[sender].bot:
            return Refusal("A bot is playing for you. Take your seat back first.")
    elif record.took_over and game.status == "lobby" and for_seat == game.master:
        # In play they may still stand in, since that shows them nothing.
        return NotYours("Taking over as host gives no say over the game master’s seat.")
    elif record.players[for_seat].bot:
        return Refusal("A bot is playing that seat, so nobody need stand in.")
    return None


def is_usual(table: Snapshot) -> bool:
    """Whether `offers` would give everyone just the game's, and the switch for real dice."""
    return not (table.record.took_over or table.has_bots or table.record.held_moves)


def offers(table: Snapshot, seat: Seat) -> list[Offer]:
    """With those that a pause holds back, which a page shows greyed."""
    offered = real_dice.offers(table, seat, table.sights[seat].offers)
    return [offer for offer in offered if not _why_not(table, seat, offer.kind, offer.for_seat)]


def play(draft: Draft, sender: Seat, name: str, prompt: str, args: Mapping[str, object]) -> None:
    table = draft.before
    move = table.game.moves.get(name)
    kind: Kind = move.kind if move else "game" if name in real_dice.OF_PLAY else "table"
    if refusal := _why_not(table, sender, kind, None):
        raise refusal
    if table.record.is_paused:
        raise Refusal("The game is paused. Anyone can resume it when all are ready.")
    if real_dice.play(draft, sender, name, prompt, args):
        return
    # Only the referee can tell whom a move was for. A draft that is refused is thrown away.
    seat = draft.play(sender, name, prompt, args)
    if seat != sender and (refusal := _why_not(table, sender, "table", seat)):
        raise refusal
