"""The moves that every table has, whatever its game. They are declared just as a game's are."""

from collections.abc import Callable, Mapping
from typing import Annotated, Any

from tableside.engine import Cue, Event, Group, Number, OneOf, Refusal, Seat, Text, house_rules
from tableside.engine.events import TELLING
from tableside.engine.mover import Mover
from tableside.engine.moves import ALWAYS, Guard, Method, guard, move
from tableside.table import seating
from tableside.table.draft import Draft
from tableside.table.presence import Company
from tableside.table.record import Record
from tableside.table.snapshot import FOR_THE_MASTER, Snapshot, decoded_events, slot

MOMENT = Number("The moment", 1, 2**31 - 1)
BEGUN = ("playing", "over")


def tool(
    label: str | Callable[[Any, Seat], str], *guards: Guard, **how: Any
) -> Callable[[Method], Method]:
    return move(label, *guards, **{"when": ALWAYS, "kind": "table", **how})


def _worded(save: str, *, secretly: bool = False) -> str:
    label, _, secret = save.partition(FOR_THE_MASTER)
    return f"{label} ({secret})" if secretly else label


class Tools(Mover):
    """Guards and fields read the snapshot. A move writes to the draft that it is given."""

    draft: Draft
    open_table: Callable[[Record, str], str]
    """Stores a new table, with the random tables of the one named, and gives its code."""

    def __init__(self, snapshot: Snapshot, company: Company) -> None:
        self.company = company
        self.record, self.game, self.saves = snapshot.record, snapshot.game, snapshot.saves
        self.names = snapshot.game.players
        self.status = snapshot.game.status

    @guard("Taking over as host gives no say in the GM’s campaign.")
    def may_run_it(self, seat: Seat) -> bool:
        return not (self.game.campaign and self.record.took_over)

    # Starting

    @guard("More players must join first.")
    def enough_players(self, seat: Seat) -> bool:
        return len(self.game.playing) >= self.game.min_players

    @guard("There are more players than the game takes.")
    def not_too_many(self, seat: Seat) -> bool:
        return len(self.game.playing) <= self.game.max_players

    @guard("The game is paused.")
    def is_running(self, seat: Seat) -> bool:
        return not self.record.paused_at

    @tool(
        lambda tools, seat: f"Begin the {'campaign' if tools.game.campaign else 'game'}",
        may_run_it,
        enough_players,
        not_too_many,
        is_running,
        when=["lobby"],
        host=True,
    )
    def start(self, seat: Seat) -> None:
        self.draft.game.start()

    def changeable_rules(self, seat: Seat) -> Group:
        choices = house_rules.choices(self.game.rules, mid_game=self.status != "lobby")
        return Group("House rules", choices)

    @guard("No house rule can be changed now.")
    def rules_can_change(self, seat: Seat) -> bool:
        return self.game.rules_can_change() and bool(self.changeable_rules(seat).fields)

    @tool(
        "Change the house rules", may_run_it, rules_can_change, when=["lobby", "playing"], host=True
    )
    def house_rules(
        self, seat: Seat, options: Annotated[Mapping[str, Any], changeable_rules]
    ) -> None:
        game = self.draft.game
        game.rules = house_rules.changed(game.rules, options)
        game.settle()
        if game.campaign and game.rules != self.game.rules:
            self.draft.keep_for_undo(seat, "Change the house rules", undoable=True)
        now = house_rules.choices(game.rules)
        for name, was in house_rules.choices(self.game.rules).items():
            if (rule := now[name]).current != was.current:
                self.draft.announce(
                    f"House rule changed. {rule.label}. {rule.wording(rule.current)}."
                )

    @guard("The next game has already been set up.")
    def has_no_sequel(self, seat: Seat) -> bool:
        return self.record.next_table is None

    @tool("Play again", has_no_sequel, when=["over"], host=True)
    def play_again(self, seat: Seat) -> None:
        # A new table, so that this story is kept.
        sequel = seating.sequel(self.record, self.game)
        self.draft.record.next_table = self.open_table(sequel, self.draft.before.code)
        self.draft.announce(f"{self.names[seat]} has set up another game.")

    # Company

    @tool("Send")
    def talk(self, seat: Seat, text: Annotated[str, Text("Message", 1000)]) -> None:
        self.draft.chronicle.add("talk", text, seat=seat, by=self.names[seat])

    @tool("Pause", is_running, when=["lobby", "playing"])
    def pause(self, seat: Seat) -> None:
        self.draft.record.paused_at = self.draft.seq
        self.draft.announce("Someone has paused the game.")

    @guard("The game is not paused.")
    def is_paused(self, seat: Seat) -> bool:
        return not self.is_running(seat)

    @tool("Resume", is_paused, decision=lambda tools, seat: tools.record.paused_at)
    def resume(self, seat: Seat) -> None:
        self.draft.record.paused_at = None
        self.draft.announce("The game goes on.")

    # Tellings

    @tool("Add it to the story", when=BEGUN)
    def retell(
        self, seat: Seat, moment: Annotated[int, MOMENT], text: Annotated[str, TELLING]
    ) -> None:
        event, cue = self._cued(seat, moment)
        awaited = (it for it in self.game.cues if (it.moment, it.cue.seat) == (moment, seat))
        if asked := next(awaited, None):
            self.draft.answer(asked, text)
        else:
            self.draft.chronicle.add_telling(moment, cue, text)
            self.draft.stands_on = event.seq

    @tool("Withdraw", when=BEGUN, confirm="Take your telling out of the story?")
    def withdraw(self, seat: Seat, moment: Annotated[int, MOMENT]) -> None:
        self._cued(seat, moment)
        self.draft.erase(slot(moment, seat))

    def _cued(self, seat: Seat, moment: int) -> tuple[Event, Cue]:
        body = self.draft.store.event(self.draft.before.code, moment)
        for event in decoded_events([body] if body else []):
            if event.reaches(seat) and (cue := event.cue_for(seat)):
                if self.made_last_move(seat):
                    # Taking back a telling would no longer take back these words.
                    self.draft.record.last_move = None
                return event, cue
        raise Refusal("That moment is not in the story, or is not yours to tell.")

    # Undo

    @guard(
        "You can take back only your own move, if it rolled nothing, showed no secret, "
        "and nobody has moved since. The host can rewind."
    )
    def made_last_move(self, seat: Seat) -> bool:
        return self.record.last_move is not None and self.record.last_move.sender == seat

    @tool(
        lambda tools, seat: f"Take back “{tools.record.last_move.label}”",
        is_running,
        made_last_move,
        when=BEGUN,
        decision=lambda tools, seat: next(iter(tools.saves), 0),
    )
    def take_back(self, seat: Seat) -> None:
        assert self.record.last_move
        self.draft.undo_from(self.record.last_move.seq)
        self.draft.announce(f"{self.names[seat]} took back “{self.record.last_move.label}”.")

    def a_save(self, seat: Seat) -> OneOf:
        gone = "The table can no longer go back to that move. Pick another."
        labels = self.saves | {
            seq: _worded(label, secretly=seat == self.game.master)
            for seq, label in self.saves.items()
            if FOR_THE_MASTER in label
        }
        return OneOf(
            "Undo this, and all that followed", list(labels), labels.__getitem__, otherwise=gone
        )

    @tool(
        "Rewind",
        may_run_it,
        when=BEGUN,
        host=True,
        decision=lambda tools, seat: tools.record.rewinds,
        confirm="Rewind? What was rolled and told since then leaves the story, for everyone.",
    )
    def rewind(self, seat: Seat, before: Annotated[int, a_save]) -> None:
        self.draft.undo_from(before)
        self.draft.record.rewinds += 1
        self.draft.announce(
            f"{self.names[seat]} rewound the game to before “{_worded(self.saves[before])}”."
        )
