"""One keyboard, passed between the people at a table."""

from collections.abc import Mapping
from contextlib import suppress

from rich.console import Console
from rich.text import Text

from tableside import loading
from tableside.cli.terminal import drawing
from tableside.cli.terminal.asking import ChangedMind, ask, filled_in
from tableside.engine import Dossier, Refusal, Seat, Sheet, house_rules, listed
from tableside.engine.mover import Offer
from tableside.story import as_markdown
from tableside.table import Sent, Table, View
from tableside.table.keys import new_token

# These are for phones, or for a server.
_NO_USE = (
    "talk", "retell", "withdraw", "lock", "unlock", "bar_spectators", "admit_spectators",
    "hand_hosting", "take_over", "remove_player", "pause", "play_again", "remove_bot", "by-post",
    "set-webhook", "forget-webhook",
)  # fmt: skip


class Sitting:
    def __init__(self, table: Table, tokens: Mapping[Seat, str]) -> None:
        self._table, self._tokens = table, tokens
        self._console = Console(highlight=False)
        self._seat = next(iter(tokens))
        self._shown_to: Seat | None = None
        self._heard = dict.fromkeys(
            tokens, max((e.id - 12 for e in table.view(None).events), default=0)
        )
        self._chosen = False
        """Someone has asked for the keyboard, so it stays with them for a move."""
        self._was_awaited = False

    def play(self) -> None:
        while True:
            try:
                while self._table.move_a_bot():
                    self._tell_if_alone()
                self._seat = self._seat if self._chosen else self._next()
                view = self._show()
                if view.status == "over" or not self._take_a_go(view):
                    return
            except (EOFError, BrokenPipeError, Refusal):
                raise
            except Exception as error:
                game = self._table.game
                raise Refusal(
                    f"That move broke down, and was not made. {loading.blamed(error, game)}"
                ) from None

    def _view(self, seat: Seat) -> View:
        return self._table.view(self._tokens[seat])

    def _next(self) -> Seat:
        """Whoever has the keyboard keeps it for as long as they can be of use."""
        view = self._view(self._seat)
        if view.status == "lobby":
            return view.room.host
        seats = sorted(self._tokens, key=lambda seat: (seat < self._seat, seat))
        awaited = [seat for seat in seats if seat in view.awaited]
        # A character always has something to do, and would never hand it back to the GM.
        if self._was_awaited and view.room.owner in self._tokens:
            seats.sort(key=lambda seat: seat != view.room.owner)
        self._was_awaited = bool(awaited)
        able = (seat for seat in seats if any(o.kind == "game" for o in self._view(seat).moves))
        return awaited[0] if awaited else next(able, self._seat)

    # Showing

    def _tell_if_alone(self) -> None:
        """Bots can make more events in a row than a view holds."""
        if len(self._tokens) == 1:
            self._tell(self._view(self._seat))

    def _tell(self, view: View) -> None:
        for event in view.events:
            if event.id > self._heard[self._seat]:
                self._console.print(drawing.event(event))
        # Without secrets, everyone has been reading over this player's shoulder.
        for seat in [self._seat] if view.room.game.has_secrets else self._tokens:
            self._heard[seat] = max([self._heard[seat], *(event.id for event in view.events)])

    def _show(self) -> View:
        view, console = self._view(self._seat), self._console
        arrives = self._shown_to != self._seat and (
            self._shown_to is not None or view.status != "lobby"
        )
        if view.room.game.has_secrets and len(self._tokens) > 1 and arrives:
            self._cover(view.room.players[self._seat])
        self._shown_to = self._seat
        self._tell(view)
        scene = view.scene
        console.rule(Text(f"{scene.title} · {view.room.players[self._seat]}"))
        if scene.badges:
            console.print(
                drawing.badges(scene.badges, scene.portrait.caption if scene.portrait else "")
            )
        for panel in scene.desk:
            console.print(drawing.panel(panel))
        for widget in [*scene.aside, *scene.widgets, *(scene.front or ())]:
            if not (isinstance(widget, Sheet) and widget.folded) and _has_content(widget):
                console.print(drawing.widget(widget))
        waits = [
            f"Waiting for {listed(view.room.players[s] for s in w.seats)} {w.to}."
            for w in view.waits
        ]
        console.print(Text(" ".join(waits) or view.scene.note, "bold"))
        if view.cue:
            console.print(
                Text(f"{view.cue.cue.voice}: {view.cue.cue.text or 'your answer.'}", "italic")
            )
        return view

    def _cover(self, name: str) -> None:
        if self._shown_to is not None:
            self._tell_last_mover(self._shown_to)
        if self._console.is_terminal:
            # The scrollback too.
            self._console.file.write("\x1b[2J\x1b[3J\x1b[H")
        ask(f"Pass the keyboard to {name}, and press Enter")

    def _tell_last_mover(self, mover: Seat) -> None:
        """What came of their move, before the screen is wiped."""
        coming, self._seat = self._seat, mover
        heard = self._heard[self._seat]
        self._tell(self._view(self._seat))
        if self._heard[self._seat] > heard:
            ask("Press Enter to hide your screen")
        self._seat = coming

    # Choosing

    def _take_a_go(self, view: View) -> bool:
        """False to leave."""
        offers = [o for o in view.offers if o.move not in _NO_USE and o.for_seat is None]
        plays = [o for o in offers if o.move in ("start", "resume")] + [
            o for o in offers if o.kind == "game"
        ]
        shown = sorted(
            plays, key=lambda offer: (offer.move == "tell", bool(offer.group), not offer.likely)
        )
        while True:
            for number, offer in enumerate(shown, 1):
                self._console.print(
                    Text.assemble(f"{number:>3}. {offer.label}", (f"  {offer.hint}", "dim"))
                )
            others = ", p to pass the keyboard" if len(self._tokens) > 1 else ""
            typed = (
                ask(f"A number, m for more, s for the story{others}, q to quit [1]").lower() or "1"
            )
            if typed == "q":
                return False
            if typed == "m":
                shown = plays + [offer for offer in offers if offer not in plays]
            elif typed == "s":
                print(as_markdown(self._table.story(self._tokens[self._seat])))
            elif typed == "p" and others:
                seats = list(self._tokens)
                self._seat, self._chosen = seats[(seats.index(self._seat) + 1) % len(seats)], True
                return True
            elif typed.isdecimal() and len(typed) < 5 and 1 <= int(typed) <= len(shown):
                if self._make(shown[int(typed) - 1]):
                    self._chosen = False
                    return True
            else:
                print("That is not one of the choices.")

    def _make(self, offer: Offer) -> bool:
        with suppress(ChangedMind):
            is_rules = offer.move == "house_rules"
            folded = house_rules.folded(self._table.game.rules_type) if is_rules else []
            args = filled_in(offer.form, folded)
            if offer.confirm and not ask(f"{offer.confirm} [y/N]").lower().startswith("y"):
                return False
            try:
                self._table.act(
                    self._tokens[self._seat], Sent(new_token(), offer.move, offer.prompt, args)
                )
            except Refusal as refusal:
                self._console.print(Text(str(refusal), "bold red"))
            else:
                return True
        return False


def _has_content(widget: object) -> bool:
    return not isinstance(widget, Dossier) or bool(
        widget.figures or widget.facts or widget.rolls or widget.mark == "urgent"
    )
