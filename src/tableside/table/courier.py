"""Tells each table's Discord channel whose turn it is. No move ever waits for it."""

import logging
import threading
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from msgspec import Struct, json, structs

from tableside.engine import Refusal, counted, listed
from tableside.engine.text import cut_short
from tableside.store import Note, Store, StoreError
from tableside.table import post
from tableside.table.discord import Discord, Receipt, Webhook, as_text
from tableside.table.snapshot import Snapshot
from tableside.table.table import Table
from tableside.table.tables import Tables

ROUND_SECONDS = 1.0
MOST_IN_A_ROUND = 10
"""Were all of them refused, that would still be under Discord's 10,000 in ten minutes."""
TRIES = 6
LONGEST_TITLE, LONGEST_NEWS = 60, 750
"""Escaped, and with the link, they are within Discord's 2,000 characters."""
_EVERY_WEBHOOK = ""
_LOST = Receipt("The address is not kept in a backup. Paste it again.", is_dead=True)
log = logging.getLogger(__name__)


class Posted(Struct, frozen=True):
    """It is stored before a post is sent, so that no restart and no other server repeats that."""

    up_to: int = -1
    """The table's `seq` at the last post."""
    not_before: float = 0
    tries: int = 0


class Courier:
    def __init__(
        self, tables: Tables, discord: Discord, public_url: str | None, own_url: str
    ) -> None:
        """A link has the `public_url`, or else the address that the host used, or `own_url`."""
        self._tables, self._store, self._discord = tables, tables.store, discord
        self._public_url, self._own_url = public_url, own_url
        self._settled: dict[str, int] = {}
        """For each table, a `seq` at which nothing was owed."""
        self._not_before: dict[str, float] = {}
        """By a webhook's id, since tables can share one."""
        self._stopping = threading.Event()

    @contextmanager
    def at_work(self) -> Iterator[None]:
        threading.Thread(target=self._run, name="courier", daemon=True).start()
        try:
            yield
        finally:
            self._stopping.set()

    def _run(self) -> None:
        self.open_the_tables()
        while not self._stopping.wait(ROUND_SECONDS):
            self.do_a_round()

    def open_the_tables(self) -> None:
        """The last server may have stopped with a post owing, or with a bot yet to move."""
        with suppress(StoreError):
            for code in self._store.codes_with(Note.WEBHOOK):
                with suppress(Refusal):
                    self._tables.find(code)

    def do_a_round(self) -> None:
        hooked = [it for it in self._tables.all_at_hand() if it.snapshot.record.has_webhook]
        self._settled = {it.code: self._settled.get(it.code, -1) for it in hooked}
        self._not_before = {it: at for it, at in self._not_before.items() if at > post.now()}
        sent = 0
        for table in hooked:
            if table.seq == self._settled[table.code]:
                continue
            table.touch()
            if sent < MOST_IN_A_ROUND and _EVERY_WEBHOOK not in self._not_before:
                try:
                    sent += self._see_to(table)
                except (StoreError, Refusal):
                    continue  # The database is in trouble, or the table has gone.
                except Exception:
                    log.exception("A post to Discord could not be made.")
                    self._settled[table.code] = table.seq

    def _see_to(self, table: Table) -> bool:
        """Whether anything was sent."""
        snapshot, store, code = table.snapshot, self._store, table.code
        address, noted = store.note(code, Note.WEBHOOK), store.note(code, Note.POSTED)
        was = json.decode(noted or "{}", type=Posted)
        if not (news := _news(snapshot, was.up_to)):
            self._settled[code] = snapshot.seq
            return False
        webhook = json.decode(address, type=Webhook) if address else None
        if post.now() < was.not_before or (webhook and webhook.id in self._not_before):
            return False
        if not _swap(store, code, noted, claimed := Posted(snapshot.seq), snapshot.seq):
            return False
        receipt = self._post(webhook, snapshot, news) if webhook else _LOST
        not_before = post.now() + receipt.wait
        goes_again = receipt.is_unsent and was.tries + 1 < TRIES
        if receipt.wait or goes_again:
            left = structs.replace(was, tries=was.tries + 1) if goes_again else claimed
            _swap(store, code, _encoded(claimed), structs.replace(left, not_before=not_before))
        # A short wait is no failure.
        if not goes_again or receipt.wait >= 30:
            table.note_posting(address, receipt.fault, is_dead=receipt.is_dead)
        return webhook is not None

    def _post(self, webhook: Webhook, table: Snapshot, news: str) -> Receipt:
        site = self._public_url or webhook.site or self._own_url
        title = as_text(cut_short(table.game.title, LONGEST_TITLE))
        receipt = self._discord.post(webhook, f"**{title}**\n{news}\n<{site}/t/{table.code}>")
        if receipt.wait:
            held = _EVERY_WEBHOOK if receipt.is_global else webhook.id
            self._not_before[held] = post.now() + receipt.wait
        return receipt


def _encoded(posted: Posted) -> str:
    return json.encode(posted).decode()


def _swap(store: Store, code: str, old: str | None, new: Posted, at: int | None = None) -> bool:
    """Unless another server got there first, or the table is no longer `at` that move."""

    def swap(seq: int, body: str | None) -> str | None:
        return _encoded(new) if body == old and at in (None, seq) else None

    return store.rewrite_notes(Note.POSTED, {code: swap}) == [None]


def _news(snapshot: Snapshot, since: int) -> str:
    """In Discord's Markdown. Empty unless a wait has begun that someone has yet to hear of."""
    record = snapshot.record
    if not (record.post and record.has_webhook) or record.is_paused or snapshot.misfit:
        return ""
    turns = [it for it in record.post.turns if it.seq > since]
    if all(it.is_own for it in turns) and since >= 0:
        return ""
    if not turns or (record.no_spectators and since < 0):
        return "This channel will be told when it is someone’s turn."
    if record.no_spectators:
        return "The table has moved on. See whether it is your turn."
    if snapshot.game.status == "over":
        return "The game is over."
    names = defaultdict[str, list[str]](list)
    for turn in turns:
        if turn.seat is not None:
            names[turn.to].append(record.players[turn.seat].name)
    lines = [
        f"Waiting for {listed(who)} {to}." if to else f"It is up to {listed(who, 'or')}."
        for to, who in names.items()
    ]
    days = counted(record.post.days, "day")
    lines += [f"After {days}: {it.to}." for it in turns if it.seat is None]
    return as_text(cut_short(" ".join(lines), LONGEST_NEWS))
