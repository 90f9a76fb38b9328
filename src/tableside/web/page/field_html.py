"""A form's fields, drawn to be filled in, or as buttons that each make the move."""

import json
from collections.abc import Callable
from itertools import count
from typing import Any

from tableside.engine import CardFace
from tableside.story.markup import NOTHING, Html, html, joined
from tableside.story.pieces import face
from tableside.web.page import forms
from tableside.web.page.forms import Cases, Choosing, Control, Counting, Form, Spread, Squares

DISABLED, _REQUIRED, _CHECKED = html(" disabled"), html(" required"), html(" checked")
_CURRENT = html(' aria-current="true"')


def when(holds: object, markup: Html) -> Html:
    return markup if holds else NOTHING


def field(
    name: str, it: Control, required: bool, form: Form, value: Any = None, about: str = ""
) -> Html:
    """What is typed is kept as a draft. `about` tells apart the drafts of one move's forms."""
    draft = f"{form.move}-{form.for_seat}-{name}{about}"
    value = getattr(it, "current", None) if value is None else value
    match it:
        case forms.Writing():
            return _writing(name, it, required, value, draft)
        case Choosing():
            return _choosing(name, it, form, value, draft)
        case Cases():
            return cases(name, it, lambda case: field(name, case, required, form, value, about))
        case Spread():
            return _spread(name, it, required)
        case forms.Picked():
            picked = '<input type="hidden" name="{0}" data-key="{0}" data-picked{1}>'
            return html(picked, name, " data-needed" * required)
        case forms.Several():
            parts = (
                field(f"{name}.{n}", part, n in it.required, form, (value or {}).get(n), about)
                for n, part in it.fields.items()
            )
            are_dice = isinstance(next(iter(it.fields.values()), None), forms.RealDie)
            return _set_of(name, it.label, "group" if are_dice else "stack", joined(parts))
    return _number_box(name, it, required, form.prompt, value, draft)


def buttons(name: str, it: Control, required: bool, held: Html) -> Html:
    """`held` is added to each."""
    match it:
        case Choosing():
            choices = [
                html(
                    '<button name="{0}" value="{1}" data-key="{1}"{2}{3}>{4}</button>',
                    *(name, choice, held, when(choice == it.current, _CURRENT), words),
                )
                for choice, words in it.worded
            ]
            are_short = max(map(len, it.words), default=0) < 13
            return _set_of(name, it.label, "choices" + " short" * are_short, joined(choices))
        case Counting():
            return _number_buttons(name, it, required, held)
        case Spread():
            return _spread(name, it, required, held)
        case Squares():
            return _squares(name, it, held)
    assert isinstance(it, forms.RealDie)
    button = '<button name="{}" value="{}" data-number{}>{}</button>'
    faces = (
        html(button, name, n, held, "10 (0)" if n == it.sides == 10 else n)
        for n in range(1, it.sides + 1)
    )
    return _set_of(name, it.label, "keypad" + " sixes" * (it.sides % 6 == 0), joined(faces))


def cases(name: str, it: Cases, draw: Callable[[Control], Html]) -> Html:
    """A field for each earlier choice. The script shows the one that goes with what is chosen."""
    frame = (
        '<fieldset data-key="{0}-{1}" data-by="{2}" data-is="{1}" hidden disabled>{3}</fieldset>'
    )
    return joined(
        html(frame, name, choice, it.by, draw(case)) for choice, case in it.cases.items() if case
    )


def keypad(it: object) -> str:
    """An iPhone's number pad has no minus."""
    return "text" if getattr(it, "least", 0) < 0 else "numeric"


def _set_of(name: str, legend: str, look: str, inside: Html) -> Html:
    frame = '<fieldset data-key="{}"><legend>{}</legend><div class="{}">{}</div></fieldset>'
    return html(frame, name, legend, look, inside)


def _span(it: Counting | forms.Picked, verb: str = "") -> Html:
    most = f" to {it.most:,}" if it.most > it.least else ""
    return html(' <small class="span">{}</small>', f"{verb}{it.least:,}{most}")


def _writing(name: str, it: forms.Writing, required: bool, value: object, draft: str) -> Html:
    box = html(
        '<label data-key="{0}">{1}\n<textarea name="{0}" rows="2" dir="auto" placeholder="{2}" '
        'data-draft="{4}"{5}>{3}</textarea></label>'
        if it.paragraphs
        else '<label data-key="{0}">{1}\n<input name="{0}" dir="auto" autocomplete="off" '
        'placeholder="{2}" value="{3}" data-draft="{4}"{5}></label>',
        *(name, it.label, it.example, value, draft),
        " data-erasable" if it.erasable else when(required, _REQUIRED),
    )
    frame = (
        '<div class="with-ideas" data-key="{}">{}'
        '<button class="small" type="button" data-offers="{}">Suggest</button></div>'
    )
    return html(frame, name, box, json.dumps(it.ideas)) if it.ideas else box


def _choosing(name: str, it: Choosing, form: Form, value: object, draft: str) -> Html:
    if not it.choices:
        return NOTHING
    if len(it.choices) == 1 and not form.confirm:
        return html(
            '<p class="only" data-key="only-{0}"><b>{1}</b> <bdi>{2}</bdi>'
            '<input type="hidden" name="{0}" value="{3}"></p>',
            *(name, it.label, it.words[0], it.choices[0]),
        )
    if len(it.choices) > (10 if form.kind == "game" else 7) or form.confirm or "." in name:
        option = '<option value="{0}" data-key="{0}"{1}>{2}</option>'
        options = (html(option, n, " selected" * (n == value), words) for n, words in it.worded)
        frame = '<label data-key="{0}">{1}\n<select name="{0}">{2}</select></label>'
        return html(frame, name, it.label, joined(options))
    chosen = value if value in it.choices else it.choices[0]
    sticks = when(it.sticks, html(' data-sticks="{}"', draft))
    chip = '<label data-key="{1}"><input type="radio" name="{0}" value="{1}"{2}{3}>{4}</label>'
    chips = (html(chip, name, n, sticks, when(n == chosen, _CHECKED), w) for n, w in it.worded)
    frame = '<fieldset class="chips" data-key="{}"><legend>{}</legend>{}</fieldset>'
    return html(frame, name, it.label, joined(chips))


def _number_box(
    name: str, it: Control, required: bool, prompt: str, value: object, draft: str
) -> Html:
    # Keyed by the prompt, so that a number typed for one roll is not left over for the next.
    return html(
        '<label data-key="{0}-{1}"><span>{2}<bdi>{3}</bdi>{4}</span>\n'
        '<input name="{0}" inputmode="{5}" autocomplete="off" value="{6}" data-number '
        'data-draft="{7}-{1}"{8}{9}></label>',
        name,
        prompt,
        html("<b>d{}</b> ", it.sides) if isinstance(it, forms.RealDie) else NOTHING,
        it.label,
        _span(it) if isinstance(it, Counting) else NOTHING,
        keypad(it),
        "" if value is None else value,
        draft,
        when(required, _REQUIRED),
        html(' data-sides="{}"', it.sides) if isinstance(it, forms.RealDie) else NOTHING,
    )


def _number_buttons(name: str, it: Counting, required: bool, held: Html) -> Html:
    button = '<button name="{0}" value="{1}" data-key="{1}" data-number{2}>{1}</button>'
    each = [html(button, name, number, held) for number in it.likely]
    if not required:
        each.append(html('<button name="{}" value="" data-key="blank"{}>None</button>', name, held))
    if not it.has_a_box:
        return _set_of(name, it.label, "numbers", joined(each))
    # The box comes first, so that Enter sends what is typed in it, and a button overrules it.
    box = html(
        '<span><input name="{}" inputmode="{}" autocomplete="off" placeholder="More" '
        'aria-label="Another number" data-number><button{}>Go</button></span>',
        *(name, keypad(it), held),
    )
    return _set_of(name, html("{}{}", it.label, _span(it)), "numbers", joined([box, *each]))


def _spread(name: str, it: Spread, required: bool, held: Html | None = None) -> Html:
    """Cards to choose among. With `held`, each is a button that makes the move."""
    parts = [html("<legend>{}{}</legend>", it.label, _span(it.some, "pick ") if it.some else "")]
    if it.some and required:
        parts.append(html('<input type="hidden" name="{}" data-none-picked>', name))
    if it.as_cards:
        parts.append(html("<ul>{}</ul>", joined(_card(name, it, n, held) for n in it.faces)))
    else:
        chip = '<label data-key="{1}"><input type="checkbox" name="{0}" value="{1}">{2}</label>'
        parts += (html(chip, name, each.code, each.spoken) for each in it.faces)
    if it.can_be_blank:
        chip = '<label><input type="radio" name="{}" value=""{}>None</label>'
        blank = (
            html(chip, name, when(it.current is None, _CHECKED))
            if held is None
            else html('<button class="small"{}>None</button>', held)
        )
        parts.append(html('<div class="chips" data-key="blank">{}</div>', blank))
    look = "cards" if it.as_cards else "chips"
    look += " worded" * any(each.text for each in it.faces) + " many" * (len(it.faces) > 5)
    return html('<fieldset class="{}" data-key="{}">{}</fieldset>', look, name, joined(parts))


def _card(name: str, it: Spread, card: CardFace, held: Html | None) -> Html:
    barred = when(card.code not in it.allowed, DISABLED)
    if held is None:
        inside = html(
            '<label><input type="{}" name="{}" value="{}"{}{}{}>{}</label>',
            *("checkbox" if it.some else "radio", name, card.code),
            when(not (it.some or it.can_be_blank), _REQUIRED),
            when(card.code == it.current, _CHECKED),
            *(barred, face(card)),
        )
    else:
        button = '<button name="{}" value="{}"{}>{}</button>'
        inside = html(button, name, card.code, held or barred, face(card))
    return html('<li class="{}" data-key="{}">{}</li>', barred and "barred", card.code, inside)


def _squares(name: str, it: Squares, held: Html) -> Html:
    places = count()

    def cell(down: int, across: int, square: str) -> Html:
        if (place := next(places)) not in it.allowed:
            return html("<td><bdi>{}</bdi></td>", square)
        label = f"Row {down}, column {across}{f': {square}' if square else ''}"
        button = '<td><button name="{}" value="{}" aria-label="{}"{}>{}</button></td>'
        return html(button, name, place, label, held, square)

    rows = (
        html("<tr>{}</tr>", joined(cell(down, *each) for each in enumerate(row, 1)))
        for down, row in enumerate(it.board.rows, 1)
    )
    frame = '<table class="board" data-key="{}" aria-label="{}">{}</table>'
    return html(frame, name, it.label, joined(rows))
