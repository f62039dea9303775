"""Units, as pint's names with their powers. pint is given names from our data, never text."""

from collections.abc import Iterable
from fractions import Fraction
from functools import cache
from typing import TYPE_CHECKING, Any

from core.tools.arithmetic.errors import CalculationError

if TYPE_CHECKING:
    from pint import UnitRegistry

Units = tuple[tuple[str, int], ...]

_MAX_POWER = 3
_RAISED = {1: "", 2: "²", 3: "³"}
# Few people know these by their symbols, "cp" and "a".
_SPELLED_OUT = ("cup", "year")


@cache
def _registry() -> "UnitRegistry[Any]":
    # Imported on first use: it takes most of a second, and few calculations have a unit.
    from pint import UnitRegistry

    return UnitRegistry(non_int_type=Fraction)


def read(text: str) -> Units:
    """From the form "mile hour^-1"."""
    parts = (part.partition("^") for part in text.split())
    return tuple((name, int(power or 1)) for name, _, power in parts)


def store(units: Units) -> str:
    return " ".join(f"{name}^{power}" for name, power in units)


def write(units: Units) -> str:
    def symbol(name: str, power: int) -> str:
        short = name if name in _SPELLED_OUT else _registry().get_symbol(name)
        return f"{short}{_RAISED[abs(power)]}"

    above = "·".join(symbol(name, power) for name, power in units if power > 0)
    return "/".join([above, *(symbol(name, power) for name, power in units if power < 0)])


def combine(parts: Iterable[tuple[str, int | Fraction]]) -> Units:
    powers: dict[str, Fraction] = {}
    for name, power in parts:
        powers[name] = powers.get(name, Fraction()) + power
    if any(power.denominator != 1 or abs(power) > _MAX_POWER for power in powers.values()):
        raise CalculationError("units")
    return tuple((name, int(power)) for name, power in powers.items() if power)


def raised(units: Units, exponent: int | Fraction) -> Units:
    return combine((name, power * exponent) for name, power in units)


def convert(number: Fraction, source: Units, target: Units) -> Fraction:
    if source == target:
        return number
    from pint import PintError

    old, new = (_registry().UnitsContainer(dict(units)) for units in (source, target))
    try:
        return Fraction(_registry().convert(number, old, new))
    except PintError:
        raise CalculationError("units") from None


def aligned(units: Units, model: Units) -> Units:
    """`units`, with the model's unit wherever both measure the same thing."""

    def measure(name: str) -> object:
        return _registry().get_dimensionality(_registry().UnitsContainer({name: 1}))

    preferred = {measure(name): name for name, _ in model}
    return combine((preferred.get(measure(name), name), power) for name, power in units)


def has_offset(units: Units) -> bool:
    """Celsius and Fahrenheit do not start at zero, so they cannot be scaled or mixed."""
    return any(name.startswith("degree_") for name, _ in units)
