"""Evenings, and the people who come and go between them."""

from typing import TYPE_CHECKING, Annotated

from tableside.engine import Moment, OneOf, Seat, Text, counted, guard, listed
from tableside.engine.asked import Asked, kept_in
from tableside.props.campaign import reminders
from tableside.props.campaign.moves import (
    FROM_THE_START,
    WhoseSheet,
    gm_move,
    is_between_evenings,
    sheet_move,
)
from tableside.props.campaign.state import GM
from tableside.props.campaign.words import because

if TYPE_CHECKING:
    from tableside.props.campaign.campaign import AnyCampaign


@guard("Nobody is here with a character.")
def has_company(game: "AnyCampaign", seat: Seat) -> bool:
    return bool(game.present)


@gm_move(
    lambda game, seat: f"Start evening {game.state.evening + 1}", is_between_evenings, has_company
)
def start_evening(game: "AnyCampaign", seat: Seat) -> None:
    """The GM opens a new chapter of the journal, which names who is here."""
    state = game.state
    if state.undecided:
        # What was waiting for the last evening to be ended again falls due first.
        state.undecided = False
        game.settle()
    state.evening += 1
    state.underway, state.attended = True, []
    game.call_the_roll()
    game.say(game.when, chapter=True, show=Moment(game.when, seconds=2, sound="toll", spares=(GM,)))
    away = [c.name for c in game.characters.values() if c.seat in state.absent]
    here = f"Present: {listed(c.name for c in game.present)}."
    game.say(f"{here} Absent: {listed(away)}." if away else here, mark="company")
    game.open_evening()
    game.narrate(reminders.look_back)


@gm_move(
    "End the campaign",
    is_between_evenings,
    kind="table",
    confirm="End the campaign for good? The journal and the ledger are kept.",
)
def end_campaign(game: "AnyCampaign", seat: Seat) -> None:
    """A campaign ends only when its GM says so."""
    game.say("The end", chapter=True)
    game.say(f"The campaign ends after {counted(game.state.evening, 'evening')}.")
    game.finish()


def someone_here(game: "AnyCampaign", seat: Seat) -> OneOf:
    return _a_player(game, [other for other in game.playing if other not in game.state.absent])


def someone_absent(game: "AnyCampaign", seat: Seat) -> OneOf:
    return _a_player(game, game.state.absent)


def _a_player(game: "AnyCampaign", seats: list[Seat]) -> OneOf:
    return OneOf("Who?", seats, game.players.__getitem__, otherwise="They are marked so already.")


def _excuse(game: "AnyCampaign", seat: Seat) -> None:
    """No question that is open waits for them."""
    for asked in kept_in(game.state):
        if isinstance(asked, Asked):
            asked.skip(seat)


def _this_evening(game: "AnyCampaign", seat: Seat) -> str:
    return game.when


@gm_move("Mark someone absent", kind="table", decision=_this_evening, group="Who is here")
def mark_absent(game: "AnyCampaign", seat: Seat, who: Annotated[Seat, someone_here]) -> None:
    """A player misses the rest of this evening, or between evenings, the next."""
    game.call_the_roll()
    game.state.absent.append(who)
    _excuse(game, who)
    which = "the rest of the" if game.state.underway else "the next"
    game.say(f"{game.players[who]} is absent for {which} evening.", minor=not game.state.underway)


@gm_move("Mark someone present", kind="table", decision=_this_evening, group="Who is here")
def mark_present(game: "AnyCampaign", seat: Seat, who: Annotated[Seat, someone_absent]) -> None:
    """One who was marked absent has come after all."""
    game.state.absent.remove(who)
    game.call_the_roll()
    game.say(f"{game.players[who]} is here after all.", minor=not game.state.underway)


@sheet_move(
    "Retire the character",
    confirm="Retire them? Their ledger lines are kept, and their player can make someone new.",
)
def retire(
    game: "AnyCampaign",
    seat: Seat,
    who: WhoseSheet,
    how: Annotated[str, Text("How do they bow out? (optional)", 300)] = "",
) -> None:
    """A character leaves the story. Their player is not waited for, but can make another."""
    character = game.characters.pop(game.sheet_of(seat, who).seat)
    game.state.retired = sorted({*game.state.retired, character.seat})
    _excuse(game, character.seat)
    game.say(f"{character.name} leaves the story{because(how)}", mark="retirement")


def the_notes(game: "AnyCampaign", seat: Seat) -> Text:
    label = "Only you see these"
    return Text(label, 20_000, paragraphs=True, current=game.state.notes, erasable=True)


@gm_move(
    "Save my notes",
    when=FROM_THE_START,
    kind="table",
    public=False,
    decision="notes",
)
def write_notes(game: "AnyCampaign", seat: Seat, notes: Annotated[str, the_notes]) -> None:
    """The GM keeps notes that nobody else sees."""
    game.state.notes = notes
