"""The moments that both editions put on every screen."""

import re
from collections.abc import Iterable

from tableside.engine import CardFace, Cards, Lineup, Moment, Named, Seat
from tableside.games.brofessionals.state import AnyFlat
from tableside.props.card_sums import Match
from tableside.props.cards import JOKER, CardCode, face_up, height

RAGE = "landlord-4"


def to_read(*texts: str) -> int:
    """In seconds, with a glance at the title."""
    return min(6, 3 + sum(map(len, texts)) // 50)


def laid_out(title: str, cards: Iterable[CardCode]) -> Cards:
    return Cards(title, [face_up(card) for card in cards], look="table")


def lined_up(game: AnyFlat, notes: dict[Seat, str], flying: str = "") -> Lineup:
    names = [Named(game.players[seat], seat, note) for seat, note in notes.items()]
    return Lineup("Who", names, " " * bool(flying), flying)


def the_sum(laid: Match, target: CardFace) -> Cards:
    """The cards in the order of their sum, with its signs between them."""
    left, faces = list(laid.cards), []
    for part in re.findall(r"\d+|[^\d\s]+(?: [^\d\s]+)*", f"{laid.printed} ="):
        if part.isdigit():
            card = next((it for it in left if it != JOKER and height(it) == int(part)), JOKER)
            left.remove(card)
            faces.append(face_up(card, f"as {part}" if card == JOKER else ""))
        else:
            faces.append(CardFace(part, part.replace(" ", ""), "", part, mark="sign"))
    return Cards("The sum", [*faces, target], look="table")


def match(game: AnyFlat, seat: Seat, laid: Match, target: CardCode) -> Moment:
    is_moved = laid.value != height(target)
    face = face_up(
        target, f"now {laid.value}" if is_moved else "", "seen chosen" + " moved" * is_moved
    )
    return Moment(f"{game.players[seat]} makes {laid.value}", widget=the_sum(laid, face), seconds=3)


def a_set(game: AnyFlat, seat: Seat, cards: list[CardCode], unlucky: str = "") -> Moment:
    """`unlucky` is what makes it so."""
    title = f"{'An unlucky' if unlucky else 'A lucky'} set!"
    effect = "and the Wrath falls at once" if unlucky else "and wins the Work outright"
    shown, line = laid_out(title, cards), f"{game.players[seat]} lays it down, {effect}."
    return Moment(title, line, shown, unlucky or "Jackpot!", 4, "lose" if unlucky else "fanfare")


def verdict(game: AnyFlat, told: str, won: Iterable[Seat], lost: Iterable[Seat]) -> Moment:
    fates = dict.fromkeys(lost, "gets a job") | dict.fromkeys(won, "wins")
    shown = lined_up(game, fates)
    for it in shown.names:
        it.mark = "won" * (it.note == "wins")
    return Moment(
        "And so…",
        "",
        shown if fates else None,
        told,
        6,
        "fanfare",
        "" if fates else "landlord-smug",
    )
