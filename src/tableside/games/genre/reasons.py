"""Reasons that stored lines of the ledger hold. A reversal knows them by their words."""

STARTING = "Starting points"
OVER_THE_CAP = "Over the cap"
RESTARTED = "Powers are now earned another way"
