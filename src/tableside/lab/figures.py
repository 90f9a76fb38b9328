"""Numbers as people read them."""

from decimal import Decimal
from fractions import Fraction

from tableside.engine.text import percent
from tableside.lab.chain import Exact
from tableside.lab.estimates import Estimate, Unvaried

NEVER_VARIED = "never varied"
LUCK = (
    "The ranges of the differences allow for the number of values. Of the measures that do not "
    "truly differ, about one in twenty will still seem to. The findings allow for that too."
)


def shown(value: float, share: bool = False, more: int = 0) -> str:
    """With `more` places than is usual."""
    if share:
        return "<0.1%" if 0 < value < 0.0005 and not more else f"{value:.{1 + more}%}"
    size = abs(value)
    places = 1 if size >= 10 else 2 if size >= 0.1 or not size else 3
    return f"{value:,.{places + more}f}".replace("-", "−")


def _span(low: float, high: float, share: bool = False) -> str:
    """With places enough to tell its ends apart."""
    more = next((n for n in range(9) if shown(low, share, n) != shown(high, share, n)), 0)
    return f"{shown(low, share, more)} to {shown(high, share, more)}"


def interval(estimate: Estimate, share: bool = False) -> str:
    if estimate.low is None or estimate.high is None:
        return "too few games to say"
    return _span(estimate.low, estimate.high, share)


def verdict(difference: Estimate) -> str:
    if not difference.is_clear_of_zero:
        return "no clear difference"
    return "clearly higher" if difference.mean > 0 else "clearly lower"


def change(difference: Estimate, share: bool = False) -> str:
    """`1.2 more (0.8 to 1.6)`. A difference of percentages is in points."""
    if difference.low is None or difference.high is None:
        return "too few games to say"
    scale, unit = (100, " percentage points") if share else (1, "")
    low, high = scale * difference.low, scale * difference.high
    if share:
        low, high = max(low, -100), min(high, 100)
    size, way = scale * abs(difference.mean), "higher" if difference.mean > 0 else "lower"
    if isinstance(difference, Unvaried):
        by = f"{shown(size)}{unit} {way}" if size else "the same"
        return f"{by} in every game"
    if not difference.is_clear_of_zero:
        return f"no clear difference ({_span(low, high)}{unit})"
    small, large = sorted((abs(low), abs(high)))
    return f"{shown(size)}{unit} {way} ({_span(small, large)})"


def exactly(figure: Exact) -> str:
    if figure.is_chance:
        return percent(figure.value)
    value = float(figure.value)
    return f"{value:,.{3 if abs(value) >= 0.1 else 5}f}".rstrip("0").rstrip(".")


def in_full(value: Fraction) -> str:
    """As `str` gives it, but for any number of digits."""
    return f"{Decimal(value.numerator)}/{Decimal(value.denominator)}".removesuffix("/1")


def as_a_fraction(value: Fraction) -> str:
    """Empty where it would add nothing, or be too long to read."""
    return str(value) if 1 < value.denominator < 10**7 else ""
