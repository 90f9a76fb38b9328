"""Things to touch: a card, a die or a player, with its moves beside it or in a tray."""

import json
from collections.abc import Callable, Mapping, Sequence

import msgspec

from tableside.engine import Badge, CardFace, Cards, Dials, Figure, Place, Portrait, StoryCard
from tableside.engine.cards import code_of
from tableside.story import pieces
from tableside.story.markup import NOTHING, Html, html, joined
from tableside.web.page import form_html
from tableside.web.page.field_html import DISABLED, when
from tableside.web.page.presses import Press, Route

MOST_IN_A_PILE = 8
BUTTONS_KEPT = 2000
KEY = "key"
"""The look of a large button."""
_key = msgspec.json.Encoder(enc_hook=repr).encode
_CHIP = html('<svg viewBox="0 0 24 24"><use href="#chip"/></svg>')
_BACK = html('<span class="back"></span>')
_PICKED = html("<span data-picks></span>")


def routes(each: Sequence[Route]) -> Html:
    picked = '<input type="hidden" name="{}" data-picked{}>'
    return joined(
        html(
            '<form id="tap-{0}" data-key="tap-{0}" data-move="{0}" data-prompt="{1}"{2} hidden>'
            "{3}</form>",
            *(it.move, it.prompt),
            html(' data-confirm="{}"', it.confirm) if it.confirm else NOTHING,
            html(picked, it.picked, " data-needed" * it.needs_cards) if it.picked else NOTHING,
        )
        for it in each
    )


def _sends(it: Press, **more: object) -> Html:
    args = {name: code_of(value) for name, value in it.tap.args.items()} | more
    return html(
        'form="tap-{}"{}{}{}{}',
        it.tap.move,
        html(' data-counts="{}"', it.tap.counts) if it.tap.counts else NOTHING,
        html(' data-args="{}"', json.dumps(args)) if args else NOTHING,
        html(' data-confirm="{}"', it.tap.confirm) if it.tap.confirm else NOTHING,
        when(it.why_not, DISABLED),
    )


def _wording(it: Press, has_room: bool = False) -> Html:
    # A form has the note, as its hint.
    note = it.why_not or ("" if it.form and not has_room else it.tap.note)
    price = '<span class="price" role="img" aria-label="costs {}">{}</span>'
    return html(
        "<b>{}{}</b> {}{}",
        it.tap.label,
        when(it.takes_cards, _PICKED),
        html(price, it.price, _chips(it.price)) if it.price else NOTHING,
        html("<small>{}</small>", note) if note else NOTHING,
    )


def _chips(count: int) -> Html:
    return joined([_CHIP] * count) if count <= 3 else html("{}{}", count, _CHIP)


def _much_the_same(draw: Callable[[Press, str], Html]) -> Callable[..., Html]:
    """Every table of a game has nearly the same buttons, so those with no form are drawn once."""
    kept: dict[tuple[bytes, str], Html] = {}

    def remembered(it: Press, look: str = "") -> Html:
        if it.form:
            return draw(it, look)
        if (found := kept.get(key := (_key(it), look))) is None:
            if len(kept) > BUTTONS_KEPT:
                kept.clear()
            found = kept[key] = draw(it, look)
        return found

    return remembered


@_much_the_same
def press(it: Press, look: str = "") -> Html:
    """One button. If it asks for something, that opens in a tray."""
    if it.tap.asks and not it.why_not:
        frame = (
            '<details class="thing" data-key="{}">'
            '<summary class="button press {}">{}</summary>{}</details>'
        )
        return html(
            frame,
            it.tap.label,
            look,
            _wording(it, KEY in look.split()),
            _tray(it.tap.label, laid_open(it)),
        )
    frame = '<button class="press {}" data-key="{}" {}>{}</button>'
    return html(frame, look, it.tap.label, _sends(it), _wording(it))


@_much_the_same
def laid_open(it: Press, look: str = "") -> Html:
    if it.why_not or not it.tap.asks:
        return press(it, look)
    if it.form:
        return form_html.asking_for(it.tap, it.form)
    button = "<button {}>{}</button>"
    buttons = (
        html(button, _sends(it, **{it.tap.asks[0]: code}), words) for code, words in it.choices
    )
    return html(
        '<fieldset data-key="{}"><legend class="press">{}</legend>'
        '<div class="choices short">{}</div></fieldset>',
        *(it.tap.label, _wording(it), joined(buttons)),
    )


def _tray(title: str, inside: str) -> Html:
    return html(
        '<div class="tray"><p class="tray-top"><bdi>{}</bdi>'
        '<button class="small" type="button" data-shuts>Back</button></p>{}</div>',
        title,
        inside,
    )


def tray(title: str, inside: str) -> Html:
    """It ends the thing that a badge's face begins."""
    return html("{}</details>", _tray(title, inside))


def cards(
    it: Cards, presses: Mapping[str, Sequence[Press]], answers: Mapping[str, tuple[str, str]]
) -> Html:
    """`answers` gives, for a card's code, the open form and the field that it can be sent as."""
    lone = presses.get(it.cards[0].code, ()) if it.look == "table" and len(it.cards) == 1 else ()
    if len(lone) == 2:
        # A lone card has room for a move on either side.
        left, right = (
            html('<div class="beside" data-key="{}">{}</div>', n, press(each))
            for n, each in enumerate(lone)
        )
        return pieces.cards(it, before=left, after=right)

    def touchable(card: CardFace) -> Html:
        if each := presses.get(card.code):
            frame = '<details class="thing"><summary>{}</summary>{}</details>'
            return html(frame, pieces.face(card), _tray(card.spoken, joined(map(laid_open, each))))
        if it.pickable:
            frame = '<label><input type="checkbox" value="{}" data-card="{}">{}</label>'
            return html(frame, card.code, card.name, pieces.face(card))
        if card.code in answers:
            frame = '<button form="offer-{}" name="{}" value="{}">{}</button>'
            return html(frame, *answers[card.code], card.code, pieces.face(card))
        return pieces.face(card)

    return pieces.cards(it, touchable)


def story_card(it: StoryCard, presses: Sequence[Press]) -> Html:
    """Its own choices are large. What anyone can do to it is in small print at its foot."""

    def row(look: str, each: Sequence[Html]) -> Html:
        return (
            html('<div class="{0}" data-key="{0}">{1}</div>', look, joined(each))
            if each
            else NOTHING
        )

    large = [press(each) for each in presses if each.tap.mark != "aside"]
    small = [press(each, "quiet") for each in presses if each.tap.mark == "aside"]
    return pieces.story_card(it, joined([row("offered", large), row("small-print", small)]))


def dials(it: Dials, presses: Sequence[Sequence[Press]]) -> Html:
    return pieces.dials(it, [list(map(press, each)) for each in presses])


def die(place: Place, it: Press) -> Html:
    assert place.roll
    frame = '<button class="throw" aria-label="{}" {}>{}</button>'
    return html(frame, it.tap.label, _sends(it), pieces.die(place.roll))


def stat(whose: object, it: Figure) -> Html:
    count = min(it.value or 0, MOST_IN_A_PILE)
    if it.drawing:
        sign = pieces.drawing(it.drawing)
    elif it.look in ("chips", "cards"):
        piece = _CHIP if it.look == "chips" else _BACK
        frame = '<span class="stack-of{}" aria-hidden="true">{}</span>'
        sign = html(frame, "" if count else " none", joined([piece] * (count or 1)))
    else:
        sign = NOTHING
    return html(
        '<span class="stat{}" data-look="{}" data-key="{}">{}{} '
        '<span class="label">{}</span></span>',
        *(" signed" if sign else NOTHING, it.look, it.label, sign),
        pieces.UNKNOWN
        if it.value is None
        else html('<b data-dealt="{0}/{1}/{2}">{2}</b>', whose, it.label, it.value),
        it.label,
    )


def badge_face(it: Badge, is_away: bool, opens: bool) -> Html:
    face = html(
        '{}<span class="who"><bdi>{}</bdi> <small>{}</small></span><span class="stats">{}</span>',
        pieces.mark(it.seat),
        it.name,
        "away" if is_away else it.doing,
        joined(stat(it.seat, figure) for figure in it.figures),
    )
    return html(
        '<div class="badge {}{}" data-key="{}">{}',
        *(it.mark, " away" if is_away else NOTHING, it.seat),
        html('<details class="thing"><summary class="front">{}</summary>', face)
        if opens
        else html('<div class="front">{}</div>', face),
    )


def badge_rest(fact: str, quick: Sequence[Press]) -> Html:
    return html(
        "{}{}</div>",
        html('<p class="fact" dir="auto">{}</p>', fact) if fact else NOTHING,
        html('<div class="quick">{}</div>', joined(map(press, quick))) if quick else NOTHING,
    )


def portrait(it: Portrait) -> Html:
    gauge = (
        '<svg class="gauge countable" viewBox="0 0 {0} 1" preserveAspectRatio="none" '
        'aria-hidden="true">'
        '<path d="M0 .5H{0}"/><path d="M0 .5H{1}"/></svg>'
    )
    return html(
        "{}<p>{}{}</p>",
        pieces.drawing(it.drawing),
        it.caption,
        html(gauge, it.out_of, min(it.level, it.out_of)) if it.out_of else NOTHING,
    )
