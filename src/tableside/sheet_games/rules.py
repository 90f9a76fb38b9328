"""A sheet's page of rules, as Markdown. It has no prompt and no secret, so anyone may read it."""

from collections.abc import Iterator

from tableside.engine import counted, listed
from tableside.props.prose import escaped
from tableside.sheet_games.playbook import Playbook, SheetDeck, in_words


def as_markdown(book: Playbook) -> str:
    return "\n\n".join(filter(None, _blocks(book)))


def _blocks(book: Playbook) -> Iterator[str]:
    yield book.blurb
    if book.decks[0].kind == "instructions":
        yield "## Before you begin"
        for slip in book.decks[0].piles[0]:
            yield f"### {escaped(slip.heading)}" if slip.heading else ""
            yield slip.text
            yield escaped(in_words(slip.effect))
    yield "## How it goes"
    if book.roles:
        roles = escaped(listed(book.roles, "or"))
        yield f"Each player takes a role: {roles}. With each card, read only its secret."
    yield "Take turns to draw a card, read it aloud and answer it."
    yield "\n".join(f"1. {plan(deck)}" for deck in book.decks if deck.kind != "instructions")
    if book.has_choices:
        yield "If a card has choices, whoever drew it makes one, and then tells what happens."
    yield (
        "Anyone can pass a card over, at any time and with no reason given. It leaves the story, "
        "what it did is undone, and another is drawn."
    )
    yield from _numbers(book)
    if book.items is not None:
        yield f"## {escaped(book.list_title)}"
        starts = f"It starts with {escaped(listed(book.items))}." if book.items else ""
        yield f"Keep a list, which anyone can add to or cross things off. {starts}"
    if book.at_hand:
        yield from ("## At hand", book.at_hand)
    if book.licence:
        yield from ("## Licence", book.licence)


def plan(deck: SheetDeck) -> str:
    """How a deck is played, in a line."""
    size, names = len(deck.piles[0]), [escaped(pile[0].heading) for pile in deck.piles]
    if deck.kind == "wheels":
        wheels = f": {listed(names)}" if all(names) else ""
        return (
            f"Draw {counted(deck.draws, 'card')}, each made of one part from every wheel{wheels}."
        )
    if deck.kind == "phases":
        rounds = counted(deck.draws // len(names), "round")
        return f"Play {rounds}. In each, draw one card for {listed(names, 'and then')}."
    if deck.kind == "shuffled":
        some = f"{deck.draws} of its {size} cards" if deck.draws < size else f"all {size}"
        return f"Shuffle {deck.title.lower()}, and draw {some if size > 1 else 'its one card'}."
    if deck.kind == "last":
        ending = f"Play the ending’s {size} cards in order. " if size > 1 else ""
        return f"{ending}Everyone answers the last card, in turn."
    return f"Go through {counted(size, 'card')} in order."


def _numbers(book: Playbook) -> Iterator[str]:
    if book.counters:
        yield "## Counters"
        by_hand = " Anyone can change it."
        yield "\n".join(
            f"- **{escaped(name)}** starts at {start}.{by_hand if name in book.nudged else ''}"
            for name, start in book.counters.items()
        )
    if book.has_dice:
        yield (
            "An amount such as 2d6 is the sum of two six-sided dice. On paper, for a die that you "
            "lack, roll a larger one until it fits."
        )
    if book.ends:
        yield "The first of these that holds ends the game. Try them after each change."
        yield "\n".join(
            f"1. {escaped(end.condition)}{' (a bad end)' if book.is_bad(n) else ''}."
            for n, end in enumerate(book.ends, 1)
        )
