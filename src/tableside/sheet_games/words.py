"""What a sheet's game puts in the story: each card, with its answers under it."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from msgspec import structs

from tableside.engine import (
    Cue,
    Event,
    Lineup,
    Moment,
    Named,
    Seat,
    StoryCard,
    Widget,
    counted,
    strike_out,
)
from tableside.props import prose
from tableside.sheet_games import faces, roles
from tableside.sheet_games.playbook import Option

if TYPE_CHECKING:
    from tableside.sheet_games.game import SheetGame

CARD = "card"
LONGEST_IN_A_MOMENT = 160


def cast(game: "SheetGame") -> Lineup:
    names = [Named(it.name, it.seat, game.players.get(it.seat, "")) for it in game.state.roles]
    return Lineup("The roles", names)


def opening(game: "SheetGame") -> None:
    if game.state.roles:
        game.say(
            "The roles are taken.", widget=cast(game), show=Moment("The roles", "", cast(game))
        )


def chapter(game: "SheetGame") -> str:
    deck, decks = game.deck, game.playbook.decks
    if deck.kind == "phases":
        return f"Round {(game.state.drawn - 1) // len(deck.piles) + 1}"
    if deck.kind in ("instructions", "last"):
        return deck.title
    parts = [it for it in decks if it.kind == deck.kind]
    number = next(n for n, it in enumerate(parts, 1) if it is deck)
    return f"Part {number}" if len(parts) > 1 else "The story"


def face_up(game: "SheetGame") -> StoryCard:
    card, kind = game.state.card, game.deck.kind
    assert card
    mark = {"instructions": "instruction", "wheels": "spun"}.get(kind, "")
    return StoryCard(card.heading, card.text, note=faces.changes_in_words(card.changes), mark=mark)


def _cues(game: "SheetGame", first: Seat) -> list[Cue]:
    """Anyone can add an answer to any card."""
    seats = sorted(game.players, key=lambda seat: (seat < first, seat))
    voices = {seat: role.name for seat in seats if (role := roles.role_of(game, seat))}
    return [Cue(seat, voices.get(seat, game.players[seat]), "") for seat in seats]


def _ask(game: "SheetGame", text: str, mark: str, is_last: bool, widget: Widget | None) -> None:
    """The table waits for whoever drew it, or at the last card, for everyone."""
    card = game.state.card
    assert card
    is_a_prompt = game.deck.kind != "instructions"
    game.say(text, mark=mark, widget=widget, cues=_cues(game, card.drawer), wait=is_a_prompt)
    if not (is_last and game.deck.kind == "last"):
        game.cues = game.cues[:1]


def drawn(game: "SheetGame", is_last: bool) -> None:
    state, deck, card = game.state, game.deck, game.state.card
    assert card
    if state.drawn == 1 or (deck.kind == "phases" and (state.drawn - 1) % len(deck.piles) == 0):
        game.say(chapter(game), chapter=True)
    what = f"“{card.heading}”" if card.heading else "a card"
    does = {"instructions": f"reads {what}", "wheels": "spins the wheels"}.get(deck.kind)
    text = f"{game.players[card.drawer]} {does or f'draws {what}'}."
    face = structs.replace(face_up(game), title="")
    if card.is_choosing:
        game.say(text, mark=CARD, widget=face)
    else:
        _ask(game, text, CARD, is_last, face)
    for role in state.roles:
        if role.secret:
            widget = structs.replace(faces.secret(role.name, role.secret), kicker="")
            game.say(f"For {role.name}.", mark="secret", widget=widget, audience=(role.seat,))


def chosen(
    game: "SheetGame", option: Option, changes: list[tuple[str, int]], is_last: bool
) -> None:
    assert game.state.card
    text = f"{game.players[game.state.card.drawer]} chooses “{option.label}”."
    if changes:
        text += f" {faces.changes_in_words(changes)}."
    _ask(game, text, "choice", is_last, None)


def turned_over(game: "SheetGame") -> None:
    game.say("The card is turned over.", mark="overleaf", widget=faces.back(game.slip.back))


def passed_over(game: "SheetGame") -> None:
    strike_out(game, CARD, "Someone has passed a card over.")


def the_end(game: "SheetGame") -> None:
    game.say("The end", chapter=True)
    if not (number := game.state.ending):
        game.say(f"The story is told, in {counted(game.state.cards, 'card')}.", mark="verdict")
        return
    face, cause = faces.ending(game.playbook, number, ""), game.playbook.ends[number - 1].cause
    told = prose.as_plain(face.text).partition("\n")[0]
    shown = Moment(
        "The end",
        cause,
        result=told if len(told) <= LONGEST_IN_A_MOMENT else "",
        seconds=5,
        sound="toll" if game.ended_badly else "fanfare",
    )
    cues = _cues(game, game.state.turn)
    game.say(
        f"{cause or 'This is how it ends'}.", mark="verdict", widget=face, show=shown, cues=cues
    )


def keepsake(game: "SheetGame", events: Sequence[Event]) -> tuple[str, list[Widget]]:
    state, widgets = game.state, list[Widget]()
    if state.counters:
        widgets.append(faces.dials(state.counters))
    if state.items:
        items = "\n".join(f"- {prose.escaped(item)}" for item in state.items)
        widgets.append(StoryCard(game.playbook.list_title, items, mark="instruction"))
    return f"A story in {counted(state.cards, 'card')}." if state.cards else "", widgets
