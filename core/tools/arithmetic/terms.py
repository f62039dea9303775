"""A value together with the expression that gave it, and the operations on such terms."""

from dataclasses import dataclass, replace
from enum import IntEnum
from fractions import Fraction

from core.tools.arithmetic import numbers, units
from core.tools.arithmetic.errors import CalculationError
from core.tools.arithmetic.units import Units

_MAX_TEXT = 1_000


class Rank(IntEnum):
    """How tightly an expression holds together."""

    CONVERSION = 0
    SUM = 1
    PRODUCT = 2
    MEASURE = 3
    POWER = 4
    ATOM = 5


@dataclass(frozen=True)
class Term:
    number: Fraction
    text: str
    rank: Rank = Rank.ATOM
    units: Units = ()
    exact: bool = True
    is_percent: bool = False

    def __post_init__(self) -> None:
        numbers.bounded(self.number)
        if len(self.text) > _MAX_TEXT:
            raise CalculationError("too_large")

    def within(self, rank: Rank) -> str:
        return self.text if self.rank >= rank else f"({self.text})"

    def plain(self) -> Fraction:
        if self.units:
            raise CalculationError("units")
        return self.number


def whole(number: int) -> Term:
    return Term(Fraction(number), str(number))


def _joined(left: Term, sign: str, right: Term, rank: Rank, number: Fraction, of: Units) -> Term:
    exact = left.exact and right.exact
    text = f"{left.within(rank)} {sign} {right.within(Rank(rank + 1))}"
    return Term(number if exact else numbers.without_noise(number), text, rank, of, exact)


def _in_units_of(left: Term, right: Term) -> Fraction:
    if left.units != right.units and units.has_offset(left.units + right.units):
        raise CalculationError("units")
    return units.convert(right.number, right.units, left.units)


def add(left: Term, sign: str, right: Term) -> Term:
    """A percentage is one of the left side, as on a desk calculator: 80 + 20% is 96."""
    both_percent = left.is_percent and right.is_percent
    if right.is_percent and not left.is_percent:
        right = multiply(right, "×", left)
    change = _in_units_of(left, right)
    number = left.number + change if sign == "+" else left.number - change
    # A difference of temperatures converts without the scale's offset.
    difference = sign == "−" and units.has_offset(left.units)
    of = tuple((f"delta_{name}", power) for name, power in left.units) if difference else left.units
    return replace(_joined(left, sign, right, Rank.SUM, number, of), is_percent=both_percent)


def multiply(left: Term, sign: str, right: Term) -> Term:
    if sign != "×" and right.number == 0:
        raise CalculationError("zero_division")
    if sign == "mod":
        remainder = left.number % _in_units_of(left, right)
        return _joined(left, sign, right, Rank.PRODUCT, remainder, left.units)
    if units.has_offset(left.units + right.units):
        raise CalculationError("units")
    direction = 1 if sign == "×" else -1
    shared = units.aligned(right.units, left.units)
    number = left.number * units.convert(right.number, right.units, shared) ** direction
    of = units.combine(left.units + units.raised(shared, direction))
    return _joined(left, sign, right, Rank.PRODUCT, number, of)


def power(base: Term, exponent: Term) -> Term:
    if units.has_offset(base.units):
        raise CalculationError("units")
    number, exact = numbers.power(base.number, exponent.plain())
    from_exact = base.exact and exponent.exact
    return Term(
        number if from_exact else numbers.without_noise(number),
        f"{base.within(Rank.ATOM)}^{exponent.within(Rank.POWER)}",
        Rank.POWER,
        units.raised(base.units, exponent.number),
        exact and from_exact,
    )


def root(term: Term, sign: str, degree: int) -> Term:
    result = power(term, Term(Fraction(1, degree), ""))
    return replace(result, text=f"{sign}{term.within(Rank.ATOM)}")


def negate(term: Term) -> Term:
    text = f"−{term.within(Rank.MEASURE)}"
    return replace(term, number=-term.number, text=text, rank=Rank.MEASURE)


def percent(term: Term) -> Term:
    text = f"{term.within(Rank.ATOM)}%"
    return Term(term.plain() / 100, text, Rank.POWER, exact=term.exact, is_percent=True)


def factorial(term: Term) -> Term:
    text = f"{term.within(Rank.ATOM)}!"
    return Term(numbers.factorial(term.plain()), text, Rank.POWER, exact=term.exact)


def measure(term: Term, of: Units) -> Term:
    text = f"{term.within(Rank.MEASURE)} {units.write(of)}"
    return Term(term.plain(), text, Rank.MEASURE, of, term.exact)


def convert(term: Term, target: Units) -> Term:
    if len(term.units) == 1 and term.units[0][0].startswith("delta_"):
        target = tuple((name.replace("degree_", "delta_degree_"), n) for name, n in target)
    number = units.convert(term.number, term.units, target)
    return Term(number, f"{term.text} → {units.write(target)}", Rank.CONVERSION, target, term.exact)
