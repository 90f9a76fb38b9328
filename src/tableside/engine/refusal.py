"""Saying no."""


class Refusal(Exception):
    """Something was asked that cannot be done. The message is a reason for a player to read."""


class TooLate(Refusal):
    """The decision that a move answers has closed."""


class NotYours(Refusal):
    """The move belongs to someone else."""


class Malformed(Refusal):
    """What was sent cannot be read as a move or a value."""
