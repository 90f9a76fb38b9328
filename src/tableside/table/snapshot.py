"""A table at one moment. Once made it never changes, so any thread may read it."""

import logging
from collections.abc import Iterable, Iterator
from itertools import chain
from operator import attrgetter

import msgspec
from msgspec import Raw, structs

from tableside import games, loading
from tableside.engine import Countdown, Event, Game, NoRules, referee, upgrades
from tableside.engine.fields import try_wording
from tableside.engine.game import AnyGame
from tableside.engine.seats import Viewer
from tableside.engine.secrets import as_json
from tableside.engine.traits import table_owner, traits_of
from tableside.engine.upgrades import Misfit
from tableside.store import Store
from tableside.table.errors import Unavailable
from tableside.table.feed import LATEST_EVENTS, Feed
from tableside.table.record import Record

REWIND_CHOICES = 30
FOR_THE_MASTER = "\x1f"
"""In a save's label, what follows this is the game master's secret. Nobody can type it."""

log = logging.getLogger(__name__)
_bot, _offers = attrgetter("bot"), attrgetter("offers")
_event = msgspec.json.Decoder(Event)


def decoded_events(bodies: Iterable[str]) -> list[Event]:
    return [_event.decode(body) for body in bodies]


def story_backwards(store: Store, code: str) -> Iterator[Event]:
    """Newest first, and read only as far as it is wanted."""
    before = None
    while page := decoded_events(store.events(code, story=True, before=before, most=200)):
        yield from reversed(page)
        before = page[0].id


def telling_in(store: Store, code: str, moment: int, seat: int) -> list[Event]:
    return decoded_events(store.now_in(code, slot(moment, seat)))


def slot_of(event: Event) -> str | None:
    """A player has one telling of a moment. A new one takes the place of the old."""
    return slot(event.about, event.seat) if event.kind == "telling" else None


def slot(moment: int | None, seat: int | None) -> str:
    return f"{moment}/{seat}"


class Snapshot:
    """Making one raises whatever the game does, if it cannot show this position to someone."""

    def __init__(
        self,
        code: str,
        seq: int,
        record: Record,
        game: AnyGame,
        feed: Feed,
        saves: dict[int, str],
        misfit: str = "",
        last: "Snapshot | None" = None,
    ) -> None:
        self.misfit = misfit
        """Why the position cannot be opened. Then `game` is only a cover for the story."""
        self.code, self.seq, self.record, self.game = code, seq, record, game
        self.feed = feed
        self.saves = saves
        """The moves that the host can rewind to before, newest first."""
        still = structs.replace(record, position=Raw(), last_move=None, last_event=0)
        setting = (
            type(game),
            still,
            game.status,
            game.master,
            game.playing,
            game.rules_can_change(),
        )
        if last and last.setting == setting:
            self.setting: object = last.setting
            """All about the table that a move of play seldom changes. Compare it with `is`."""
            self.has_bots: bool = last.has_bots
        else:
            self.setting, self.has_bots = setting, any(map(_bot, record.players))
        self.sights = referee.sights(game, game.players, record.host)
        for offer in chain.from_iterable(map(_offers, self.sights.values())):
            try_wording(offer.form.fields.values())
        self._countdown = None if record.is_paused or record.post else game.countdown()
        if traits_of(game).with_notes:
            as_json(self.sights[None].redacted)  # Only what was saved is known to be JSON.

    def countdown(self, viewer: Viewer = None) -> Countdown | None:
        """Nobody can be hurried while the phone is in someone else's hands."""
        countdown = self._countdown
        if not (countdown and countdown.move):
            return countdown
        seats = [seat for seat in countdown.seats if not self.record.players[seat].shares_phone]
        is_spared = viewer in countdown.seats and viewer not in seats
        return countdown._replace(seats=seats) if seats and not is_spared else None

    def may_delete(self, seat: Viewer) -> bool:
        """On hold, the game cannot say who its GM is. Whoever made the table would be."""
        owner = 0 if self.misfit else table_owner(self.game)
        return seat == self.record.host and owner in (None, seat)

    def may_back_up(self, seat: Viewer) -> bool:
        """Only a GM who owns the table may see all that a backup holds."""
        is_owner = seat is not None and seat == table_owner(self.game)
        return is_owner and traits_of(self.game).gm_backs_up

    @staticmethod
    def read(store: Store, code: str) -> "Snapshot | None":
        stored = store.load(code, LATEST_EVENTS, REWIND_CHOICES)
        if stored is None:
            return None
        try:
            record = Record.decoded(stored.record)
            past = Feed.of(decoded_events(stored.story), decoded_events(stored.talk)), stored.saves
        except msgspec.DecodeError as error:
            log.warning("A table is damaged, or was saved by a newer version of Tableside.")
            raise Unavailable(
                "This server cannot open that table. It is damaged, or was saved by a newer "
                "version of Tableside. The table has been kept."
            ) from error
        sheet = record.sheet_in(store, code)
        try:
            with loading.watched():
                return Snapshot(code, stored.seq, record, record.open_game(sheet), *past)
        except loading.FAULTS as error:
            misfit = _explained(error, record.game)
            # Read again, to have it just as it was saved.
            record = Record.decoded(stored.record)
            return Snapshot(code, stored.seq, record, _cover(record), *past, misfit=misfit)


def _explained(error: BaseException, game_id: str) -> str:
    is_plain = isinstance(error, Misfit | loading.Loop)
    misfit = error if is_plain else upgrades.fault("Showing it", error)
    kind, cause = games.installed().get(game_id), error.__cause__ if is_plain else error
    # An author needs the error's own message, and their draft holds nothing that they may not see.
    more = f" {loading.blamed(cause, kind)}" if cause and kind and loading.is_a_draft(kind) else ""
    log.warning("A table of %s is on hold. %s%s", game_id, misfit, more)
    return str(misfit)


def _cover(record: Record) -> AnyGame:
    """The game's name and credit, with none of its code."""
    kind = games.installed().get(record.game)

    class Cover(Game[NoRules, NoRules], traits=traits_of(kind or Game)):
        id, title = record.game, kind.title if kind else record.game
        credit = kind.credit if kind else ""

    return Cover(record.names)
