"""A move in progress, on a copy of the table. Nobody sees it until it has been stored."""

from collections.abc import Mapping
from functools import partial

import msgspec
from msgspec import Raw

from tableside.engine import Chance, Refusal, Seat, house_rules, referee, upgrades
from tableside.engine.events import PASSED, Chronicle, Event, OpenCue
from tableside.engine.game import AnyGame
from tableside.engine.text import cut_short
from tableside.engine.upgrades import Misfit
from tableside.props.random_tables import RandomTable
from tableside.store import Erasure, EventRow, LogEntry, Note, Save, Store
from tableside.table import post
from tableside.table.feed import Feed
from tableside.table.record import LastMove
from tableside.table.snapshot import (
    FOR_THE_MASTER,
    REWIND_CHOICES,
    Snapshot,
    decoded_events,
    slot_of,
    story_backwards,
    telling_in,
)


def row_of(event: Event, stands_on: int) -> EventRow:
    body = msgspec.json.encode(event).decode()
    return EventRow(event.id, body, event.in_story, stands_on, slot_of(event))


def is_unnamed(game: AnyGame, name: str) -> bool:
    return name in game.moves and game.moves[name].unnamed


class Draft:
    def __init__(self, before: Snapshot, store: Store, chance: Chance) -> None:
        self.before = before
        self.store = store
        self.seq = before.seq + 1
        self.record = before.record.copy()
        self.chronicle = Chronicle(self.seq, self.record.last_event)
        self.chronicle.earlier = partial(story_backwards, store, before.code)
        self.chronicle.recall = partial(telling_in, store, before.code)
        self.game = before.game.copy(bytes(before.record.position), chance=chance)
        self.game.chronicle = self.chronicle
        if replacing := self.record.replacing.items():
            self.game.own_tables = {name: partial(self._roll_on, it) for name, it in replacing}
        self.random_table: RandomTable | None = None
        """One that this move adds."""
        self._read: dict[int, RandomTable] = {}
        self.emptied_slots: list[str] = []
        self.rewritten: Event | None = None
        """It takes the place of the event with its id."""
        self._erasure: Erasure | None = None
        self.stands_on = self.seq
        """The move whose undoing takes this one's events out of the story."""
        self.logged: dict[str, object] = {}
        """What the log will say of this move. With nothing, it is not stored."""
        self.key: str | None = None
        self._save: Save | None = None
        self._undo_from: int | None = None
        self._notes: dict[Note, str | None] | None = None

    def shelved(self, table_id: int) -> RandomTable:
        if table_id not in self._read:
            body = self.store.random_table(self.before.code, table_id)
            self._read[table_id] = msgspec.json.decode(body, type=RandomTable)
        return self._read[table_id]

    def _roll_on(self, table_id: int, chance: Chance) -> str:
        return self.shelved(table_id).roll(chance)[1]

    def log(self, **move: object) -> None:
        self.logged = move

    def announce(self, text: str) -> None:
        if self._undo_from is None:
            self.chronicle.add("notice", text)
        else:
            self.chronicle.add("notice", text, mark="undo", facts={"from": self._undo_from})

    def keep_webhook(self, address: str | None) -> None:
        """In the place of any other, which is erased."""
        self.record.has_webhook, self.record.webhook_fault = address is not None, ""
        self._notes = {Note.WEBHOOK: address, Note.POSTED: None}

    def erase(self, slot: str) -> None:
        """Every version of a telling, from the database as well as the story."""
        told = decoded_events(self.store.ever_in(self.before.code, slot))
        self.emptied_slots.append(slot)
        self._erasure = Erasure(slot, [event.seq for event in told])

    def play(self, sender: Seat, name: str, prompt: str, args: Mapping[str, object]) -> Seat:
        """Make one of the game's own moves. Gives the seat that it was made for."""
        names, hosting = self.game.players, sender == self.record.host
        offers = sight.offers if (sight := self.before.sights.get(sender)) else ()
        played = referee.play(self.game, sender, name, prompt, args, hosting=hosting, offers=offers)
        if played.seat != sender:
            self.announce(f"{names[sender]} acted for {names[played.seat]}: {played.label}.")
        if is_unnamed(self.game, name):
            self._save, self.record.last_move = self._saved(self._described(played.label)), None
        else:
            self.record.bot_votes.pop(played.seat, None)
            self.keep_for_undo(sender, played.label, undoable=played.undoable)
            if self._save and played.own_label and sender == self.game.master:
                self._save.label += FOR_THE_MASTER + played.own_label
        return played.seat

    def answer(self, asked: OpenCue, text: str) -> None:
        """Tell a moment that the game waits for, even out of order or during a pause."""
        game, seat = self.game, asked.cue.seat
        game.cues.sort(key=lambda other: other != asked)
        prompt = game.prompt(game.moves["tell"], seat)
        played = referee.play(game, seat, "tell", prompt, {"text": text})
        self.keep_for_undo(seat, played.label, undoable=played.undoable)

    def keep_for_undo(self, sender: Seat, label: str, *, undoable: bool) -> None:
        before = self.before.game
        # Choices in the lobby can simply be made again, so they need no undo.
        if before.status != "lobby":
            described = self._described(f"{self.record.players[sender].name}: {label}")
            self._save = self._saved(described)
            self.record.last_move = LastMove(self.seq, sender, label) if undoable else None

    def time_up(self) -> None:
        """The game's countdown has run out."""
        referee.time_up(self.game, self.before.countdown())
        self._save = self._saved(self._described("Time ran out"))
        self.record.last_move = None
        self.log(move="time_up")

    def _saved(self, label: str) -> Save:
        return Save(label, bytes(self.before.record.position).decode())

    def _described(self, label: str) -> str:
        """This move, for the host's list of what to rewind. It says only what everyone knows."""
        for event in self.chronicle.events:
            if event.kind in ("chapter", "happening") and event.reaches(None):
                return cut_short(event.text, 70)
        stage = self.before.sights[None].scene.title
        return f"{stage} · {label}"

    def undo_from(self, seq: int) -> None:
        """Bring back the game as it was stored before that move."""
        try:
            upgrades.load(self.game, self.store.position_before(self.before.code, seq).encode())
        except Misfit as misfit:
            raise Refusal(
                f"The game’s code has changed since that move, which no longer fits it. {misfit}"
            ) from None
        self.record.last_move, self.record.held_moves = None, {}
        self._undo_from = seq
        self.game.cues = list(map(self._unless_passed_over, self.game.cues))
        # People may have left since, and the house rules may have changed.
        for seat in self.record.gone:
            referee.leave(self.game, seat)
        self.game.settle()

    def _unless_passed_over(self, asked: OpenCue) -> OpenCue:
        """A position that was kept for undo has the prompt as it was then."""
        body = self.store.event(self.before.code, asked.moment)
        cue = decoded_events([body])[0].cue_for(asked.cue.seat) if body else None
        return OpenCue(asked.moment, cue, asked.shared) if cue and cue.text == PASSED else asked

    def finished(self) -> tuple[LogEntry, Snapshot]:
        """What to store, and the table as it will then stand.

        A position that the game cannot show would cost the table, so it costs the move instead.
        """
        record = self.record
        if (struck := self.chronicle.struck_from) is not None:
            # As an undo, but for the position. Those that were kept since still have what is gone.
            self._undo_from, self._save, record.last_move, record.held_moves = (
                struck,
                None,
                None,
                {},
            )
        if record.post or record.has_webhook or record.webhook_fault:
            self._follow_the_post()
        return self._entry(), self._after()

    def _follow_the_post(self) -> None:
        record, events = self.record, self.chronicle.events
        if record.host_name != self.before.record.host_name:
            # The channel is the last host's, who could no longer stop the posts.
            if record.has_webhook:
                self.announce("The table has a new host, so it no longer posts to Discord.")
            self.keep_webhook(None)
        if record.post:
            self.game.players, sender = record.names, self.logged.get("seat")
            is_a_persons = self.key is not None or self.logged["move"] == "join"
            record.post = post.followed(
                self.before, record, self.game, events, sender if is_a_persons else None
            )

    @property
    def undoes(self) -> bool:
        return self._undo_from is not None

    def _entry(self) -> LogEntry:
        self.record.position = Raw(self.game.saved(with_notes=True))
        if self.game.rules is not self.before.game.rules:
            self.record.options = house_rules.options(self.game.rules)
        self.record.last_event = self.chronicle.last_id
        events = self.chronicle.events
        self.emptied_slots += filter(None, map(slot_of, events))
        shelf, was = self.record.shelf, self.before.record.shelf
        logged = {**self.logged, "draws": self.game.chance.draws}
        # For `playtests`. Even an empty one at the start shows that this table keeps them.
        if self.game.counts or logged["move"] == "start":
            logged["counts"] = {str(name): times for name, times in self.game.counts.items()}
        return LogEntry(
            seq=self.seq,
            key=self.key,
            move=msgspec.json.encode(logged, enc_hook=str).decode(),
            record=self.record.encoded(),
            events=[row_of(event, self.stands_on) for event in events],
            save=self._save,
            undo_from=self._undo_from,
            emptied_slots=self.emptied_slots,
            erasure=self._erasure,
            rewritten=(it.id, row_of(it, 0).body) if (it := self.rewritten) else None,
            removed_table=next(iter(was.keys() - shelf), None) if was else None,
            random_table=msgspec.json.encode(self.random_table).decode()
            if self.random_table
            else None,
            notes=self._notes,
        )

    def _after(self) -> Snapshot:
        before, events, record = self.before, self.chronicle.events, self.record
        # Loaded afresh, which also proves that it can be.
        game = before.game.copy(bytes(record.position))
        game.players, game.rules, game.era = record.names, self.game.rules, record.rewinds
        slots, saves = self.emptied_slots, before.saves
        taken_out = [it.id for it in before.feed.story if slot_of(it) in slots] if slots else ()
        if self._save:
            saves = {self.seq: self._save.label, **saves}
            if len(saves) > REWIND_CHOICES:
                saves.popitem()
        feed = before.feed.then(events, without=taken_out)
        if new := self.rewritten:
            feed = Feed.of([new if it.id == new.id else it for it in feed.story], feed.talk)
        return Snapshot(before.code, self.seq, record, game, feed, saves, last=before)
