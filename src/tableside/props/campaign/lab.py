"""For a campaign's study: its GM's policy, and totals from its ledger."""

from statistics import fmean

from tableside.engine import HouseRule, Metric
from tableside.props.campaign.campaign import AnyCampaign


def rate(label: str) -> HouseRule:
    """A percentage, among the settings of a director."""
    return HouseRule(label, range(101), unit="{}%")


def posted(label: str, mark: str, sign: int = 1, says: str = "") -> Metric:
    """The lines with this mark, for each character."""

    def read(game: AnyCampaign) -> float:
        return sign * game.counts.get(mark, 0) / len(game.characters)

    return Metric(label, read, says=says)


def held(label: str, *accounts: str, says: str = "") -> Metric:
    """What a character has at the end."""

    def read(game: AnyCampaign) -> float:
        return fmean(sum(c[account] for account in accounts) for c in game.characters.values())

    return Metric(label, read, says=says)
