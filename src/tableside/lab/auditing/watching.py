"""Plays an audit's games, and notes what the bots chose in each. It is a worker's job."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple

from tableside.bots import Habit, Search
from tableside.bots.aims import has_an_aim, has_winners
from tableside.bots.habits import size_of, spelled, values_of
from tableside.bots.search import Pondering, Thought
from tableside.engine import Bot, Card, Chance, Choice, Number, Seat, Text, known, legal_choices
from tableside.engine.chance import Seeded
from tableside.engine.game import AnyGame
from tableside.engine.secrets import secrets_in
from tableside.engine.text import tidy
from tableside.lab.blame import blaming
from tableside.lab.plan import Plan
from tableside.lab.playout import Playout
from tableside.lab.readings import length_of, score_of

LEVEL = 0.01
"""Choices whose worth differs by less than this were all one to the bot, and are not counted."""
STAGES = (0.25, 0.5, 0.75)
FORECAST = 16
"""How many games are imagined to find a favourite."""


class Use(NamedTuple):
    """Of a habit, in decisions where it could have been kept or broken."""

    kept: int = 0
    chances: int = 0
    by_luck: float = 0
    """How often random play would have kept it."""


@dataclass
class Notes:
    """Of one game. Its lists have an item for each player's seat."""

    number: int
    bots: list[str]
    is_over: bool = False
    length: int = 0
    wins: list[float] = field(default_factory=list)
    """A shared win is split."""
    scores: list[float] = field(default_factory=list)
    favourites: list[list[int]] = field(default_factory=list)
    """Who looked likeliest to win at each of the STAGES."""
    came_up: Counter[str] = field(default_factory=Counter)
    """The game's own counts."""
    uses: dict[Habit, Use] = field(default_factory=lambda: defaultdict(Use))
    words: dict[str, str] = field(default_factory=dict)
    """For the values in those habits, and for cards."""
    on_offer: set[str] = field(default_factory=set)
    """Moves and cards."""
    held: set[str] = field(default_factory=set)
    moves: int = 0
    """With those that were imagined."""
    imagined: int = 0


def watch(plan: Plan, numbers: range, studied: str, forecasts: int) -> list[Notes]:
    """`studied` is the bot whose choices are noted. The first `forecasts` games get favourites."""
    found = []
    for number in numbers:
        with blaming(plan.setup.kind, f"Game {number} of seed {plan.seed}"):
            found.append(_one_game(plan, number, studied, number <= forecasts))
    return found


def _one_game(plan: Plan, number: int, studied: str, forecasts: bool) -> Notes:
    notes, positions = Notes(number, []), list[tuple[bytes, Seat]]()

    def keep(game: AnyGame, seat: Seat, choice: Choice) -> None:
        if not game.moves[choice.move].passes:
            positions.append((game.saved(), seat))

    playout = Playout(plan, around=lambda name, bot: partial(_choose, notes, name == studied, bot))
    game, used = playout.play(number, watch=keep if forecasts else None)
    notes.bots, notes.came_up = list(playout.seating(number).values()), Counter(game.counts)
    notes.on_offer |= {name for name, times in used.items() if times}
    notes.moves += sum(used.values())
    notes.is_over, notes.length = game.status == "over", length_of(game, used)
    if notes.is_over and has_winners(playout.kind):
        winners = game.winners()
        notes.wins = [1 / len(winners) if seat in winners else 0 for seat in plan.seats]
    if notes.is_over and game.study.score:
        notes.scores = [score_of(game, seat) for seat in plan.seats]
    if notes.is_over and positions and has_an_aim(playout.kind):
        notes.favourites = [
            _favourites(game, *positions[int(len(positions) * it)], notes) for it in STAGES
        ]
    return notes


def _favourites(game: AnyGame, position: bytes, seat: Seat, notes: Notes) -> list[int]:
    """As it looks to whoever is to move."""
    seen = game.copy(position).seen_by(seat)
    pondering = Pondering(seen, seat, Seeded(notes.number), FORECAST)
    hopes = list(pondering.forecast().values())
    notes.moves, notes.imagined = notes.moves + pondering.moves, notes.imagined + FORECAST
    return [n for n, hope in enumerate(hopes) if hope > max(hopes, default=0) - LEVEL]


def _choose(
    notes: Notes, is_studied: bool, bot: Bot, seen: AnyGame, seat: Seat, chance: Chance
) -> Choice:
    if isinstance(bot, Search):
        thought = bot.think(seen, seat, chance)
        notes.moves, notes.imagined = notes.moves + thought.moves, notes.imagined + thought.games
    else:
        choice = bot(seen, seat, chance)
        others = legal_choices(seen, seat, most=30) if is_studied else []
        thought = Thought(choice, [(choice, 1), *((it, 0) for it in others if it != choice)])
        notes.moves += 3 * is_studied
    if is_studied:
        _note(notes, thought, seen, seat)
    return thought.choice


def _note(notes: Notes, thought: Thought, seen: AnyGame, seat: Seat) -> None:
    chosen, values = thought.choice, thought.values or [(thought.choice, 0)]
    for _, holder, name, _ in secrets_in(seen.state):
        hand = known(getattr(holder, name)) if getattr(holder, "seat", None) == seat else None
        for card in (it for it in (hand if isinstance(hand, list) else ()) if isinstance(it, Card)):
            notes.held.add(card.code)
            notes.words[card.code] = tidy(str(card))
    for choice, _ in values:
        given = (it for name in choice.args for it in values_of(choice, name))
        notes.on_offer |= {choice.move, *(it.code for it in given if isinstance(it, Card))}

    own = next(worth for choice, worth in values if choice == chosen)

    def note(
        habit: Habit, among: Sequence[tuple[Choice, float]], keeps: list[bool], luck: float
    ) -> None:
        is_kept = next(it for (choice, _), it in zip(among, keeps, strict=True) if choice == chosen)
        others = [worth for (_, worth), it in zip(among, keeps, strict=True) if it != is_kept]
        if others and abs(own - max(others)) > LEVEL:
            kept, chances, by_luck = notes.uses[habit]
            notes.uses[habit] = Use(kept + is_kept, chances + 1, by_luck + luck)

    moves = dict.fromkeys(choice.move for choice, _ in values)
    for move in moves:
        note(Habit("always", move), values, [it.move == move for it, _ in values], 1 / len(moves))
    alike = [(choice, worth) for choice, worth in values if choice.move == chosen.move]
    for habit, keeps in _ways([choice for choice, _ in alike], seen, seat, notes.words):
        note(habit, alike, keeps, sum(keeps) / len(keeps))


def _ways(
    choices: Sequence[Choice], seen: AnyGame, seat: Seat, words: dict[str, str]
) -> Iterator[tuple[Habit, list[bool]]]:
    """The habits of making one move, each with which of the choices keep it."""
    move = seen.moves[choices[0].move]
    fields = move.fields(seen, seat).fields if len(choices) > 1 else {}
    for name, asked in fields.items():
        if name in move.seat_parameters or isinstance(asked, Text):
            continue
        sizes = [size_of(choice, name) for choice in choices]
        yield Habit("highest", move.name, name), [size == max(sizes) for size in sizes]
        yield Habit("lowest", move.name, name), [size == min(sizes) for size in sizes]
        picks = [{spelled(it): it for it in values_of(choice, name)} for choice in choices]
        every = {} if isinstance(asked, Number) else {k: v for it in picks for k, v in it.items()}
        for code, value in every.items():
            words[code] = tidy(str(getattr(asked, "wording", str)(value)))
            yield Habit("always", move.name, name, code), [code in it for it in picks]
