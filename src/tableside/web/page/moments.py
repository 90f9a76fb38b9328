"""What a page is to play before it shows the new position: moments, and the players' words."""

from collections.abc import Sequence

from tableside.engine import Event, Moment, Scene
from tableside.story import pieces
from tableside.story.markup import NOTHING, Html, html
from tableside.web.page.drawing import drawn_widget


def as_news(it: Event, *, is_live: bool) -> dict[str, object]:
    """A page that has only just connected is not shown what it missed."""
    news: dict[str, object] = {
        "id": it.id,
        "kind": it.kind,
        "by": it.by,
        "text": it.text,
        "seat": it.seat,
    }
    if is_live and (it.show or it.kind == "telling"):
        news["seconds"] = it.seconds
        if it.show:
            news["moment"] = str(drawn(it.show, it.mark))
            if it.show.spares:
                news["spares"] = it.show.spares
        elif it.opening:
            news["opening"] = it.opening
    return news


def finale(scene: Scene, story: Sequence[Event]) -> dict[str, object] | None:
    """For a game that ends with no moment of its own."""
    if any(it.show for it in story if it.seq == story[-1].seq):
        return None
    moment = Moment(scene.title, result=scene.note, seconds=4, sound="fanfare")
    return {"seconds": moment.seconds, "moment": str(drawn(moment, "verdict"))}


def drawn(it: Moment, mark: str) -> Html:
    def part(name: str, text: str) -> Html:
        return html('<p class="{}" dir="auto">{}</p>', name, text) if text else NOTHING

    return html(
        '<section class="moment" data-mark="{}" data-sound="{}">{}<div class="reveal">'
        '{}<h2 dir="auto">{}</h2>{}{}{}</div></section>',
        *(mark, it.sound),
        pieces.drawing(it.drawing) if it.drawing else NOTHING,
        NOTHING if it.seat is None else pieces.mark(it.seat),
        it.title,
        part("line", it.line),
        html('<div class="shown">{}</div>', drawn_widget(it.widget)) if it.widget else NOTHING,
        part("result", it.result),
    )
