"""The scene of a game that has none of its own, laid out from the types of its state.

It is given the viewer's redacted copy, so it has no secret to give away.
"""

from collections import Counter, defaultdict
from math import isqrt
from typing import TYPE_CHECKING, Any

from tableside.engine import plain
from tableside.engine.asked import Asked, Turns
from tableside.engine.cards import Card, Deck
from tableside.engine.pieces import COLLECTIONS, Piece
from tableside.engine.seats import Seat, Viewer
from tableside.engine.secrets import Leak, known
from tableside.engine.widgets import (
    Board,
    CardFace,
    Cards,
    Counters,
    Dossier,
    Figure,
    Scene,
    Sheet,
    Tally,
    Widget,
)

if TYPE_CHECKING:
    from tableside.engine.game import AnyGame

# Where a type cannot say what a field is, its name can.
SCORES = {"score", "scores", "points", "totals", "wins", "coins", "chips", "money", "lives"}
CARDS = {"hand", "hands", "card", "cards"}
BOARDS = {"board", "grid"}
TURNS = {"turn", "current", "active", "next", "waiting", "awaited", "deciding"}

MOST_COLUMNS = 4
LONGEST_NOTE = 40


def scene(game: "AnyGame", viewer: Viewer) -> Scene:
    """What is on the table and in hand goes in front, and the scoreboard under the moves."""
    if game.status == "lobby":
        master = game.master
        runs_it = (
            [] if master is None else [Dossier(game.players[master], f"is the {game.__gm_title__}")]
        )
        return Scene(game.title, [*runs_it], game.blurb)
    layout = _Layout(game, viewer)
    front = layout.panel(Piece("", game.state))
    scores = layout.scoreboard()
    layout.own += [layout.secrets] if layout.secrets.facts else []
    has_news = scores.columns or any(row.note for row in scores.rows)
    scoreboard: list[Widget] = [scores] if has_news else []
    if game.status == "over":
        rest = [*front, *layout.own, *layout.below]
        return Scene("The end", rest, plain.verdict(game), scoreboard)
    return Scene(layout.title, [*scoreboard, *layout.below], front=front + layout.own)


class _Layout:
    def __init__(self, game: "AnyGame", viewer: Viewer) -> None:
        self.game, self.viewer, self.names = game, viewer, game.players
        self.is_over = game.status == "over"
        self.awaited = [] if self.is_over else game.awaited
        self.title = (
            f"{self._whose(self.awaited[0])} turn" if len(self.awaited) == 1 else game.title
        )
        self.own: list[Widget] = []
        self.below: list[Widget] = []
        self.holdings: dict[Seat, list[Piece]] = defaultdict(list)
        self.notes: dict[Seat, list[str]] = defaultdict(list)
        self.turns: list[Turns] = []
        self.secrets = Dossier("Your secrets", mark="secret")

    def _name(self, seat: Seat) -> str:
        return self.names.get(seat, "Someone who left")

    def _whose(self, seat: Seat) -> str:
        return "Your" if seat == self.viewer else f"{self._name(seat)}’s"

    def panel(self, holder: Piece) -> list[Widget]:
        """For a struct, and for those within it. What is a player's is kept for the scoreboard."""
        panel, faces = Dossier(holder.label, mark="" if holder.name else "stakes"), []
        told, within = list[Piece](), list[Widget]()
        for piece in holder.fields:
            if piece.name.startswith("_") or piece.name in self.game.__unshown__:
                continue
            if isinstance(piece.value, Deck):
                panel.figures += self._deck(piece)
            elif self._is_placed_by_seat(piece) or self._is_said_elsewhere(piece):
                continue
            elif piece.name == "round" and piece.is_number and not holder.name:
                self.title = f"Round {piece.value}"
            elif piece.name == "seat" and piece.is_seat and holder.name:
                panel.title = f"{self._whose(piece.value)} {holder.label.lower()}"
            elif face := _one_card(piece):
                faces.append(face)
            elif piece.is_blank:
                continue
            elif widget := _cards(piece, piece.label) or self._board(piece):
                within.append(widget)
            elif self._is_private(holder, piece):
                self.secrets.facts.append((piece.label, piece.worded(self.names)))
            elif piece.is_number or piece.is_hidden:
                number = len(piece.value) if piece.is_hidden else piece.value
                panel.figures.append(Figure(piece.label, number))
            elif piece.fields:
                within += self.panel(piece)
            else:
                told.append(piece)
        if faces and holder.name:
            heading = " · ".join([panel.title, *(piece.labelled(self.names) for piece in told)])
            within.insert(0, Cards(heading, faces))
        else:
            within[:0] = [Cards("On the table", faces)] if faces else []
            panel.facts = [(it.label, it.worded(self.names)) for it in told]
        is_someones = panel.title != holder.label and not faces
        return [panel, *within] if panel.figures or panel.facts or is_someones else within

    def _is_private(self, holder: Piece, piece: Piece) -> bool:
        """The viewer sees it, and a spectator would not."""
        secret = None if piece.is_hidden or self.is_over else piece.secret
        try:
            return secret is not None and not secret.seen_by(holder.value, None, self.game)
        except Leak:
            return True

    def _deck(self, piece: Piece) -> list[Figure]:
        deck = piece.value
        discards = Counter(Piece("", card).worded({}) for card in deck.discards)
        facts = [(name, f"× {count}") for name, count in sorted(discards.items())]
        if facts:
            title = "Discards" if piece.name == "deck" else f"{piece.label}: discards"
            self.below.append(Sheet(title, facts, folded=True))
        whose = "Discards" if piece.name == "deck" else f"{piece.label} discards"
        return [Figure(piece.label, len(deck.pile)), Figure(whose, len(deck.discards))]

    def _board(self, piece: Piece) -> Board | None:
        squares = piece.items if BOARDS & {*piece.words} and isinstance(piece.value, list) else []
        side = isqrt(len(squares))
        if squares and all(isinstance(row.value, COLLECTIONS) for row in squares):
            rows = [row.items for row in squares]
        elif side > 1 and side * side == len(squares):
            rows = [squares[start : start + side] for start in range(0, len(squares), side)]
        else:
            return None
        return Board(
            piece.label, [["" if it.is_blank else it.worded(self.names) for it in r] for r in rows]
        )

    def _is_said_elsewhere(self, piece: Piece) -> bool:
        """The winners, the GM and whose turn it is. After the end, it is nobody's turn."""
        if piece.name in ("winner", "winners") and self.is_over and plain.winners(self.game):
            return True
        if piece.is_seat and piece.value == self.game.master and piece.name in ("gm", "master"):
            return True
        seats = piece.items or [piece]
        if not (TURNS & {*piece.words} and all(it.is_seat for it in seats)):
            return False
        return self.is_over or {it.value for it in seats} == set(self.awaited)

    # The players

    def _is_placed_by_seat(self, piece: Piece) -> bool:
        """Keeps it for the scoreboard, if it is about each of the players."""
        if isinstance(piece.value, Turns):
            # While the game waits for something else, it is nobody's turn.
            asked = [it.who(self.game) for it in self.game.__askings__ if it.wait(self.game)]
            if not asked or any(it is piece.value for it in asked):
                self.turns.append(piece.value)
        elif isinstance(piece.value, Asked):
            self._asked(piece)
        elif shares := self._shares(piece):
            for seat, share in shares.items():
                self.holdings[seat] += [it for it in share.fields or [share] if _is_shown(it)]
        else:
            return False
        return True

    def _shares(self, piece: Piece) -> dict[Seat, Piece]:
        items = piece.items
        if piece.keys and all(key.is_seat for key in piece.keys):
            return dict(zip(piece.value, items, strict=True))
        seats: list[Any] = [getattr(item.value, "seat", None) for item in items]
        if all(type(seat) is int for seat in seats) and len(set(seats)) == len(seats):
            return dict(zip(seats, items, strict=True))
        if SCORES & {*piece.words} and not piece.keys and all(it.is_number for it in items):
            for everyone in (list(self.names), self.game.playing):
                if len(items) == len(everyone):
                    return dict(zip(everyone, items, strict=True))
        return {}

    def _asked(self, piece: Piece) -> None:
        if self.is_over:
            return
        for seat in piece.value.waiting:
            self.notes[seat].append("deciding")
        for answer in piece.value.answers:
            said = piece.holding(known(answer.value))
            is_unknown = said.value is None
            self.notes[answer.seat].append(
                "has answered" if is_unknown else f"answered: {said.worded(self.names)}"
            )

    def scoreboard(self) -> Counters:
        seats = [seat for seat in self.names if seat != self.game.master]
        numbers = [_numbers(self.holdings[seat]) for seat in seats]
        shared = [label for label in next(iter(numbers), {}) if all(label in it for it in numbers)]
        columns = shared[:MOST_COLUMNS]
        winners = plain.winners(self.game)
        rows = [
            Tally(
                self._name(seat),
                seat,
                [held[label] for label in columns],
                self._note(seat, columns),
                "won" if seat in winners else self._mark(seat),
            )
            for seat, held in zip(seats, numbers, strict=True)
        ]
        rows.sort(key=lambda row: row.mark != "won")
        if (master := self.game.master) is not None and master in self.names:
            rows.append(
                Tally(self.names[master], master, [], self._note(master, []), self._mark(master))
            )
        return Counters("Players", columns, rows)

    def _mark(self, seat: Seat) -> str:
        on_turn = [seat for turns in self.turns for seat in turns.waiting] or self.awaited
        return "active" if seat in on_turn and not self.is_over else ""

    def _note(self, seat: Seat, columns: list[str]) -> str:
        """What a player's numbers leave out. Cards, secrets and long words get their own place."""
        notes = [f"the {self.game.__gm_title__}"] if seat == self.game.master else []
        if not self.is_over and any(seat in turns.waiting for turns in self.turns):
            notes.append("your turn" if seat == self.viewer else "their turn")
        name, is_own = self._name(seat), seat == self.viewer
        facts = Dossier(name, key=str(seat))
        for piece in self.holdings[seat]:
            is_counted = piece.label in columns and (piece.is_number or piece.is_hidden)
            if is_counted or piece.is_blank or piece.value is False:
                continue
            if cards := _cards(piece, f"{self._whose(seat)} {piece.label.lower()}"):
                cards.in_hand = is_own and bool(piece.secret or CARDS & {*piece.words})
                (self.own if cards.in_hand else self.below).append(cards)
            elif is_own and piece.secret and not self.is_over:
                self.secrets.facts.append((piece.label, piece.worded(self.names)))
            elif len(note := piece.labelled(self.names)) > LONGEST_NOTE:
                facts.facts.append((piece.label, piece.worded(self.names)))
            else:
                notes.append(note)
        self.below += [facts] if facts.facts else []
        return " · ".join(notes + self.notes[seat])


def _is_shown(piece: Piece) -> bool:
    return piece.name != "seat" and not piece.name.startswith("_")


def _numbers(holdings: list[Piece]) -> dict[str, int | None]:
    """Those that a player always has, and then how many they hold of whatever is counted."""
    numbers = {
        piece.label: known(piece.value)
        for piece in holdings
        if (piece.is_number or (piece.is_hidden and piece.hint is int and not piece.seats))
        and not piece.is_optional
    }
    return numbers | {piece.label: piece.count for piece in holdings if piece.count is not None}


def _is_a_card(piece: Piece) -> bool:
    is_bare = piece.is_number or (isinstance(piece.value, str) and 0 < len(piece.value) <= 24)
    return isinstance(piece.value, Card) or (is_bare and bool(CARDS & {*piece.words}))


def _cards(piece: Piece, title: str) -> Cards | None:
    items = [piece] if isinstance(piece.value, Card) else [] if piece.keys else piece.items
    if items and all(map(_is_a_card, items)):
        return Cards(title, [CardFace.of(item.value) for item in items])
    return None


def _one_card(piece: Piece) -> CardFace | None:
    if isinstance(piece.value, Card):
        return CardFace.of(piece.value, piece.label)
    # Of a secret that may be None, not even that there is a card is known.
    if piece.is_hidden and piece.hint is Card and not piece.is_optional:
        return CardFace("", "", "", "Face down", piece.label, "down")
    return None
