"""C12: the random tables, one entry a line. In an event, `{name}` is the worker."""

from functools import cache
from importlib import resources

TITLES = {
    "vices": "Vices",
    "backgrounds": "Backgrounds",
    "schemes": "Get-rich-quick schemes",
    "goals": "Secret Goals",
    "powers": "Authority Powers",
    "jack": "Jack events",
    "queen": "Queen events",
    "king": "King events",
    "joker": "Joker events",
}


@cache
def ours(name: str) -> list[str]:
    return (resources.files(__package__) / f"{name}.txt").read_text(encoding="utf-8").splitlines()


def cut(entry: str) -> str:
    """A group's own entry may run to pages, and these are read on phones."""
    return entry if len(entry) <= 300 else entry[:299] + "…"
