"""Fills in a move's form, a question at a time."""

import re
from collections.abc import Sequence
from typing import Any

from tableside.engine import Face, Field, Group, Number, OneOf, SomeOf, Text
from tableside.engine.refusal import Malformed
from tableside.engine.text import spelled_out

BACK = "/back"


class ChangedMind(Exception):
    pass


def ask(question: str) -> str:
    return input(f"{question}: ").strip()


def filled_in(form: Group) -> dict[str, Any]:
    """Raises ChangedMind."""
    answers = ((name, _answer(field, name in form.required)) for name, field in form.fields.items())
    return {name: answer for name, answer in answers if answer is not None}


def _answer(field: Field, required: bool) -> Any:
    if isinstance(field, Group):
        print(field.label)
        return filled_in(field)
    if not field.answerable:
        return None
    if isinstance(field, OneOf) and len(field.choices) == 1 and required:
        print(f"{field.label} {field.wording(field.choices[0])}")
        return field.choices[0]
    question = _put(field, required)
    while True:
        typed = ask(question)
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


def _put(field: Field, required: bool) -> str:
    label = field.label.removesuffix(" (optional)")
    blank = "Enter goes back" if required else "Enter to skip"
    match field:
        case OneOf() if _is_by_number(field.choices, field.wording):
            first = f"Enter for {field.choices[0]}" if required else blank
            return f"{label} ({spelled_out(field.choices)}; {first})"
        case OneOf():
            print(label)
            for place, choice in enumerate(field.choices, 1):
                print(f"  {place}. {field.wording(choice)}")
            return f"Which ({'Enter for 1' if required else blank})"
        case SomeOf():
            return f"{label}, with spaces between, of {' '.join(field.choices)} ({blank})"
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
            spelled = {str(choice).casefold(): choice for choice in field.choices}
            return [spelled.get(word.casefold(), word) for word in re.findall(r"[^\s,]+", typed)]
        case Number() | Face():
            return number
        case Text(paragraphs=True):
            return typed.replace("|", "\n")
    return typed
