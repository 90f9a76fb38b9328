"""What a game with a GM needs to run for months: evenings, characters and a ledger."""

from tableside.props.campaign.campaign import Campaign
from tableside.props.campaign.ledger import gm_move
from tableside.props.campaign.state import GM, Character, Company, gm_only

__all__ = ["GM", "Campaign", "Character", "Company", "gm_move", "gm_only"]
