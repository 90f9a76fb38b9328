"""A scene's taps, as one viewer has them: each is a button, a row of buttons or a form."""

from collections.abc import Callable, Iterable
from typing import Any

from msgspec import Struct, structs

from tableside.engine import OneOf, SomeOf, Tap
from tableside.engine.cards import code_of
from tableside.engine.mover import NO_CHOICE, Offer
from tableside.table import View
from tableside.web.page.forms import Form

MOST_CHOICES = 12
PAUSED = "The game is paused."


class Press(Struct, frozen=True, array_like=True):
    """It holds no prompt unless it has a form, so it seldom has to be drawn again."""

    tap: Tap
    price: int = 0
    why_not: str = ""
    takes_cards: bool = False
    choices: list[tuple[Any, str]] = []
    """Where all that it asks is one of these."""
    form: Form | None = None
    """Where it asks for more."""


class Route(Struct, frozen=True, array_like=True):
    """How the buttons of one move are sent."""

    move: str
    prompt: str
    confirm: str
    picked: str
    """The parameter that is given the cards that are picked."""
    needs_cards: bool


class Presses:
    def __init__(self, view: View, form_of: Callable[[Offer], Form]) -> None:
        self._terms, self._form_of = view.terms, form_of
        self._held = PAUSED if view.room.paused else ""
        self._offers = {it.move: it for it in view.moves if it.move in view.terms}
        self._pressed: dict[str, Route] = {}

    def of(self, taps: Iterable[Tap]) -> list[Press]:
        return [press for tap in taps if (press := self._press(tap))]

    def in_place(self, taps: Iterable[Tap]) -> list[Press]:
        """On a desk, one that stays does so even if its move is on offer only for others."""
        return [press for tap in taps if (press := self._press(tap, keeps_its_place=tap.stays))]

    @property
    def routes(self) -> list[Route]:
        """For the buttons that have been laid out."""
        return [self._pressed[name] for name in self._offers if name in self._pressed]

    def _route(self, it: Offer) -> Route:
        if (route := self._pressed.get(it.move)) is None:
            fields, picked = it.form.fields, ""
            if fields:
                picked = next((name for name in fields if isinstance(fields[name], SomeOf)), "")
            route = Route(it.move, it.prompt, it.confirm, picked, picked in it.form.required)
            self._pressed[it.move] = route
        return route

    def _press(self, tap: Tap, *, keeps_its_place: bool = False) -> Press | None:
        if (terms := self._terms.get(tap.move)) is None:
            return None
        if (offer := self._offers.get(tap.move)) is None:
            return Press(tap, terms.price, terms.why_not) if tap.stays and terms.why_not else None
        fields = offer.form.fields
        for name, value in tap.args.items():
            field = fields.get(name)
            if isinstance(field, OneOf) and value not in field.choices and not field.also:
                why_not = field.otherwise or NO_CHOICE
                return Press(tap, terms.price, why_not) if keeps_its_place else None
        if tap.asks:
            asks = tuple(it for it in tap.asks if it in fields and fields[it].answerable)
            tap = tap if asks == tap.asks else structs.replace(tap, asks=asks)
        if not tap.asks:
            return Press(tap, terms.price, self._held, self._route(offer).needs_cards)
        field = fields.get(tap.asks[0])
        if len(tap.asks) == 1 and isinstance(field, OneOf) and len(field.choices) <= MOST_CHOICES:
            self._route(offer)
            choices = [(code_of(it), field.wording(it)) for it in field.distinct]
            return Press(tap, terms.price, self._held, choices=choices)
        return Press(tap, terms.price, self._held, form=self._form_of(offer))
