"""Genre Points as a table: its characters, its evenings, and what it shows."""

from typing import Annotated

from tableside.engine import Chance, Choice, Preset, Scene, Seat, move
from tableside.games.genre import amends, lab, view
from tableside.games.genre.saga import Saga
from tableside.games.genre.state import LASTING, POWERS, TEMPORARY, Pilot
from tableside.props.campaign import gm_move, lists
from tableside.props.campaign.campaign import FROM_THE_START
from tableside.props.campaign.recap import Column
from tableside.props.campaign.reversal import Reversal

POWERS_TEXT = lists.as_text("Powers")
THEMES_TEXT = lists.as_text("Themes")


def wingmate(game: "GenrePoints", seat: Seat, chance: Chance) -> Choice:
    """Makes a character, which is all that the table waits for a player to do."""
    return Choice("make_character", {"name": game.players[seat]})


PRESETS = {
    "standard": Preset("Standard", {"scheme": "standard"}),
    "fair-and-balanced": Preset("Fair and Balanced", {"scheme": "fair-and-balanced"}),
    "gods-of-war": Preset("Gods of War", {"scheme": "gods-of-war"}),
    "against-all-odds": Preset("Against All Odds", {"scheme": "against-all-odds"}),
}


class GenrePoints(Saga, presets=PRESETS):
    id = "genre"
    title = "Genre Points"
    blurb = (
        "The points ledger for a Giant Guardian Generation campaign, with its designer’s three "
        "house rules. You bring the book and the robots, and the table keeps the score."
    )
    credit = "The Genre Point house rules of Giant Guardian Generation, by TK-31"
    max_players = 8
    bots = {"random": wingmate}
    study = lab.STUDY
    recap_columns = {
        "Awarded": Column((LASTING, TEMPORARY), "award"),
        "Spent": Column((LASTING, TEMPORARY), "spend", -1),
        "Powers": Column((POWERS,), "power"),
    }
    endings = {mark: start for start, marks in amends.ENDINGS.items() for mark in marks}
    recap_counts = {
        "won": ("victory", "victories"),
        "lost": ("defeat", "defeats"),
        "award": ("award", "awards"),
        "arc-end": ("Arc’s end", "Arcs’ ends"),
    }

    @move("Make your character", Saga.needs_a_character, when=FROM_THE_START, public=True)
    def make_character(
        self,
        seat: Seat,
        name: Annotated[str, Saga.a_name],
        powers: Annotated[str, POWERS_TEXT] = "",
        themes: Annotated[str, THEMES_TEXT] = "",
    ) -> None:
        pilot = self.enrol(Pilot, seat, name)
        pilot.powers, pilot.themes = lists.read(powers), lists.read(themes)

    @move(
        "Save the sheet", Saga.has_a_sheet_to_edit, when=FROM_THE_START, kind="table", public=True
    )
    def edit_sheet(
        self,
        seat: Seat,
        who: Annotated[Seat | None, Saga.whose_sheet],
        name: Annotated[str, Saga.a_name] = "",
        powers: Annotated[str | None, POWERS_TEXT] = None,
        themes: Annotated[str | None, THEMES_TEXT] = None,
    ) -> None:
        """G2."""
        pilot = self.characters[seat if who is None else who]
        written = {"powers": powers, "themes": themes}
        changes = {key: lists.read(text) for key, text in written.items() if text is not None}
        self.rewrite(seat, pilot, {"name": name or pilot.name, **changes})

    @gm_move("End the evening", Saga.is_evening, group="End the evening", likely=False)
    def end_evening(self, seat: Seat) -> None:
        self.close_evening()

    def foresee(self, reversal: Reversal) -> None:
        amends.foresee(reversal, self.terms.cap)

    def restore(self, reversal: Reversal) -> None:
        amends.restore(self.state, reversal, self.terms.cap)

    def scene(self, viewer: Seat | None) -> Scene:
        return view.scene(self, viewer)
