"""`tableside`, with chance that follows from the position, so that a test's deal is fixed.

The product has no such flag, since a table's chance must be unguessable.
"""

import zlib

from tableside.cli import main
from tableside.engine import Chance
from tableside.table import autopilot
from tableside.table.draft import Draft


def begin(draft, before, store, _, begin=Draft.__init__):
    seed = zlib.crc32(bytes(before.record.position)) + before.record.last_event
    begin(draft, before, store, Chance(seed))
    draft.chronicle.chance = Chance(seed + 1)


def decide(game, seat, bot, _, decide=autopilot.decide):
    return decide(game, seat, bot, Chance(zlib.crc32(game.saved())))


Draft.__init__, autopilot.decide = begin, decide
main()
