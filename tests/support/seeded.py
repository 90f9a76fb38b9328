"""`tableside`, with chance that follows from the position, so that a test's deal is fixed.

The product has no such flag, since a table's chance must be unguessable.
"""

import zlib

from tableside.cli import main
from tableside.engine import Chance
from tableside.table import autopilot
from tableside.table.draft import Draft


def chance_at(snapshot):
    record = snapshot.record
    return Chance(zlib.crc32(bytes(record.position)) + record.last_event)


begin, decide = Draft.__init__, autopilot.decide
Draft.__init__ = lambda draft, before, store, _: begin(draft, before, store, chance_at(before))
autopilot.decide = lambda game, seat, bot, _: decide(
    game, seat, bot, Chance(zlib.crc32(game.saved()))
)
main()
