"""What takes over the screens, but for the GM's desk."""

from functools import partial

from tableside.engine import Moment, counted, listed
from tableside.games.genre.state import Operation, Pilot
from tableside.props.campaign import GM

_moment = partial(Moment, spares=(GM,))


def award(whom: str, gift: str, why: str) -> Moment:
    return _moment(whom, why, result=f"+{gift}", seconds=2, sound="win")


def fired(pilot: Pilot, power: str, cost: str) -> Moment:
    return _moment(
        f"{power.rstrip('.!')}!", f"{pilot.name} spends {cost}.", sound="slam", drawing="power"
    )


def gained(pilots: list[Pilot], powers: int) -> Moment:
    whom = listed(pilot.name for pilot in pilots)
    gain = counted(powers, "new Power") if powers > 1 else "A new Power"
    return _moment(gain, result=whom, sound="fanfare", drawing="power")


def named(pilot: Pilot, power: str) -> Moment:
    return _moment(power, f"{pilot.name}’s new Power", seconds=2, drawing="power")


def ended(operation: Operation, result: str, gains: str) -> Moment:
    if result == "won":
        return _moment("Victory", operation.heading, None, gains, 4, "fanfare", "victory")
    return _moment("Defeat", operation.heading, None, gains, 4, "lose", "defeat")
