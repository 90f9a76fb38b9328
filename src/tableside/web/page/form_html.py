"""Any offer as a form. The script sends it as a move. With `held`, its buttons are greyed."""

import json
from collections.abc import Mapping

from msgspec import structs

from tableside.engine import Tap
from tableside.engine.cards import code_of
from tableside.story.markup import NOTHING, Html, html, joined
from tableside.web.page.controls import is_one_tap
from tableside.web.page.field_html import DISABLED, buttons, cases, field, when
from tableside.web.page.forms import Cases, Control, Counting, Form, Picked, Several

_ERROR = html('<p class="error" role="alert"></p>')
_NO_DEFAULT = html("<button hidden disabled></button>")
"""Enter presses a form's first button, which must not be a choice that nobody made."""


def sends(it: Form, key: str = "") -> Html:
    """The attributes by which the script knows what a form is for."""
    return html(
        'data-key="{}{}" data-move="{}" data-prompt="{}"{}',
        key or it.move,
        NOTHING if it.for_seat is None else it.for_seat,
        it.move,
        it.prompt,
        html(' data-confirm="{}"', it.confirm) if it.confirm else NOTHING,
    )


def _hint(it: Form) -> Html:
    return html('<p class="hint">{}</p>', it.hint) if it.hint else NOTHING


def _submit(label: str, look: str, held: bool) -> Html:
    return html('<button class="{}"{}>{}</button>', look, when(held, DISABLED), label)


def button(it: Form, look: str = "", label: str = "", held: bool = False) -> Html:
    return html("<form {}>{}</form>\n", sends(it), _submit(label or it.label, look, held))


def hinted(it: Form, held: bool = False) -> Html:
    """One button, with its line of explanation beside it."""
    parts = [field(name, each, name in it.required, it) for name, each in it.fields.items()]
    parts += _submit(it.label, "", held), _hint(it), _ERROR
    return html('<form class="hinted" {} data-folds>{}</form>', sends(it), joined(parts))


def form(it: Form, held: bool = False, look: str = "", id: str = "") -> Html:
    """Where the last field is a short list, its choices are the buttons, which saves a tap."""
    named = html(' id="{}"', id) if id else NOTHING
    return html(
        '<form class="stack"{} {} data-folds>{}</form>', named, sends(it), _fields(it, held, look)
    )


def asking_for(tap: Tap, it: Form, about: str = "", held: bool = False) -> Html:
    """With only the fields that the tap asks for. The last is a row of buttons, if it can be.

    `about` tells its drafts from those of the move's other taps, as its arguments do by default.
    """
    fields, given, required = {}, dict(tap.args), list(it.required)
    for path in tap.asks:
        name, _, part = path.partition(".")
        if part and isinstance(whole := it.fields[name], Several):
            fields[path], given[path] = whole.fields[part], tap.args[name][part]
            required.append(path)
        else:
            fields[name] = it.fields[name]
    *_, (last, control) = fields.items()
    required += [last] if is_one_tap(control) else []
    asked = structs.replace(it, fields=fields, required=required, hint=tap.note or it.hint)
    inside = _fields(
        asked, held, "primary", given, about or "".join(map(str, _about(tap).values()))
    )
    frame = '<form class="stack" {} data-args="{}" data-folds>{}</form>'
    return html(frame, sends(it), _fixed(tap), inside)


def _about(tap: Tap) -> dict[str, object]:
    asked = {path.partition(".")[0] for path in tap.asks}
    return {name: code_of(value) for name, value in tap.args.items() if name not in asked}


def _fixed(tap: Tap) -> str:
    return json.dumps(_about(tap), sort_keys=True)


def _fields(
    it: Form, held: bool, look: str, given: Mapping[str, object] = {}, about: str = ""
) -> Html:
    def to_fill_in(name: str, control: Control) -> Html:
        return field(name, control, name in it.required, it, given.get(name), about)

    *firsts, (name, last) = it.fields.items()
    required, greyed = name in it.required, when(held, DISABLED)
    may_tap = not it.confirm and (required or not firsts)
    parts = [_hint(it), *[to_fill_in(*each) for each in firsts]]

    def tapped_if_short(control: Control) -> Html:
        if may_tap and is_one_tap(control):
            return buttons(name, control, required, greyed)
        return to_fill_in(name, control)

    if may_tap and isinstance(last, Cases):
        parts.insert(1, _NO_DEFAULT)
        parts += cases(name, last, tapped_if_short), _ERROR, _submit(it.label, look, held)
    elif may_tap and is_one_tap(last):
        parts.insert(1, when(not (isinstance(last, Counting) and last.has_a_box), _NO_DEFAULT))
        parts += buttons(name, last, required, greyed), _ERROR
    else:
        parts += to_fill_in(name, last), _ERROR, _submit(it.label, look, held)
    return joined(parts)


def offered(it: Form, is_unfolded: bool, held: bool) -> Html:
    """What the table is not waiting for stays folded, so that the board is in view."""
    if all(isinstance(each, Picked) for each in it.fields.values()):
        return hinted(it, held)
    return html(
        '<details class="card asked" data-key="{}"{}><summary><h2>{}</h2></summary>{}</details>',
        *(it.move, " open data-open" * is_unfolded, it.label),
        form(it, held, "primary", f"offer-{it.move}"),
    )


def folded(it: Form, held: bool = False) -> Html:
    """A rare move: one button, or a form that is folded away."""
    if it.fields:
        frame = '<details class="fold" data-key="fold-{}{}"><summary>{}</summary>{}</details>'
        return html(frame, it.move, it.for_seat, it.label, form(it, held))
    hint = html('<p class="hint" data-key="hint-{}">{}</p>', it.move, it.hint)
    return joined([button(it, "wide", held=held), when(it.hint, hint)])


def tapped(tap: Tap, it: Form, about: object, held: bool) -> Html:
    """A move that is about one thing. Its other arguments travel in `data-args`."""
    asks = tuple(path for path in tap.asks if path.partition(".")[0] in it.fields)
    it = structs.replace(it, confirm=tap.confirm or it.confirm)
    if not asks:
        frame = '<form {} data-args="{}">{}</form>'
        return html(frame, sends(it, tap.label), _fixed(tap), _submit(tap.label, "", held))
    inside = asking_for(structs.replace(tap, asks=asks), it, f"{about}-{tap.label}", held)
    return html('<details data-key="{0}"><summary>{0}</summary>{1}</details>', tap.label, inside)
