"""Fits a game's fields to the page: cards are drawn as cards, and a choice can be left blank."""

import inspect
from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any

from msgspec import structs

from tableside.engine import (
    Board,
    Card,
    CardFace,
    Cards,
    Face,
    Field,
    Group,
    Number,
    OneOf,
    Scene,
    SomeOf,
    Text,
)
from tableside.engine.cards import code_of
from tableside.engine.fields import Narrowed
from tableside.engine.mover import Offer
from tableside.engine.moves import Move
from tableside.web.page import forms
from tableside.web.page.forms import Choosing, Control, Counting, Form, Picked, Spread, Squares

BLANK = {"": "None"}
"""A page sends nothing for an empty value."""
MOST_BUTTONS = 10
SQUARES = ("square", "cell")
"""The parameters that are taken for a place on a board."""


def as_form(offer: Offer, fields: dict[str, Control] | None = None) -> Form:
    """Unless they are given, its fields are just as it has them."""
    form = offer.form
    return Form(
        offer.move,
        offer.prompt,
        offer.kind,
        form.label,
        {name: _plain(it) for name, it in form.fields.items()} if fields is None else fields,
        list(form.required),
        offer.hint,
        offer.group,
        offer.likely,
        offer.confirm,
        offer.for_seat,
    )


def fitted(offer: Offer, move: Move | None, scene: Scene) -> Form:
    """`move` has the defaults, and is None for a stand-in's."""
    if not offer.form.fields:
        return as_form(offer, {})
    if not offer.confirm and (squares := _squares(offer.form, scene)):
        return as_form(offer, squares)
    rows = [it for it in (*(scene.front or ()), *scene.widgets) if isinstance(it, Cards)]
    fields = _group(offer.form, rows, _defaults(move) if move else {})
    # A move that is tucked away is not one to make by a slip of the thumb.
    if offer.kind == "game" and offer.likely and not offer.group:
        fields = {name: _counted_out(it) for name, it in fields.items()}
    return as_form(offer, fields)


def is_one_tap(control: Control | None) -> bool:
    """Whether, as a form's last field, its choices can be the form's buttons."""
    match control:
        case Spread():
            return not control.some
        case Choosing():
            return len(control.choices) <= MOST_BUTTONS
        case Counting():
            return bool(control.usual)
    return isinstance(control, forms.RealDie | Squares)


@cache
def _defaults(move: Move) -> dict[str, object]:
    return {name: it.default for name, it in inspect.signature(move.run).parameters.items()}


def _plain(field: Field) -> Control:
    match field:
        case Text():
            rest = field.paragraphs, field.example, field.current, field.erasable
            return forms.Writing(field.label, *rest, list(field.ideas))
        case OneOf():
            words = list(map(field.wording, field.choices))
            return Choosing(field.label, list(field.choices), words, field.current, field.sticks)
        case Number():
            return Counting(field.label, field.least, field.most, field.current, field.usual)
        case Face():
            return forms.RealDie(field.label, field.sides)
        case SomeOf():
            return Picked(field.label, field.least, field.most)
        case Group():
            parts = {name: _plain(it) for name, it in field.fields.items()}
            return forms.Several(field.label, parts, list(field.required))
    return forms.Box(field.label, getattr(field, "least", 0), getattr(field, "current", None))


def _squares(form: Group, scene: Scene) -> dict[str, Control]:
    (name, field), *others = form.fields.items()
    if others or name not in SQUARES or name not in form.required:
        return {}
    boards = [it for it in scene.front or () if isinstance(it, Board)]
    places = range(sum(map(len, boards[0].rows))) if len(boards) == 1 else ()
    if isinstance(field, OneOf) and places and all(it in places for it in field.choices):
        return {name: Squares(field.label, boards[0], list(field.choices))}
    return {}


def _group(group: Group, rows: list[Cards], defaults: Mapping[str, object]) -> dict[str, Control]:
    return {name: _fit(name, it, group, rows, defaults) for name, it in group.fields.items()}


def _fit(
    name: str, field: Field, group: Group, rows: list[Cards], defaults: Mapping[str, object]
) -> Control:
    match field:
        case OneOf():
            # Where leaving it out means one of the choices, that choice is the blank.
            current, default = field.current, defaults.get(name, field.current)
            is_optional = name not in group.required
            if is_optional and current is None and default in field.choices:
                current = default
            can_be_blank = is_optional and field.answerable and default not in field.choices
            return _one_of(field, current, _hand(name, field, rows), can_be_blank)
        case Group():
            return forms.Several(field.label, _group(field, rows, {}), list(field.required))
        case Narrowed():
            cases = {
                str(code_of(choice)): _fit(name, case, group, rows, defaults) if case else None
                for choice, case in field.cases.items()
            }
            return forms.Cases(field.label, field.by, cases)
        case SomeOf() if not any(row.pickable for row in rows):
            return _spread(field, _hand(name, field, rows))
    return _plain(field)


def _counted_out(control: Any) -> Any:
    """A short range is a button for each number."""
    match control:
        case Counting(current=None, usual=None) if control.most - control.least <= MOST_BUTTONS:
            return structs.replace(control, usual=control.most)
        case forms.Cases(cases=cases):
            return structs.replace(control, cases={k: _counted_out(v) for k, v in cases.items()})
    return control


def _one_of(field: OneOf, current: Any, hand: Cards | None, can_be_blank: bool) -> Control:
    if hand or (field.has_cards and field.wording is str):
        code = None if current is None else str(code_of(current))
        return structs.replace(_spread(field, hand), current=code, can_be_blank=can_be_blank)
    choices, words = list(field.choices), list(map(field.wording, field.choices))
    if can_be_blank or field.has_cards:
        by_code = dict(zip(map(code_of, choices), words, strict=True))
        by_code = BLANK | by_code if can_be_blank else by_code
        choices, words, current = list(by_code), list(by_code.values()), code_of(current)
    return Choosing(field.label, choices, words, current, field.sticks)


def _spread(field: OneOf | SomeOf, hand: Cards | None) -> Spread:
    are_cards = field.wording is str and all(isinstance(it, Card) for it in field.choices)
    if hand:
        faces = hand.cards
    elif are_cards:
        faces = list(map(CardFace.of, field.choices))
    else:
        faces = [CardFace(str(code_of(it)), "", "", field.wording(it)) for it in field.choices]
    some = Picked(field.label, field.least, field.most) if isinstance(field, SomeOf) else None
    allowed = sorted(_codes(field.choices))
    return Spread(field.label, faces, allowed, are_cards or bool(hand), hand, some)


def _hand(name: str, field: OneOf | SomeOf, rows: list[Cards]) -> Cards | None:
    """The hand that it chooses from. Plain numbers are taken for cards only if it calls them so."""
    hands = [row for row in rows if row.in_hand]
    if not (hands and field.choices and field.wording is str):
        return None
    if not (isinstance(field.choices[0], Card) or "card" in f"{name} {field.label}".lower()):
        return None
    codes = _codes(field.choices)
    return next((it for it in hands if codes <= {face.code for face in it.cards}), None)


def _codes(choices: Sequence[object]) -> set[str]:
    return {str(code_of(choice)) for choice in choices}
