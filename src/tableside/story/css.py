"""Makes our CSS, and authors' themes, readable to older phones and TVs."""

import re

_COLOUR = r"\s*((?:[^(),]|\([^()]*\))+?)\s*"
_PAIR = re.compile(rf"light-dark\({_COLOUR},{_COLOUR}\)")
# A variable that is `initial` gives its fallback, and one that is a space gives nothing.
_SWITCH = """
:root { --if-light: initial; --if-dark: ; }
@media screen and (prefers-color-scheme: dark) { :root { --if-light: ; --if-dark: initial; } }
"""


def without_light_dark(css: str) -> str:
    """A browser from before 2024 would be left with no colours at all."""
    return _PAIR.sub(r"var(--if-light, \1) var(--if-dark, \2)", css) + _SWITCH
