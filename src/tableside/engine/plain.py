"""The scene and the story of a game that has none of its own."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, cast

from msgspec import Struct, structs

from tableside.engine.fields import OneOf
from tableside.engine.moves import Move
from tableside.engine.seats import Seat, Viewer
from tableside.engine.secrets import Hidden, fields_of
from tableside.engine.text import listed
from tableside.engine.widgets import Dossier, Figure, Scene, Widget

if TYPE_CHECKING:
    from tableside.engine.game import AnyGame


def scene(game: "AnyGame", viewer: Viewer) -> Scene:
    """A panel for the table, and one for each struct that has a `seat`, the viewer's first."""
    if game.status == "lobby":
        return Scene(game.title, note=game.blurb)
    shared, seated = {}, list[Any]()
    for name, value in structs.asdict(game.state).items():
        items = list(value.values()) if isinstance(value, dict) else value
        if isinstance(items, list) and items and all(map(_is_a_players, items)):
            seated += items
        else:
            shared[name] = value
    panels: list[Widget] = [_panel("The table", shared)] if shared else []
    for each in sorted(seated, key=lambda each: each.seat != viewer):
        fields = {name: value for name, value in structs.asdict(each).items() if name != "seat"}
        panel = _panel(game.players.get(each.seat, "Someone"), fields)
        panel.note, panel.mark = ("you", "own") if each.seat == viewer else ("", "")
        panels.append(panel)
    over = game.status == "over"
    return Scene("The end" if over else game.title, panels, verdict(game) * over)


def _is_a_players(item: object) -> bool:
    return isinstance(item, Struct) and "seat" in item.__struct_fields__


def _panel(title: str, fields: Mapping[str, object]) -> Dossier:
    labelled = {name.replace("_", " ").capitalize(): value for name, value in fields.items()}
    figures = [Figure(label, value) for label, value in labelled.items() if type(value) is int]
    facts = [(label, _worded(value)) for label, value in labelled.items() if type(value) is not int]
    return Dossier(title, figures=figures, facts=facts)


def _worded(value: object) -> str:
    if isinstance(value, Hidden):
        count = value.to_json()
        return f"{count['hidden']} hidden" if count else "hidden"
    if not isinstance(value, dict) and (fields := fields_of(cast(type, type(value)))):
        value = {name: getattr(value, name) for name in fields if hasattr(value, name)}
    if isinstance(value, dict):
        return "; ".join(f"{name}: {_worded(item)}" for name, item in value.items()) or "none"
    if isinstance(value, list | tuple | set | frozenset):
        return ", ".join(map(_worded, value)) or "none"
    return (
        "–"
        if value is None
        else ("yes" if value else "no")
        if isinstance(value, bool)
        else str(value)
    )


def words_for(game: "AnyGame", seat: Seat, move: Move, args: Mapping[str, Any]) -> str:
    """Where there are secrets, even which move it was may be one."""
    name = game.players[seat]
    if game.has_secrets and not move.public:
        return f"{name} makes a move."
    form = move.form(game, seat)
    fields = ((form.fields.get(key), value) for key, value in args.items())
    chosen = ", ".join(f.wording(it) if isinstance(f, OneOf) else _worded(it) for f, it in fields)
    return f"{name}: {form.label}{f' ({chosen})' * bool(chosen)}."


def verdict(game: "AnyGame") -> str:
    # What a mistaken `winners` gives is for `check` to explain.
    given = game.winners() if game.status == "over" else []
    winners = [
        name for seat, name in game.players.items() if isinstance(given, list) and seat in given
    ]
    return (
        f"{listed(winners)} {'win' if winners[1:] else 'wins'}." if winners else "The game is over."
    )
