"""Fractions of bounded size: their powers and factorials, and how they are written."""

import math
from decimal import Context, Decimal, Overflow, Underflow
from fractions import Fraction

from core.tools.arithmetic.errors import CalculationError

MAX_DIGITS = 1_000
_CEILING = 10**MAX_DIGITS
_MAX_FACTORIAL = 449
_MAX_ROOT = 100
_SHOWN_DIGITS = 12
_SHOWN_IN_FULL = 200
_WORKING = Context(prec=50, Emax=MAX_DIGITS, Emin=-MAX_DIGITS, traps=[Overflow, Underflow])

PI = Fraction("3.1415926535897932384626433832795028841971693993751")


def _decimal(number: Fraction, digits: int) -> Decimal:
    return Context(prec=digits).divide(number.numerator, number.denominator)


def _height(number: Fraction) -> int:
    return max(abs(number.numerator), number.denominator)


def bounded(number: Fraction) -> Fraction:
    if _height(number) >= _CEILING:
        raise CalculationError("too_large")
    return number


def without_noise(number: Fraction) -> Fraction:
    """Drops the last working digits of an approximation, so that √2 × √2 − 2 is 0."""
    return Fraction(_decimal(number, _WORKING.prec - 10))


def _approximate_power(base: Fraction, exponent: Fraction) -> Fraction:
    # A huge exponent magnifies any rounding of the base.
    digits = _WORKING.prec + len(str(int(exponent)))
    try:
        return Fraction(_WORKING.power(_decimal(base, digits), _decimal(exponent, digits)))
    except (Overflow, Underflow):
        raise CalculationError("too_large") from None


def power(base: Fraction, exponent: Fraction) -> tuple[Fraction, bool]:
    """The result, and whether it is exact."""
    times, degree = exponent.as_integer_ratio()
    if base == 0 and exponent <= 0:
        raise CalculationError("zero_division" if exponent else "undefined")
    if base < 0:
        if degree % 2 == 0 or degree > _MAX_ROOT:
            raise CalculationError("undefined")
        size, exact = power(-base, exponent)
        return -size if times % 2 else size, exact
    if 1 < degree <= _MAX_ROOT:
        root = _approximate_power(base, Fraction(1, degree)).limit_denominator(10**20)
        if root**degree == base:
            base, exponent = root, Fraction(times)
    if exponent.denominator == 1 and abs(times) * Fraction(math.log10(_height(base))) < MAX_DIGITS:
        return base**times, True
    return _approximate_power(base, exponent), False


def factorial(number: Fraction) -> Fraction:
    if number < 0 or number.denominator != 1:
        raise CalculationError("undefined")
    if number > _MAX_FACTORIAL:
        raise CalculationError("too_large")
    return Fraction(math.factorial(int(number)))


def write(number: Fraction, decimal_mark: str, *, exact: bool) -> tuple[str, bool]:
    """The text, and whether it is the whole truth."""
    shown = _decimal(number, _SHOWN_IN_FULL if number.denominator == 1 else 2 * _SHOWN_DIGITS)
    if not exact or shown != number:
        shown = _decimal(number, _SHOWN_DIGITS).normalize()
    in_full = exact and shown == number
    plain = -10 < shown.adjusted() < (_SHOWN_IN_FULL if in_full else _SHOWN_DIGITS)
    text = f"{shown:f}" if plain else f"{shown:e}".replace("e+", "e")
    return text.replace(".", decimal_mark), in_full
