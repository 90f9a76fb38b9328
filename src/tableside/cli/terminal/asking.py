"""Fills in a move's form, a question at a time."""

import re
from collections.abc import Collection, Sequence
from typing import Any

from tableside.engine import Card, CardFace, Face, Field, Group, Number, OneOf, SomeOf, Text
from tableside.engine.cards import code_of
from tableside.engine.fields import Narrowed
from tableside.engine.refusal import Malformed
from tableside.engine.text import spelled_out

BACK = "/back"


class ChangedMind(Exception):
    pass


def ask(question: str) -> str:
    return input(f"{question}: ").strip()


def filled_in(form: Group, folded: Collection[str] = ()) -> dict[str, Any]:
    """The fields named in `folded` are asked only of someone who wants them. Raises ChangedMind."""
    answers = _answers(form, [name for name in form.fields if name not in folded], folded)
    more = [name for name in form.fields if name in folded]
    if more and ask("More settings? [y/N]").lower().startswith("y"):
        answers |= _answers(form, more, ())
    return answers


def _answers(form: Group, names: list[str], folded: Collection[str]) -> dict[str, Any]:
    given: dict[str, Any] = {}
    for name in names:
        field: Field | None = form.fields[name]
        if isinstance(field, Narrowed):
            field = field.after(given)
        if isinstance(field, Group):
            print(field.label)
            given[name] = filled_in(field, folded)
        elif field and (answer := _answer(field, name in form.required)) is not None:
            given[name] = answer
    return given


def _answer(field: Field, required: bool) -> Any:
    if isinstance(field, OneOf):
        field = field.keeping(field.distinct)
    if not field.answerable:
        return None
    if isinstance(field, OneOf) and len(field.choices) == 1 and required:
        print(f"{field.label} {field.wording(field.choices[0])}")
        return field.choices[0]
    question = _put(field, required)
    while True:
        typed = ask(question)
        if not typed and required and isinstance(field, SomeOf) and not field.least:
            return []
        if typed == BACK or (not typed and required and not isinstance(field, OneOf)):
            raise ChangedMind
        if not typed and not required:
            return None
        try:
            return field.read(_meant(field, typed))
        except Malformed as error:
            print(error)


def _is_by_number(choices: Sequence[Any], wording: Any) -> bool:
    """Choices that are themselves numbers are typed as they are, not by their place in a list."""
    return all(
        isinstance(it, int) and re.fullmatch(rf"\D*{abs(it)}\D*", wording(it)) for it in choices
    )


def _is_typed_out(field: SomeOf) -> bool:
    """Short codes such as `7H` are typed as they are."""
    return field.wording is str and all(
        not isinstance(it, Card) and re.fullmatch(r"[^\s,]+", str(it)) for it in field.choices
    )


def _in_full(field: OneOf | SomeOf, choice: object) -> str:
    if isinstance(choice, Card) and field.wording is str:
        return f"{CardFace.of(choice).name}  {choice.text}".rstrip()
    return field.wording(choice)


def _put(field: Field, required: bool) -> str:
    label = field.label.removesuffix(" (optional)")
    blank = "Enter goes back" if required else "Enter to skip"
    if isinstance(field, SomeOf) and not field.least:
        blank = "Enter for none"
    match field:
        case OneOf() if _is_by_number(field.choices, field.wording):
            first = f"Enter for {field.choices[0]}" if required else blank
            return f"{label} ({spelled_out(field.choices)}; {first})"
        case OneOf():
            print(label)
            for place, choice in enumerate(field.choices, 1):
                print(f"  {place}. {_in_full(field, choice)}")
            return f"Which ({'Enter for 1' if required else blank})"
        case SomeOf() if _is_typed_out(field):
            codes = " ".join(map(str, field.choices))
            return f"{label}, with spaces between, of {codes} ({blank})"
        case SomeOf():
            print(label)
            for place, choice in enumerate(field.choices, 1):
                print(f"  {place}. {_in_full(field, choice)}")
            count = spelled_out(range(field.least, min(field.most, len(field.choices)) + 1))
            return f"Pick {count}, by their numbers with spaces between ({blank})"
        case Number():
            return f"{label} ({field.least} to {field.most}; {blank})"
        case Face():
            return f"{label} (d{field.sides}; {blank})"
        case Text(paragraphs=True):
            return f"{label} (| starts a new line; {blank})"
    return f"{label} ({blank})"


def _meant(field: Field, typed: str) -> object:
    number = int(typed) if re.fullmatch(r"[-+]?[0-9]{1,9}", typed) else None
    match field:
        case OneOf() if not typed:
            return field.choices[0]
        case OneOf() if _is_by_number(field.choices, field.wording):
            return number if number is not None else typed
        case OneOf():
            if number is not None and 1 <= number <= len(field.choices):
                return field.choices[number - 1]
            named = [
                it
                for it in field.choices
                if field.wording(it).casefold().startswith(typed.casefold())
            ]
            if len(named) != 1:
                raise Malformed(f"Type a number from 1 to {len(field.choices)}, or {BACK}.")
            return named[0]
        case SomeOf():
            spelled = {str(code_of(choice)).casefold(): choice for choice in field.choices}
            if not _is_typed_out(field):
                spelled |= {str(place): it for place, it in enumerate(field.choices, 1)}
            return [spelled.get(word.casefold(), word) for word in re.findall(r"[^\s,]+", typed)]
        case Number() | Face():
            return number
        case Text(paragraphs=True):
            return typed.replace("|", "\n")
    return typed
