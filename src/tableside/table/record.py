"""What is stored of a table. A change of shape needs a new `format` and an upgrade step."""

from copy import deepcopy
from typing import Any, Literal

import msgspec
from msgspec import Raw, Struct, structs

from tableside import games
from tableside.bots import is_a_bot
from tableside.engine import Seat, Text, house_rules, upgrades
from tableside.engine.game import AnyGame
from tableside.engine.refusal import Malformed
from tableside.engine.seats import Viewer
from tableside.engine.text import quoted
from tableside.engine.upgrades import Misfit
from tableside.sheet_games import cells_of
from tableside.store import Note, Store

NAME = Text("Your name", 30)
VACANT = "none"
"""Stands for a person's key in a backup. No token has it as its hash."""


class Player(Struct):
    name: str
    key: str
    """The hash of the token that opens this seat. Empty for a seat that only a bot has had."""
    bot: str | None = None
    """The bot that is playing it."""
    gone: bool = False
    """They were removed. The seat's number is not used again."""
    removed: bool = False
    """That was after the game had begun, so they keep their credit. A bot may play on for them."""
    shares_phone: bool = False
    has_link: bool = False
    """They say that they have kept their private link."""
    given_by: str = ""
    """Who last gave the seat to a new device, apart from its own player."""
    real_dice: bool = False


class Drawn(Struct, array_like=True):
    outcome: int
    out_of: int
    real: bool = False


class HeldMove(Struct):
    """It waits for its player to type what real dice show."""

    move: str
    prompt: str
    args: dict[str, Any]
    drawn: list[Drawn] = []
    """What chance has given it so far."""
    dice: list[int] = []
    """The sides of those that are being asked for."""
    seq: int = 0


class Claim(Struct):
    """Someone without a token asks for a seat. `number` is what they read out."""

    seat: Seat
    key: str
    number: int
    agreed: list[Seat] = []


class OnShelf(Struct):
    """One of the group's random tables. Its rows are stored apart."""

    title: str
    added_by: Seat


class LastMove(Struct, frozen=True):
    """The latest game move, for as long as its sender may take it back."""

    seq: int
    sender: Seat
    label: str


class Turn(Struct, frozen=True):
    """One thing that a table which is played by post is waiting for."""

    seat: Viewer
    """None for the game's countdown, and for the news that the game is over."""
    to: str
    key: str
    """Tells a countdown from the last."""
    since: float
    seq: int
    """The move that began it."""
    is_own: bool
    """That move was this seat's, so they need no telling."""


class ByPost(Struct, frozen=True):
    days: Literal[1, 3]
    """After which a silent player can be skipped."""
    turns: tuple[Turn, ...] = ()
    host_heard: float = 0
    """When the host last did anything."""


class Record(Struct, kw_only=True):
    """The game's `position` is all that undo changes. The rest belongs to the table."""

    format: Literal[1] = 1
    game: str
    options: dict[str, Any]
    position: Raw
    players: list[Player]
    host: Seat = 0
    took_over: bool = False
    """Hosting was taken, not given, so it gives no power over the game master."""
    was_handed: bool = False
    """A host has chosen their successor, and may have meant to claim that seat as a lost host's."""
    is_test: bool = False
    """One person sits in several seats, and so sees all their secrets."""
    locked: bool = False
    no_spectators: bool = False
    claims: list[Claim] = []
    bot_votes: dict[Seat, list[Seat]] = {}
    """Who wants a bot for whom, while the host is away."""
    held_moves: dict[Seat, HeldMove] = {}
    paused_at: int | None = None
    """The move that paused the table."""
    last_move: LastMove | None = None
    rewinds: int = 0
    last_event: int = 0
    next_table: str | None = None
    shelf: dict[int, OnShelf] = {}
    replacing: dict[str, int] = {}
    """Which of the shelf stands in for each of the game's random tables."""
    post: ByPost | None = None
    has_webhook: bool = False
    """Its address is stored apart, where nothing that copies a record can take it along."""
    webhook_fault: str = ""
    has_sheet: bool = False
    """Its game is a sheet, whose cells are stored apart, as they were when it was made."""

    @property
    def host_name(self) -> str:
        """Unlike their seat, it stays the same until hosting changes hands."""
        return self.players[self.host].name

    @property
    def is_paused(self) -> bool:
        return self.paused_at is not None

    @property
    def names(self) -> dict[Seat, str]:
        return {seat: player.name for seat, player in enumerate(self.players) if not player.gone}

    @property
    def gone(self) -> list[Seat]:
        return [seat for seat, player in enumerate(self.players) if player.gone]

    @property
    def people(self) -> list[Seat]:
        """The seats that a person is playing."""
        return [seat for seat, player in enumerate(self.players) if player.key and not player.bot]

    @property
    def credited(self) -> list[str]:
        return [player.name for player in self.players if player.removed or not player.gone]

    def seat_of(self, key: str | None) -> Viewer:
        for seat, player in enumerate(self.players):
            if player.key == key:
                return seat
        return None

    def claim_of(self, key: str | None) -> Claim | None:
        return next((claim for claim in self.claims if claim.key == key), None)

    def sheet_in(self, store: Store, code: str) -> str | None:
        return store.note(code, Note.SHEET) if self.has_sheet else None

    def _kind(self, sheet: str | None) -> type[AnyGame]:
        if self.has_sheet:
            try:
                return games.from_sheet(self.game, sheet or "")
            except Malformed as mistake:
                raise Misfit(str(mistake)) from None
        if (kind := games.installed().get(self.game)) is None:
            raise Misfit(f"There is no game called {quoted(self.game)} here.")
        return kind

    def open_game(self, sheet: str | None = None) -> AnyGame:
        """Brings the record up to the game's version too, or raises Misfit and leaves it be."""
        kind = self._kind(sheet)
        game, saved = kind(self.names), bytes(self.position)
        upgrades.load(game, saved)
        game.rules = upgrades.rules_from(kind, self.options, upgrades.version_of(saved))
        game.era = self.rewinds
        for player in self.players:
            if player.bot and not is_a_bot(kind, player.bot):
                player.bot = next(iter(kind.bots))
        self.position, self.options = (
            Raw(game.saved(with_notes=True)),
            house_rules.options(game.rules),
        )
        return game

    def encoded(self) -> str:
        return msgspec.json.encode(self).decode()

    def copy(self) -> "Record":
        return structs.replace(
            self,
            options=self.options.copy(),
            players=list(map(structs.replace, self.players)),  # They hold nothing that changes.
            claims=deepcopy(self.claims) if self.claims else [],
            bot_votes=deepcopy(self.bot_votes) if self.bot_votes else {},
            held_moves=deepcopy(self.held_moves) if self.held_moves else {},
            shelf=deepcopy(self.shelf) if self.shelf else {},
            replacing=self.replacing.copy(),
        )

    @staticmethod
    def decoded(text: str) -> "Record":
        return _record.decode(text)

    @staticmethod
    def in_lobby(game: AnyGame, players: list[Player], **more: Any) -> "Record":
        options = house_rules.options(game.rules)
        return Record(
            game=game.id,
            options=options,
            position=Raw(game.saved(with_notes=True)),
            players=players,
            has_sheet=cells_of(type(game)) is not None,
            **more,
        )


_record = msgspec.json.Decoder(Record)
