"""Genre Points: the game, and the characters' sheets. Ids such as G2 are anchors in rules.md."""

from dataclasses import replace
from typing import Annotated

from tableside.engine import CAMPAIGN, Chance, Choice, Seat
from tableside.games.genre import amends, figure, lab, points, powers, saga, view
from tableside.games.genre.schemes import PRESETS
from tableside.games.genre.state import BONUS, LASTING, POWERS, PROGRESS, TEMPORARY, Pilot, Squad
from tableside.props import adversaries, campaign, scenes
from tableside.props.campaign import Name, RecapColumn, WhoseSheet, list_field

NO_DICE = replace(CAMPAIGN, real_dice=False)
PARTS = [saga, points, powers, figure, amends, adversaries, scenes]
# Ours, for someone with no book to hand.
NAMES = ("Rin", "Kestrel", "Dmitri", "Old Juno", "Tamsin", "Zero-Six", "Ishaan")
FEATS = ("Rocket Punch", "Last-Second Dodge", "Overdrive", "Cover a Friend", "One More Shot")
TRAITS = ("Out to avenge a sibling", "Never asked to be a pilot", "Second best, and knows it")
NewName = Annotated[str, replace(Squad.name_field, ideas=NAMES)]
POWER_LIST, THEME_LIST = list_field("Powers"), list_field("Themes")
NewPowers = Annotated[str, replace(POWER_LIST, ideas=FEATS)]
NewThemes = Annotated[str, replace(THEME_LIST, ideas=TRAITS)]


def wingmate(game: Squad, seat: Seat, chance: Chance) -> Choice:
    """Makes a character, which is all that the table waits for a player to do."""
    return Choice("make_character", {"name": game.players[seat]})


class GenrePoints(Squad, parts=PARTS, presets=PRESETS, traits=NO_DICE):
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
    accounts = (LASTING, TEMPORARY, PROGRESS, POWERS, BONUS)
    recap_columns = {
        "Awarded": RecapColumn((LASTING, TEMPORARY), "award"),
        "Spent": RecapColumn((LASTING, TEMPORARY), "spend", -1),
        "Powers": RecapColumn((POWERS,), "power"),
    }
    recap_counts = {
        "won": ("victory", "victories"),
        "lost": ("defeat", "defeats"),
        "award": ("award", "awards"),
        "arc-end": ("Arc’s end", "Arcs’ ends"),
    }
    highlights = (("won", "lost"), "named", "fired", "award", "episode", "arc-end")
    scene = view.scene

    @campaign.joining_move(
        "Make your character",
        hint="Only the name is needed now. The suggestions are ours, and not the book’s.",
    )
    def make_character(
        self, seat: Seat, name: NewName, powers: NewPowers = "", themes: NewThemes = ""
    ) -> None:
        """A character has Powers and Themes, which come from the group's own book (G2)."""
        self.enrol(Pilot, seat, name, powers=powers, themes=themes)

    @campaign.sheet_move("Save the sheet")
    def edit_sheet(
        self,
        seat: Seat,
        who: WhoseSheet,
        name: Name = "",
        powers: Annotated[str | None, POWER_LIST] = None,
        themes: Annotated[str | None, THEME_LIST] = None,
    ) -> None:
        """Their player or the GM can change those, and the name, at any time (G2)."""
        self.rewrite(seat, who, name=name or None, powers=powers, themes=themes)

    @campaign.closing_move("End the evening")
    def end_evening(self, seat: Seat) -> None:
        """Nothing else ends with it: an Arc, an Episode or an Operation can run on (G1)."""

    def rules_can_change(self) -> bool:
        """The scheme can be changed between Operations (G9)."""
        return not self.state.operation.open
