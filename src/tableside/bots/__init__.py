"""The bots that a game gets with no work from its author, and the names of all its bots."""

import re
from inspect import getdoc

from tableside.bots.aims import has_an_aim
from tableside.bots.habits import Habit
from tableside.bots.search import USUAL_GAMES, Search
from tableside.engine import Bot, at_random, listed
from tableside.engine.game import AnyGame
from tableside.engine.refusal import Malformed
from tableside.engine.text import quoted

__all__ = ["Habit", "Search"]

SEARCH, RANDOM = "search", "random"
MOST_IMAGINED = 100_000
STRENGTHS = {"search:12": "Easy", SEARCH: "Clever", "search:3000": "Ruthless"}
"""At a table."""


def bot_named(kind: type[AnyGame], name: str) -> Bot:
    """A game's own bot of that name comes first. Raises Malformed, listing what is valid."""
    if name in kind.bots:
        return kind.bots[name]
    if name == RANDOM:
        return at_random
    word, colon, games = name.partition(":")
    if word == SEARCH:
        if not has_an_aim(kind):
            raise Malformed(f"{kind.title} has no winners and no score for {SEARCH} to play for.")
        if colon and not (re.fullmatch("[1-9][0-9]{0,5}", games) and int(games) <= MOST_IMAGINED):
            raise Malformed(f"Write {SEARCH}:N, where N is 1 to {MOST_IMAGINED:,} imagined games.")
        return Search(int(games or USUAL_GAMES))
    if habit := Habit.named(kind, name):
        return habit
    unknown = f"There is no bot called {quoted(name)}."
    if word in Habit.RULES:
        moves = (".".join([it.name, *(p.name for p in it.parameters[:1])]) for it in kind.bot_moves)
        raise Malformed(
            f"{unknown} Write always:MOVE, always:MOVE.ARGUMENT=VALUE, highest:MOVE.ARGUMENT or "
            f"lowest:MOVE.ARGUMENT, with names such as {listed(moves, 'or')}."
        )
    strengths = listed(f"{it} ({words})" for it, words in STRENGTHS.items())
    more = f" The search bot has any strength, such as {strengths}." if has_an_aim(kind) else ""
    raise Malformed(f"{unknown} Choose {listed(names_of(kind), 'or')}.{more}")


def is_a_bot(kind: type[AnyGame], name: str) -> bool:
    try:
        return bool(bot_named(kind, name))
    except Malformed:
        return False


def names_of(kind: type[AnyGame]) -> list[str]:
    return list(dict.fromkeys([*kind.bots, *[SEARCH] * has_an_aim(kind)]))


def at_a_table(kind: type[AnyGame]) -> dict[str, str]:
    """Those that a host is offered, each with its words. The first is the usual one."""
    own = {name: name.title() for name in kind.bots}
    strengths = STRENGTHS.items() if has_an_aim(kind) else ()
    return own | {name: f"{words} thinker" for name, words in strengths if name not in own}


def called(kind: type[AnyGame], name: str) -> str:
    """As in `clever bot`."""
    return name if name in kind.bots else STRENGTHS.get(name, name).lower()


def habit_of(kind: type[AnyGame], name: str) -> str:
    """How it plays, in a sentence or two."""
    bot = bot_named(kind, name)
    if isinstance(bot, Search):
        return f"Imagines {bot.games:,} games before each choice, from what its seat can see."
    if isinstance(bot, Habit):
        return f"Has one habit, {bot.words(kind)}, and otherwise plays at random."
    return getdoc(bot) or ""
