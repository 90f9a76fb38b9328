"""What takes over the screens. The GM's desk is spared all but the coins, which nobody foresees."""

from functools import partial

from tableside.engine import Coin, Coins, Moment, counted
from tableside.games.minion.state import Minion, Reveal
from tableside.games.minion.wishes import Flashback
from tableside.props.campaign import GM

_moment = partial(Moment, spares=(GM,))


def cheer(minion: Minion, why: str) -> Moment:
    title, seconds = f"A cheer for {minion.name}", 4 if why else 2
    return _moment(
        title, why, result="+1 drama point", seconds=seconds, sound="win", drawing="cheer"
    )


def limit(minion: Minion, weakness: str, chips: int) -> Moment:
    gain = "+1 drama point" if chips else "The stack is empty."
    return _moment(weakness, f"{minion.name} cannot help it.", result=gain, seat=minion.seat)


def flashback(minion: Minion, memory: Flashback) -> Moment:
    told = f"{minion.name}: {memory}" if memory.is_noted else f"{minion.name} saw this coming."
    seconds = 5 if memory.is_noted else 3
    return _moment(
        "Flashback",
        told,
        result=memory.gadget,
        seconds=seconds,
        sound="whoosh",
        drawing="flashback",
    )


def scar(minion: Minion, injury: str, spared: int) -> Moment:
    line = f"{minion.name} takes a scar in place of {counted(spared, 'wound')}."
    return _moment(injury, line, seconds=4, sound="slam", drawing="scar")


def check(stakes: str) -> Moment:
    return _moment("Loyalty is tested", stakes, seconds=2, sound="knock")


def coins(shown: Coins, reveal: Reveal, verdict: str) -> Moment:
    """They turn one at a time. A payment under the first would give the last away."""
    unpaid = Coins(shown.title, [Coin(it.name, it.side) for it in shown.coins])
    stakes = f"{counted(reveal.pot, 'chip')} in the pot"
    return Moment(
        "Who stayed loyal?", stakes, unpaid, verdict, 6, "lose" if reveal.traitors else "win"
    )
