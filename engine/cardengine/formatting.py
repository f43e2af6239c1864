"""How numbers are written for people. A page's `charts/numbers.js` writes a percentage the same way."""

from decimal import ROUND_HALF_UP, Decimal
from fractions import Fraction

_MOST_PLACES = 6


def percent(share: float | Fraction, digits: int = 1) -> str:
    """Never 0% or 100% unless it is exactly that."""
    if share in (0, 1):
        return f"{int(share):.0%}"
    for places in range(digits, _MOST_PLACES + 1):
        if 0 < (shown := _rounded(share, places + 2)) < 1:
            return f"{shown:.{places}%}"
    nearest = 10.0**-_MOST_PLACES / 100
    return f"<{nearest:.{_MOST_PLACES}%}" if share < 0.5 else f">{1 - nearest:.{_MOST_PLACES}%}"


def decimal(number: float | Fraction) -> str:
    if number == int(number):
        return f"{int(number):,}"
    return f"{_rounded(number, 2 if -100 < number < 100 else 1):,f}"


def _rounded(number: float | Fraction, places: int) -> Decimal:
    """Halves go up, as at school. Python would make 50.75% into 50.7%."""
    return Decimal(repr(float(number))).quantize(Decimal(10) ** -places, ROUND_HALF_UP)
