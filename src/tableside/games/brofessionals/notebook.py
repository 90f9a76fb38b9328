"""What the narrator remembers. Views have it in their `state`, and so do release 1's saves."""

from copy import deepcopy
from typing import Any

from msgspec.structs import replace

from tableside.engine import notes
from tableside.games.brofessionals.state import AnyFlat


def notebook(game: AnyFlat) -> dict[str, Any]:
    """The jokes used lately, the scheme that each was given to pitch, and this Work's title."""
    state, kept = game.state, notes(game)
    if "scheme" not in kept:
        kept["lines_used"] = deepcopy(state.lines_used) | kept.get("lines_used", {})
        kept["ideas"] = {str(seat): bro.idea for seat, bro in state.bros.items()}
        kept["scheme"] = state.work.scheme if state.work else ""
    return kept


def written_into(game: AnyFlat) -> Any:
    state, kept = game.state, notebook(game)
    bros = {s: replace(bro, idea=kept["ideas"].get(str(s), "")) for s, bro in state.bros.items()}
    work = state.work and replace(state.work, scheme=kept["scheme"])
    return replace(state, bros=bros, work=work, lines_used=kept["lines_used"])
