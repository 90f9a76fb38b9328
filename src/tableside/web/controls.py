"""Fits a game's fields to the page: cards are drawn as cards, and a choice can be left blank."""

import inspect
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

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
)
from tableside.engine.cards import code_of
from tableside.engine.fields import Narrowed
from tableside.engine.mover import Offer
from tableside.engine.moves import Move

BLANK = {"": "None"}
"""A page sends nothing for an empty value."""
MOST_BUTTONS = 10
SQUARES = ("square", "cell")
"""The parameters that are taken for a place on a board."""


@dataclass
class Spread:
    """Things to pick from, laid out in the form itself."""

    kind = "spread"
    label: str
    faces: list[CardFace]
    allowed: set[str]
    """The codes that can be picked. The rest of a hand is there to be seen."""
    as_cards: bool
    hand: Cards | None
    some: SomeOf | None
    """With this, several can be picked."""
    current: str | None
    can_be_blank: bool


@dataclass
class Squares:
    """A move's one choice is a square, so the board's squares are its buttons."""

    kind = "squares"
    label: str
    board: Board
    allowed: Sequence[int]
    """Counted from 0, row by row."""


def fitted(offer: Offer, move: Move | None, scene: Scene) -> Offer:
    """`move` has the defaults, and is None for a stand-in's."""
    if not offer.form.fields:
        return offer
    if not offer.confirm and (squares := _squares(offer.form, scene)):
        return replace(offer, form=replace(offer.form, fields=squares))
    defaults = {}
    if move and len(offer.form.required) < len(offer.form.fields):
        defaults = {k: it.default for k, it in inspect.signature(move.run).parameters.items()}
    rows = [it for it in (*(scene.front or ()), *scene.widgets) if isinstance(it, Cards)]
    form = _group(offer.form, rows, defaults)
    # A move that is tucked away is not one to make by a slip of the thumb.
    if offer.kind == "game" and offer.likely and not offer.group:
        form.fields = {name: _counted_out(field) for name, field in form.fields.items()}
    return replace(offer, form=form)


def is_one_tap(field: Field | Spread | Squares | None) -> bool:
    """Whether, as a form's last field, its choices can be the form's buttons."""
    match field:
        case Spread():
            return not field.some
        case OneOf():
            return len(field.choices) <= MOST_BUTTONS
        case Number():
            return bool(field.usual)
    return isinstance(field, Face | Squares)


def taken_up(offer: Offer) -> list[Cards | Board]:
    """The widgets that its form draws, as things to tap."""
    fields: Any = offer.form.fields.values()
    hands = [it.hand for it in fields if isinstance(it, Spread) and it.hand]
    return [*hands, *(it.board for it in fields if isinstance(it, Squares))]


def _squares(form: Group, scene: Scene) -> dict[str, Any]:
    boards = [it for it in scene.front or () if isinstance(it, Board)]
    (name, field), *others = form.fields.items()
    if others or len(boards) != 1 or name not in SQUARES or name not in form.required:
        return {}
    places = range(sum(map(len, boards[0].rows)))
    if isinstance(field, OneOf) and all(it in places for it in field.choices):
        return {name: Squares(field.label, boards[0], field.choices)}
    return {}


def _group(group: Group, rows: list[Cards], defaults: Mapping[str, object]) -> Group:
    def fit(name: str, field: Field | None) -> Any:
        match field:
            case Group():
                return _group(field, rows, {})
            case Narrowed():
                cases = {str(code_of(it)): fit(name, case) for it, case in field.cases.items()}
                return replace(field, cases=cases)
            case SomeOf() if not any(row.pickable for row in rows):
                return _spread(field, _hand(name, field, rows))
            case OneOf():
                # Where leaving it out means one of the choices, that choice is the blank.
                default = defaults.get(name, field.current)
                is_optional = name not in group.required
                if is_optional and field.current is None and default in field.choices:
                    field = replace(field, current=default)
                can_be_blank = is_optional and field.answerable and default not in field.choices
                return _one_of(field, _hand(name, field, rows), can_be_blank)
        return field

    return replace(group, fields={name: fit(name, it) for name, it in group.fields.items()})


def _counted_out(field: Field | None) -> Any:
    """A short range is a button for each number."""
    match field:
        case Number(current=None, usual=None) if field.most - field.least <= MOST_BUTTONS:
            return replace(field, usual=field.most)
        case Narrowed():
            return replace(field, cases={k: _counted_out(it) for k, it in field.cases.items()})
    return field


def _one_of(field: OneOf, hand: Cards | None, can_be_blank: bool) -> OneOf | Spread:
    if hand or (field.has_cards and field.wording is str):
        current = None if field.current is None else str(code_of(field.current))
        return replace(_spread(field, hand), current=current, can_be_blank=can_be_blank)
    if not (can_be_blank or field.has_cards):
        return field
    words = {code_of(choice): field.wording(choice) for choice in field.choices}
    words = BLANK | words if can_be_blank else words
    return OneOf(field.label, words, current=code_of(field.current), sticks=field.sticks)


def _spread(field: OneOf | SomeOf, hand: Cards | None) -> Spread:
    are_cards = field.wording is str and all(isinstance(it, Card) for it in field.choices)
    if hand:
        faces = hand.cards
    elif are_cards:
        faces = list(map(CardFace.of, field.choices))
    else:
        faces = [CardFace(str(code_of(it)), "", "", field.wording(it)) for it in field.choices]
    some, allowed = field if isinstance(field, SomeOf) else None, _codes(field.choices)
    return Spread(field.label, faces, allowed, are_cards or bool(hand), hand, some, None, False)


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
