"""Finds two choices that a player could not tell apart."""

from collections.abc import Collection, Iterator, Sequence

from tableside import loading
from tableside.engine import Field, Group, OneOf, house_rules
from tableside.engine.fields import Narrowed
from tableside.engine.game import AnyGame
from tableside.engine.mover import Offer
from tableside.engine.text import quoted, tidy

LOOKALIKES = "Two choices read the same"


def in_the_rules(kind: type[AnyGame]) -> Iterator[str]:
    for name, rule in house_rules.choices(kind.rules_type()).items():
        for twins in _in_a_field(rule, ()):
            yield f"{loading.file_of(kind).name}: in the house rule {name}, {twins}"


def in_offers(game: AnyGame, offers: Sequence[Offer], typed: Collection[str]) -> Iterator[str]:
    """Of one seat. Words that players have `typed` are theirs to keep apart, not the author's."""
    first: dict[tuple[str, str], Offer] = {}
    for offer in offers:
        name = offer.move if offer.for_seat is None else offer.move.removesuffix("_for")
        other = first.setdefault((tidy(offer.label), offer.group), offer)
        if other.move != offer.move and not _has_any(offer.label, typed):
            yield (
                f"{_where(game, name)}: {other.move} and {offer.move} are on offer together, and "
                f"both read {quoted(offer.label)}. Give one another label, or another group."
            )
        for twins in _in_a_field(offer.form, typed):
            yield f"{_where(game, name)}: in {name}, {twins}"


def _where(game: AnyGame, name: str) -> str:
    move = game.moves[name]
    # A move that only passes is made by the engine, from the author's question.
    is_ours = move.run.__code__.co_qualname.startswith("no_answer.")
    return loading.line_of(move.asking.who if is_ours and move.asking else move.run)


def _in_a_field(field: Field | None, typed: Collection[str]) -> Iterator[str]:
    if isinstance(field, Group):
        for each in field.fields.values():
            yield from _in_a_field(each, typed)
    elif isinstance(field, Narrowed):
        for choice, case in field.cases.items():
            yield from (f"once {field.by} is {choice!r}, {it}" for it in _in_a_field(case, typed))
    elif isinstance(field, OneOf):
        first: dict[str, object] = {}
        for choice in field.choices:
            words = tidy(str(field.wording(choice)))
            if (other := first.setdefault(words, choice)) != choice and not _has_any(words, typed):
                yield (
                    f"the choices {other!r} and {choice!r} of {quoted(field.label)} both read "
                    f"{quoted(words)}. Give each its own words, or offer only one of them."
                )


def _has_any(words: str, typed: Collection[str]) -> bool:
    return any(text in words for text in typed)
