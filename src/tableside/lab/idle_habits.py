"""A mistyped habit would play at random, and pass for a harmless one."""

from contextlib import suppress
from dataclasses import replace

from tableside import loading
from tableside.bots import RANDOM, Habit, bot_named
from tableside.bots.habits import spelled, values_of
from tableside.engine import Choice, Seat, legal_choices, listed
from tableside.engine.game import AnyGame
from tableside.lab.plan import Plan
from tableside.lab.playout import MOVES_LOOKED_AT, Playout

GAMES, MOST_LISTED = 20, 12


def with_idle_habit(plan: Plan) -> Plan:
    bots = (bot_named(plan.setup.kind, name) for name in dict.fromkeys(plan.bots))
    doubts = (_doubt(plan, it) for it in bots if isinstance(it, Habit) and it.value)
    return replace(plan, idle_habit=" ".join(filter(None, doubts)))


def _doubt(plan: Plan, habit: Habit) -> str:
    met: dict[str, None] = {}

    def look(game: AnyGame, seat: Seat, _: Choice) -> None:
        for choice in legal_choices(game, seat):
            if choice.move == habit.move:
                met.update(dict.fromkeys(map(spelled, values_of(choice, habit.argument))))

    quick = replace(plan, bots=(RANDOM,) * plan.players, step_limit=MOVES_LOOKED_AT)
    # The run will report a fault.
    with suppress(*loading.FAULTS), loading.watched():
        for number in range(1, GAMES + 1):
            if habit.value not in met:
                Playout(quick).play(number, watch=look)
    if habit.value in met:
        return ""
    others = f" It could be {listed(list(met)[:MOST_LISTED], 'or')}." if met else ""
    return (
        f"The bot {habit.name} may be playing at random: in {GAMES} games, {habit.argument} was "
        f"never offered as {habit.value}.{others}"
    )
