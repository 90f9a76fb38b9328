"""Sitting down, moving to another device, and being removed."""

from msgspec import Raw, structs

from tableside.engine import Refusal, Seat, referee
from tableside.engine.game import AnyGame
from tableside.engine.text import alike
from tableside.table.draft import Draft
from tableside.table.record import NAME, ByPost, Player, Record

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


def hand_over(draft: Draft, seat: Seat, key: str, *, by: str) -> None:
    record, was = draft.record, draft.record.players[seat]
    name = was.name
    record.players[seat] = Player(name, key, given_by=was.given_by if by == name else by)
    record.claims = [other for other in record.claims if other.seat != seat]
    record.bot_votes.pop(seat, None)
    draft.announce(f"{by} gave {name}’s seat to a new device. The old one no longer opens it.")


def remove(draft: Draft, seat: Seat) -> None:
    record, game = draft.record, draft.game
    player = record.players[seat]
    player = record.players[seat] = Player(player.name, "", player.bot)
    player.removed = game.status != "lobby"
    record.claims = [other for other in record.claims if other.seat != seat]
    record.last_move = None
    if game.status == "lobby" and not game.moves_made and game.master is None:
        _close_up(record, seat)
    elif game.status != "over" and referee.leave(game, seat):
        player.gone, player.bot = True, None
        game.players = record.names
        game.settle()
    else:
        player.bot = player.bot or next(iter(game.bots))


def _close_up(record: Record, seat: Seat) -> None:
    """While nothing refers to a seat, so that a simple game never meets a gap."""
    del record.players[seat]
    record.host -= record.host > seat
    record.claims = []
    for shelved in record.shelf.values():
        shelved.added_by = record.host if shelved.added_by >= seat else shelved.added_by


def sequel(last: Record, played: AnyGame) -> Record:
    """The lobby of the next game, where the same tokens open seats."""
    last = last.copy()
    game = type(played)({}, played.rules)
    game.follow_on(played)
    players = [
        structs.replace(p, bot=None if p.key else p.bot, removed=False, has_link=False)
        for p in last.players
    ]
    kept = (
        "host", "took_over", "was_handed", "is_test", "locked", "no_spectators", "shelf",
        "replacing", "has_webhook",
    )  # fmt: skip
    record = Record.in_lobby(game, players, **{name: getattr(last, name) for name in kept})
    record.post = last.post and ByPost(last.post.days, (), last.post.host_heard)
    for seat, was in reversed(list(enumerate(last.players))):
        if was.removed and not was.gone and game.master is None:
            _close_up(record, seat)
        elif was.removed or was.gone:
            players[seat].gone, players[seat].bot = True, None
            game.leave(seat)
    record.position = Raw(game.saved(with_notes=True))
    return record
