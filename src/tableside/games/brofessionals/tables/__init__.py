"""The game's words, one entry a line: the random tables of C12, and the narrator's own lines."""

from functools import cache
from importlib import resources

TITLES = {
    "vices": "Vices",
    "backgrounds": "Backgrounds",
    "schemes": "Get-rich-quick schemes",
    "goals": "Secret Goals",
    "powers": "Authority Powers",
    **{rank.lower(): f"{rank} events" for rank in ("Jack", "Queen", "King", "Joker")},
}


@cache
def ours(name: str) -> list[str]:
    return (resources.files(__package__) / f"{name}.txt").read_text(encoding="utf-8").splitlines()


def cut(entry: str) -> str:
    """A group's own entry may run to pages, and these are read on phones."""
    return entry if len(entry) <= 300 else entry[:299] + "…"
