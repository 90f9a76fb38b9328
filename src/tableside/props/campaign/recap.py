"""Sums up an evening from its events, as they stand after every reversal."""

from collections import Counter
from collections.abc import Collection, Sequence
from typing import TYPE_CHECKING, NamedTuple

from msgspec import structs

from tableside.engine import Counters, Cue, Event, Moment, Tally, counted, listed
from tableside.engine.events import Line
from tableside.props.campaign.past import Past
from tableside.props.campaign.state import GM

if TYPE_CHECKING:
    from tableside.props.campaign.campaign import AnyCampaign

ABSENT, RETIRED = "absent", "retired"


class RecapColumn(NamedTuple):
    """Adds up a character's lines that have this mark, in these accounts."""

    accounts: Collection[str]
    mark: str
    sign: int = 1

    def total(self, lines: list[Line]) -> int:
        mine = (line for line in lines if line.mark == self.mark and line.account in self.accounts)
        return self.sign * sum(line.change for line in mine)


class Evening(NamedTuple):
    title: str
    events: list[Event]
    lines: list[Line]
    """With the reversals of its acts, whenever those were made."""
    corrections: list[Line]

    @property
    def recaps(self) -> list[Event]:
        """It has more than one if it was ended again. Only the last keeps its table."""
        return [event for event in self.events if event.mark == "recap"]


def evenings(past: Past) -> dict[str, Evening]:
    found: dict[str, Evening] = {}
    events: list[Event] = []
    for event in past.events:
        if event.kind == "chapter":
            events = []
            found[event.text] = Evening(event.text, events, [], [])
        events.append(event)
    for act in past.acts:
        if evening := found.get(past.origin(act).when):
            evening.lines.extend(act.lines)
            if act.mark == "correction":
                evening.corrections.extend(past.standing(act.events[0].lines))
    return found


def give(game: "AnyCampaign") -> None:
    """Sum up the evening that is ending, and invite everyone who came to add to it."""
    past = game.past()
    evening = evenings(past)[game.when]
    rows = []
    for each in game.characters.values():
        row = Tally(each.name, each.seat, [], "" if each.number in game.state.attended else ABSENT)
        rows.append(_row(game, evening, each.number, row))
    for number, name in {line.character: line.who for line in evening.lines}.items():
        if number and number not in game.state.holders:
            rows.append(_row(game, evening, number, Tally(name, None, [], RETIRED)))
    cues = [Cue(GM, "The GM", "Sum up the evening for the journal.")]
    cues += [
        Cue(c.seat, c.name, "What will they remember of this evening?") for c in game.attendees
    ]
    table = Counters("Recap", list(game.recap_columns), rows) if game.recap_columns else None
    shown = Moment(f"{evening.title} is over", widget=table, seconds=6 if table else 2)
    game.say(_summary(game, past, evening), widget=table, cues=cues, mark="recap", show=shown)


def as_they_stand(game: "AnyCampaign", past: Past) -> dict[int, Event]:
    """Each recap that has been given, by its event's id, worked out anew."""
    recaps = {}
    for evening in evenings(past).values():
        for event in evening.recaps:
            table = None
            if event is evening.recaps[-1] and isinstance(event.widget, Counters):
                born = sum(birth < event.id for birth in past.births.values())
                rows = [_row_anew(game, evening, born, row) for row in event.widget.rows]
                table = structs.replace(event.widget, rows=rows)
            text = _summary(game, past, evening)
            recaps[event.id] = structs.replace(event, text=text, widget=table)
    return recaps


def _summary(game: "AnyCampaign", past: Past, evening: Evening) -> str:
    marks = Counter(event.mark for event in evening.events if not past.is_void(event))
    counts = [
        counted(marks[mark], *names) for mark, names in game.recap_counts.items() if marks[mark]
    ]
    over = f"{evening.title} is over."
    return f"{over} It had {listed(counts)}." if counts else over


def _row(game: "AnyCampaign", evening: Evening, number: int, row: Tally) -> Tally:
    theirs = [line for line in evening.lines if line.character == number]
    totals: list[int | None] = [column.total(theirs) for column in game.recap_columns.values()]
    notes = [note for note in (ABSENT, RETIRED) if row.note.startswith(note)]
    # A number that was set by hand belongs to no column.
    if fixes := [f"{n.change:+} {n.account}" for n in evening.corrections if n.character == number]:
        notes.append(f"corrected by {listed(fixes)}")
    return structs.replace(row, numbers=totals, note="; ".join(notes))


def _row_anew(game: "AnyCampaign", evening: Evening, born: int, row: Tally) -> Tally:
    """A row names a seat, and not a character. Characters are numbered as they are `born`."""
    number = next((line.character for line in evening.lines if line.who == row.name), None)
    for character in game.characters.values():
        if character.seat == row.seat and character.number <= born:
            number = character.number
    if number is None:
        return row
    return _row(game, evening, number, row)


def journal(game: "AnyCampaign", events: Sequence[Event]) -> list[Event]:
    """The events as they now stand: what was reversed says so, and each recap is up to date."""
    past = Past(events)
    recaps, told = as_they_stand(game, past), []
    # What people remember of an evening holds, however it was ended.
    undone = {event.id for event in past.events if past.is_void(event) and event.mark != "recap"}
    for event in events:
        event = recaps.get(event.id, event)
        if any(line.reverses for line in event.lines):
            event = structs.replace(event, minor=False)
        # Someone's arrival once carried their starting points, and stands without them.
        elif past.is_void(event) and event.mark != "birth":
            event = structs.replace(event, text=f"{event.text} (Reversed.)")
        # On its byline, since its text is what its teller gets to edit.
        elif event.about in undone:
            event = structs.replace(event, by=f"{event.by} (reversed)")
        told.append(event)
    return told
