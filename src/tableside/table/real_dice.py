"""Real dice, for any game: a move that rolls is held back until its player has typed the faces.

The move is tried on copies to find out which dice it needs. What it draws meanwhile is kept, so
that asking changes no odds.
"""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple

from tableside.engine import Chance, Die, Face, Group, Refusal, Seat, referee
from tableside.engine.events import Chronicle
from tableside.engine.mover import Offer
from tableside.engine.refusal import TooLate
from tableside.engine.secrets import as_json, secrets_in
from tableside.engine.traits import traits_of
from tableside.table.draft import Draft
from tableside.table.record import Drawn, HeldMove
from tableside.table.snapshot import Snapshot

# With a dash, which the name of a game's own move cannot have.
SWITCH, TYPE_IN, LEAVE_IT = "real-dice", "type-dice", "table-rolls"
OF_PLAY = (TYPE_IN, LEAVE_IT)
LEAVING = "Let the table roll this time"
_ASKED = "When a move of yours rolls dice, you are asked what they show."
SWITCHES = {
    False: Offer(SWITCH, "false", "table", Group("I’ll roll real dice", {}), _ASKED),
    True: Offer(SWITCH, "true", "table", Group("Let the table roll for me", {})),
}
MOST_AT_ONCE = 12
MOST_UNSEEN = 100
"""After rolling this many dice that the player may not see, the table rolls the rest too."""


def offers(table: Snapshot, seat: Seat, offered: list[Offer]) -> list[Offer]:
    """The game's offers, with the switch. A move that is held takes the place of the others."""
    if table.record.held_moves and (held := _held(table, seat)):
        label = table.game.moves[held.move].form(table.game.seen_by(seat), seat).label
        typing = Offer(TYPE_IN, str(held.seq), "game", _form(label, held.dice), _hint(held.dice))
        leaving = Offer(LEAVE_IT, str(held.seq), "game", Group(LEAVING, {}), likely=False)
        offered = [typing, leaving, *(offer for offer in offered if offer.kind != "game")]
    return offered + switch(table, seat)


def switch(table: Snapshot, seat: Seat) -> list[Offer]:
    if table.game.status == "over" or not traits_of(table.game).real_dice:
        return []
    return [SWITCHES[table.record.players[seat].real_dice]]


def play(draft: Draft, seat: Seat, name: str, prompt: str, args: Mapping[str, object]) -> bool:
    """Whether this was a matter of real dice, and has been dealt with."""
    table, player = draft.before, draft.record.players[seat]
    held, move = _held(table, seat), table.game.moves.get(name)
    if name in (SWITCH, *OF_PLAY):
        offer = next((it for it in offers(table, seat, []) if it.move == name), None)
        if offer is None or offer.prompt != prompt:
            raise TooLate("Too late: the table has moved on since then.")
        typed = offer.form.read(args)
        if name == SWITCH:
            player.real_dice = not player.real_dice
            rolls = "rolls real dice" if player.real_dice else "lets the table roll"
            draft.announce(f"{player.name} {rolls} from now on.")
        if held:
            _carry_on(draft, seat, _with_faces(held, typed, draft.game.chance), asks=bool(typed))
        return True
    if not (move and move.kind == "game"):
        return False
    if held:
        raise Refusal("Type your dice first, or leave them blank for the table to roll.")
    if player.real_dice:
        _carry_on(draft, seat, HeldMove(name, prompt, dict(args)), asks=True)
    return player.real_dice


def _held(table: Snapshot, seat: Seat) -> HeldMove | None:
    """For as long as the move could still be made."""
    if held := table.record.held_moves.get(seat):
        with suppress(Refusal):
            hosting = seat == table.record.host
            table.game.seen_by(seat).check(seat, held.move, held.prompt, held.args, hosting=hosting)
            return held
    return None


def _form(label: str, dice: list[int]) -> Group:
    names = [f"Die {n}" for n in range(1, len(dice) + 1)] if dice[1:] else ["What does it show?"]
    return Group(label, {f"die_{n}": Face(names[n - 1], it) for n, it in enumerate(dice, 1)})


def _hint(dice: list[int]) -> str:
    if len(dice) == 1:
        return f"Roll a real d{dice[0]}."
    return f"Roll {len(dice)} real dice, and type what they show. The table rolls any left blank."


def _with_faces(held: HeldMove, typed: Mapping[str, int], chance: Chance) -> HeldMove:
    faces = [(typed.get(f"die_{n}"), sides) for n, sides in enumerate(held.dice, 1)]
    drawn = [Drawn(face or chance.roll(n).face, n, real=bool(face)) for face, n in faces]
    return HeldMove(held.move, held.prompt, held.args, held.drawn + drawn)


def _carry_on(draft: Draft, seat: Seat, held: HeldMove, *, asks: bool) -> None:
    """Ask for the next dice, or if there are none, make the move."""
    fresh = draft.game.chance
    draft.record.held_moves.pop(seat, None)
    for _ in range(MOST_UNSEEN if asks else 0):
        first = _try(draft, seat, held, {}, fresh)
        held.drawn = first.drawn
        if not first.dice:
            break
        if dice := _to_ask(draft, seat, held, first.dice):
            held.dice, held.seq = dice, draft.seq
            draft.record.held_moves[seat] = held
            return
        held.drawn.append(Drawn(fresh.roll(first.dice[0]).face, first.dice[0]))
    draft.game.chance = _Replay(held.drawn, fresh)
    draft.play(seat, held.move, held.prompt, held.args)


def _to_ask(draft: Draft, seat: Seat, held: HeldMove, dice: list[int]) -> list[int]:
    """Those that are rolled whatever the ones before them show, and that give no secret away."""
    dice, n = dice[:MOST_AT_ONCE], 0
    while n < len(dice):
        low, high = (_try(draft, seat, held, {n: face}) for face in (1, dice[n]))
        if low.unseen != high.unseen or (low.seen == high.seen and draft.game.has_secrets):
            break
        while any(it.dice[: len(dice)] != dice for it in (low, high)):
            dice = dice[:-1]
        n += 1
    return dice[:n]


class _Tried(NamedTuple):
    drawn: list[Drawn]
    """All that came before the first die that nobody has rolled yet."""
    dice: list[int]
    """The sides of that die, and of those straight after it."""
    seen: object
    unseen: object


def _try(
    draft: Draft, seat: Seat, held: HeldMove, faces: dict[int, int], fresh: Chance | None = None
) -> _Tried:
    chance = _Guessing(held.drawn, fresh or Chance(0), faces)
    game = draft.game.copy(chance=chance)
    settle = game.settle

    def what_follows() -> None:
        """Dice that are rolled by themselves, after the move, are nobody's."""
        chance.is_noting = False
        settle()

    vars(game)["settle"] = what_follows
    game.chronicle = Chronicle(draft.seq, draft.chronicle.last_id, seed=0)
    game.chronicle.earlier = draft.chronicle.earlier
    try:
        hosting = seat == draft.record.host
        referee.play(game, seat, held.move, held.prompt, held.args, hosting=hosting)
    except Refusal:
        # No dice are asked for a move that may be refused: it could be held for good.
        chance.dice = []
    events = game.chronicle.events
    seen = game.seen_by(seat).state, [event for event in events if event.reaches(seat)]
    unseen = [event for event in events if not event.reaches(seat)] + [
        getattr(holder, name)
        for _, holder, name, secret in secrets_in(game.state)
        if not secret.seen_by(holder, seat, game)
    ]
    return _Tried(chance.drawn, chance.dice, as_json(seen), unseen)


class _Replay(Chance):
    """Gives what was drawn before, for as long as the game asks the same of it."""

    def __init__(self, drawn: Sequence[Drawn], fresh: Chance) -> None:
        super().__init__(0)
        self._left, self._fresh = list(drawn), fresh

    def roll(self, sides: int, typed: int | None = None) -> Die:
        if typed is None and self._has(sides) and self._left[0].real:
            typed = self._left.pop(0).outcome
        return super().roll(sides, typed)

    def _has(self, out_of: int) -> bool:
        if self._left and self._left[0].out_of != out_of:
            self._left = []
        return bool(self._left)

    def _outcome(self, out_of: int) -> int:
        return self._left.pop(0).outcome if self._has(out_of) else self._fresh.roll(out_of).face


class _Guessing(_Replay):
    """Notes the dice that are still to be rolled, and goes on with some face for each."""

    def __init__(self, drawn: Sequence[Drawn], fresh: Chance, faces: dict[int, int]) -> None:
        super().__init__(drawn, fresh)
        self.drawn, self.dice = list[Drawn](), list[int]()
        self._faces, self.is_noting = faces, True

    def roll(self, sides: int, typed: int | None = None) -> Die:
        if typed is not None:
            return super().roll(sides, typed)
        if self._has(sides):
            self.drawn.append(self._left.pop(0))
            return Die(sides, self.drawn[-1].outcome, self.drawn[-1].real)
        if not (self.dice or self.is_noting):
            return Die(sides, self._outcome(sides))
        if not self.dice:
            # The same from here on in every try, so that two differ by their one die alone.
            self._fresh = Chance(0)
        face = self._fresh.roll(sides).face
        if self.is_noting:
            face = self._faces.get(len(self.dice), face)
            self.dice.append(sides)
        return Die(sides, face, real=True)

    def _outcome(self, out_of: int) -> int:
        outcome = super()._outcome(out_of)
        if self.dice:
            self.is_noting = False
        else:
            self.drawn.append(Drawn(outcome, out_of))
        return outcome
