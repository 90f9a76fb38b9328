"""The pieces of a story that are drawn most often. The rest are in the templates."""

import zlib
from collections.abc import Callable, Sequence
from typing import Protocol

from tableside.engine import CardFace, Counters, Event, Tally, Widget
from tableside.story.markup import NOTHING, Html, html, joined

_PRIVATE = html('<b class="private">Private</b> ')
_UNKNOWN = html('<span class="unknown" role="img" aria-label="hidden">?</span>')
_VERDICTS = {"won": html(" <em>wins</em>"), "lost": html(" <em>loses</em>")}


class HasPassage(Protocol):
    @property
    def moment(self) -> Event: ...
    @property
    def happenings(self) -> Sequence[Event]: ...
    @property
    def tellings(self) -> Sequence[Event]: ...


def happening(event: Event, is_minor: bool) -> Html:
    return html(
        '<p class="happening{}" data-mark="{}" data-key="event-{}">{}{}</p>',
        " minor" if is_minor else NOTHING,
        event.mark,
        event.id,
        NOTHING if event.audience is None else _PRIVATE,
        event.text,
    )


def passage(it: HasPassage, draw: Callable[[Widget], str], margin: str = NOTHING) -> Html:
    parts = []
    for event in it.happenings:
        parts.append(happening(event, event.minor))
        if event.widget:
            parts.append(html("{}", draw(event.widget)))
    parts += map(_telling, it.tellings)
    frame = '<div class="passage" id="moment-{0}" data-key="passage-{0}">{1}{2}</div>'
    return html(frame, it.moment.id, joined(parts), margin)


def _telling(event: Event) -> Html:
    return html(
        '<blockquote class="telling" data-key="event-{}">'
        "<cite><bdi>{}</bdi></cite>\n{}</blockquote>",
        event.id,
        event.by,
        joined(html('<p dir="auto">{}</p>', it) for it in event.text.split("\n\n")),
    )


def face(card: CardFace) -> Html:
    if not card.title:
        look = " bare" if not card.pip else " red" if card.pip in "♥♦★" else ""
        return html(
            '<span class="face{}" role="img" aria-label="{}"><b>{}</b><i>{}&#xfe0e;</i></span>',
            look + " wordy" * (len(card.rank) > 2),
            card.spoken,
            card.rank,
            card.pip,
        )
    return html(
        '<span class="face titled colour-{}" role="img" aria-label="{}">'
        '<span class="top">{}<bdi>{}</bdi></span><span class="text" dir="auto">{}</span></span>',
        # One of the stylesheet's eight, always the same for a title, so it is known at a glance.
        zlib.crc32(card.title.encode()) % 8,
        card.spoken,
        html("<b>{}</b>", str(card.rank).replace("-", "−")) if card.rank else NOTHING,
        card.title,
        card.text,
    )


def counters(widget: Counters) -> Html:
    rows = joined([tally(row, widget.columns) for row in widget.rows])
    return scoreboard(widget.title, widget.columns, rows)


def scoreboard(title: str, columns: list[str], rows: str) -> Html:
    return html(
        '<table class="counters" data-key="counters">'
        "<thead><tr>{}</tr></thead><tbody>{}</tbody></table>",
        joined([html('<th scope="col">{}</th>', it) for it in (title, *columns)]),
        rows,
    )


def tally(row: Tally, columns: list[str]) -> Html:
    cells = [
        html('<td data-column="{}">{}</td>', columns[n], _UNKNOWN)
        if number is None
        else html(
            '<td data-column="{0}"><span data-dealt="{1}/{2}/{3}">{3}</span></td>',
            *(columns[n], row.seat, n + 1, number),
        )
        for n, number in enumerate(row.numbers)
    ]
    return html(
        '<tr class="{}" data-key="{}">'
        '<th scope="row"{}><bdi>{}</bdi>{}<small>{}</small></th>\n{}</tr>\n',
        row.mark or NOTHING,
        row.seat,
        html(' colspan="{}"', len(columns) + 1) if columns and not cells else NOTHING,
        row.name,
        _VERDICTS.get(row.mark, NOTHING),
        row.note,
        joined(cells),
    )
