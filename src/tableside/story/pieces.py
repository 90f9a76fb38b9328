"""The pieces of a story that are drawn most often. The rest are in the templates."""

import zlib
from collections.abc import Callable, Sequence
from typing import LiteralString, Protocol

from tableside.engine import (
    CardFace,
    Cards,
    Counters,
    Dials,
    Event,
    Lineup,
    Place,
    Ranking,
    Roll,
    Seat,
    StoryCard,
    Tally,
    Widget,
)
from tableside.props import prose
from tableside.story.markup import NOTHING, Html, html, joined

LONG_CARD = 260
"""In letters. More than that are set smaller, and not centred."""
MARKS = 8
"""The stylesheet has this many colours and shapes, which the seats take in turn."""
_PRIVATE = html('<b class="private">Private</b> ')
UNKNOWN = html('<span class="unknown" role="img" aria-label="hidden">?</span>')
_VERDICTS = {"won": html(" <em>wins</em>"), "lost": html(" <em>loses</em>")}


class HasPassage(Protocol):
    @property
    def moment(self) -> Event: ...
    @property
    def happenings(self) -> Sequence[Event]: ...
    @property
    def tellings(self) -> Sequence[Event]: ...


def happening(event: Event, is_minor: bool, by: Seat | None = None) -> Html:
    return html(
        '<p class="happening{}" data-mark="{}" data-key="event-{}">{}{}{}</p>',
        " minor" if is_minor else NOTHING,
        event.mark,
        event.id,
        NOTHING if by is None else mark(by),
        NOTHING if event.audience is None else _PRIVATE,
        event.text,
    )


def passage(it: HasPassage, draw: Callable[[Widget], str], margin: str = NOTHING) -> Html:
    parts = []
    for event in it.happenings:
        parts.append(happening(event, event.minor))
        if event.widget:
            parts.append(html("{}", draw(event.widget)))
    parts += map(telling, it.tellings)
    frame = '<div class="passage" id="moment-{0}" data-key="passage-{0}">{1}{2}</div>'
    return html(frame, it.moment.id, joined(parts), margin)


def telling(event: Event) -> Html:
    loved = ' <span class="loved" role="img" aria-label="applauded by {0}">♥&#xfe0e; {0}</span>'
    return html(
        '<blockquote class="telling" data-key="event-{}">'
        "<cite><bdi>{}</bdi>{}</cite>\n{}</blockquote>",
        event.id,
        event.by,
        html(loved, len(event.applause)) if event.applause else NOTHING,
        joined(html('<p dir="auto">{}</p>', it) for it in event.text.split("\n\n")),
    )


def mark(seat: Seat) -> Html:
    return html('<span class="mark" data-seat="{}"></span>', seat % MARKS)


def drawing(name: str) -> Html:
    """One of the symbols in a game's `drawings.svg`."""
    return html('<svg class="drawing" aria-hidden="true"><use href="#{}"/></svg>', name)


def die(roll: Roll) -> Html:
    shape = roll.sides if roll.sides in (4, 6, 8, 10, 12, 20) else 6
    shows = "" if roll.face is None else f"{roll.face} on a {'real ' if roll.real else ''}"
    fate = f", {roll.mark}" if roll.mark in ("rerolled", "dropped", "exploded", "success") else ""
    return html(
        '<svg class="die {}{}" viewBox="0 0 48 48" role="img" aria-label="{}">'
        '<use href="#d{}"/><text{} x="24" y="{}">{}</text></svg>',
        *(
            roll.mark,
            " unrolled" if roll.face is None else NOTHING,
            f"{shows}d{roll.sides}{fate}",
            shape,
        ),
        html(' class="long"') if (roll.face or 0) > 99 else NOTHING,
        30 if shape == 4 else 25,
        f"d{roll.sides}" if roll.face is None else roll.face,
    )


def ranking(it: Ranking) -> Html:
    return rails(it.title, joined(map(rung, it.places)))


def rails(title: str, rungs: str) -> Html:
    return html('<ol class="ranking" aria-label="{}">{}</ol>', title, rungs)


def rung(it: Place, player: str = "", is_mine: bool = False, throw: Html | None = None) -> Html:
    """`throw` is drawn in the place of its die."""
    rolled = NOTHING
    if it.roll:
        of = (
            NOTHING
            if it.roll.face is None
            else html('<small aria-hidden="true">of {}</small>', it.roll.sides)
        )
        rolled = html('<span class="rolled">{}{}</span>', throw or die(it.roll), of)
    return html(
        '<li><span class="rank">{}{}</span><div class="occupant {}{}" data-follow="{}"{}>{}'
        '<span class="who"><bdi class="name">{}</bdi><small>{}{}</small></span>{}</div></li>',
        it.title,
        html("<small>{}</small>", it.stake) if it.stake else NOTHING,
        it.mark,
        " nobodys" if it.seat is None else " mine" if is_mine else NOTHING,
        it.key,
        html(' data-rose="{}"', it.rose) if it.rose else NOTHING,
        NOTHING if it.seat is None else mark(it.seat),
        it.name,
        html('<bdi class="player">{}</bdi>', "you" if is_mine else player) if player else NOTHING,
        html('<span class="note">{}</span>', it.note) if it.note else NOTHING,
        rolled,
    )


def lineup(it: Lineup) -> Html:
    names = [
        html(
            '<li class="{}">{}<bdi>{}</bdi> <small>{}</small></li>',
            each.mark,
            drawing(each.drawing)
            if each.drawing
            else NOTHING
            if each.seat is None
            else mark(each.seat),
            *(each.name, each.note),
        )
        for each in it.names
    ]
    between = html('<li class="between">{}</li>', it.between) if it.between else NOTHING
    return html(
        '<div class="lineup{0}" data-key="lineup-{1}"><ul aria-label="{1}">{2}</ul>{3}</div>',
        *(" many" * (len(names) > 4), it.title, Html(between.join(names))),
        html('<span class="flying">{}</span>', drawing(it.flying)) if it.flying else NOTHING,
    )


def cards(
    it: Cards,
    draw: Callable[[CardFace], Html] | None = None,
    before: Html = NOTHING,
    after: Html = NOTHING,
) -> Html:
    each = (
        html(
            '<li class="{0}" data-key="{1}" data-dealt="{2}{1}{3}">{4}{5}</li>',
            *(card.mark, card.code, it.title, card.caption, (draw or face)(card)),
            html("<small><bdi>{}</bdi></small>", card.caption) if card.caption else NOTHING,
        )
        for card in it.cards
    )
    look = " worded" * any(card.text for card in it.cards) + " many" * (len(it.cards) > 5)
    return html(
        '<div class="cards{0}" data-look="{1}" data-count="{2}" data-key="cards-{3}" '
        'role="group" aria-label="{3}">'
        '<p class="title" aria-hidden="true">{3}</p>{4}<ul>{5}</ul>{6}{7}</div>',
        *(look, it.look, len(it.cards), it.title, before, joined(each), after),
        html('<p class="note">{}</p>', it.note) if it.note else NOTHING,
    )


def face(card: CardFace) -> Html:
    if card.mark == "sign":
        return html('<span class="sign">{}</span>', card.rank)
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


def story_card(it: StoryCard, taps: Html = NOTHING) -> Html:
    def part(markup: LiteralString, text: str) -> Html:
        return html(markup, text) if text else NOTHING

    options = joined(html("<li><b>{}</b> <small>{}</small></li>", *each) for each in it.options)
    # Another card is dealt anew, and the same one is only changed.
    key = zlib.crc32(f"{it.kicker}/{it.title}/{it.text}".encode(errors="replace"))
    return html(
        '<section class="story-card {0}{1}" data-key="card-{2}" data-dealt="{2}">'
        '<div class="wording">{3}{4}<div class="prose" dir="auto">{5}</div>{6}</div>'
        "{7}{8}</section>",
        it.mark,
        " lengthy" if len(it.text) > LONG_CARD else NOTHING,
        key,
        part('<p class="kicker" dir="auto">{}</p>', it.kicker),
        part('<h2 dir="auto">{}</h2>', it.title),
        prose.as_html(it.text),
        part('<p class="effect" dir="auto">{}</p>', it.note),
        part('<ul class="options">{}</ul>', options),
        taps,
    )


def dials(it: Dials, taps: Sequence[Sequence[Html]] = ()) -> Html:
    """`taps` has each dial's buttons. The first goes before its number."""
    each = (
        html(
            '<li data-key="{0}"><div role="group" aria-label="{0}">{1}<p>'
            '<b data-dealt="{0}/{2}">{2}</b> <bdi>{0}</bdi></p>{3}</div></li>',
            *(dial.figure.label, joined(own[:1]), dial.figure.shown.replace("-", "−")),
            joined(own[1:]),
        )
        for dial, own in zip(it.dials, taps or [()] * len(it.dials), strict=True)
    )
    return html(
        '<ul class="tallies" data-key="tallies" aria-label="{}">{}</ul>', it.title, joined(each)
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
        html('<td data-column="{}">{}</td>', columns[n], UNKNOWN)
        if number is None
        else html(
            '<td data-column="{0}"><span data-dealt="{1}/{2}/{3}">{3}</span></td>',
            *(columns[n], row.seat, n + 1, number),
        )
        for n, number in enumerate(row.numbers)
    ]
    return html(
        '<tr class="{}" data-key="{}">'
        '<th scope="row"{}>{}<bdi>{}</bdi>{}<small>{}</small></th>\n{}</tr>\n',
        row.mark or NOTHING,
        row.seat,
        html(' colspan="{}"', len(columns) + 1) if columns and not cells else NOTHING,
        NOTHING if row.seat is None else mark(row.seat),
        row.name,
        _VERDICTS.get(row.mark, NOTHING),
        row.note,
        joined(cells),
    )
