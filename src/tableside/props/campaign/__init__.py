"""What a game with a GM needs to run for months: evenings, characters and a ledger.

docs/campaign-games.md is its manual.
"""

from tableside.engine.events import Line
from tableside.props.campaign.campaign import Campaign
from tableside.props.campaign.lab import held, posted, rate
from tableside.props.campaign.moves import (
    Anyone,
    Name,
    OneOrAll,
    Present,
    Reason,
    WhoseSheet,
    closing_move,
    currency,
    downtime_move,
    gm_move,
    has_a_character,
    is_between_evenings,
    is_evening,
    is_in_play,
    joining_move,
    player_move,
    sheet_move,
)
from tableside.props.campaign.past import Act, Past
from tableside.props.campaign.recap import RecapColumn
from tableside.props.campaign.reversal import Blocked, Recount, Reversal
from tableside.props.campaign.state import GM, STAT, CampaignState, Character, gm_only
from tableside.props.campaign.stretches import Stretch
from tableside.props.campaign.words import as_typed, because, fill_in, filled, list_field, sentence

__all__ = [
    "GM",
    "STAT",
    "Act",
    "Anyone",
    "Blocked",
    "Campaign",
    "CampaignState",
    "Character",
    "Line",
    "Name",
    "OneOrAll",
    "Past",
    "Present",
    "Reason",
    "RecapColumn",
    "Recount",
    "Reversal",
    "Stretch",
    "WhoseSheet",
    "as_typed",
    "because",
    "closing_move",
    "currency",
    "downtime_move",
    "fill_in",
    "filled",
    "gm_move",
    "gm_only",
    "has_a_character",
    "held",
    "is_between_evenings",
    "is_evening",
    "is_in_play",
    "joining_move",
    "list_field",
    "player_move",
    "posted",
    "rate",
    "sentence",
    "sheet_move",
]
