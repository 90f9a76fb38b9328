"""Scars, if the house rules have them (M19). "Passing" is only a note: the GM rubs one out."""

from typing import Annotated

from tableside.engine import Number, OneOf, Refusal, Seat, Text, counted, guard
from tableside.games.minion import moments
from tableside.games.minion.state import WOUNDS, Crew, Minion
from tableside.games.minion.wishes import ForScar
from tableside.props.campaign import Blocked, Line, Past, Reversal, because, player_move
from tableside.props.requests import ask, granting, hand_back, kept, may_ask, tell

TAKEN = "Taken as a scar: "  # Stored lines are known by these words.
PASSING = " (passing)"
SCAR = Text("The scar or injury", 80, example="A singed eyebrow")
LASTS = OneOf("It is", ("lasting", "passing"), str.title)
a_scar = kept(SCAR, ForScar, lambda asked: asked.scar.removesuffix(PASSING))
how_long = kept(LASTS, ForScar, lambda asked: "passing" if asked.scar.endswith(PASSING) else None)


@guard("Scars are not being played.")
def has_scars(game: Crew, seat: Seat) -> bool:
    return game.rules.scars


def wounds_of_the_hit(game: Crew, seat: Seat) -> Number:
    most = min(game.characters[seat].last_hit, game.characters[seat][WOUNDS])
    return Number("Wounds that it spares you", 1, most, current=most)


@player_move("Ask to take a scar", has_scars, may_ask(ForScar), group="Take a scar instead")
def scar(
    game: Crew,
    seat: Seat,
    *,
    scar: Annotated[str, a_scar],
    lasts: Annotated[str, how_long] = "lasting",
    wounds: Annotated[int, wounds_of_the_hit],
) -> None:
    """With the GM's leave, a scar or injury takes the place of wounds from the last hit (M19)."""
    named = scar + PASSING if lasts == "passing" else scar
    ask(game, ForScar(seat=seat, scar=named, wounds=wounds))


@granting(ForScar)
def grant_a_scar(game: Crew, asked: ForScar, words: str) -> None:
    minion = game.characters[asked.seat]
    spared = min(asked.wounds, minion[WOUNDS])
    minion.scars.append(asked.scar)
    minion.last_hit = 0
    game.post(minion, WOUNDS, -spared, TAKEN + asked.scar)
    text = f"{minion.name} takes a scar in place of {counted(spared, 'wound')}"
    tell(
        game,
        asked,
        text + because(asked.scar),
        words,
        "scar",
        moments.scar(minion, asked.scar, spared),
    )


def foresee(game: Crew, reversal: Reversal) -> None:
    """The GM cannot reverse a hit whose wounds have been healed, or soaked up by a scar (M19).

    Nor can a scar be brought back while its hit stays reversed.
    """
    for minion in reversal.characters:
        if reversal.net(minion.number, WOUNDS):
            _keep_scars_with_their_hits(minion, reversal)
        reversal.keep_in_credit(minion.number, WOUNDS)


def _keep_scars_with_their_hits(minion: Minion, reversal: Reversal) -> None:
    after, whose = reversal.after, minion.number
    theirs = [act for act in after.acts if act.mark == "scar" and act.lines[0].character == whose]
    for scar in filter(after.stands, theirs):
        hit = _latest_hit(after.until(scar), whose)
        if hit and after.is_struck(hit):
            if scar.number == reversal.origin.number:
                raise Refusal(f"The hit that it soaked up (line {hit.number}) has been reversed.")
            if hit in reversal.origin.lines:
                raise Blocked(f"{minion.name} has taken a scar for that hit", scar)


def restore(game: Crew, reversal: Reversal) -> None:
    """If a reversal changes which hit is the latest, a request to soak it up lapses."""
    for minion in reversal.characters:
        was, hit = reversal.recounts(_latest_hit, minion.number)
        if hit != was:
            minion.last_hit = hit.change if hit else 0
            for request in game.state.asked(minion.seat, ForScar):
                hand_back(game, request)


def _latest_hit(past: Past, whose: int) -> Line | None:
    """The ledger's line for their latest hit this evening, unless a scar has soaked it up."""
    for event in reversed(past.events):
        theirs = past.lines_of(whose, event)
        if event.mark == "recap" or (event.mark == "scar" and theirs):
            break
        if event.mark == "wound" and theirs:
            return theirs[0]
    return None
