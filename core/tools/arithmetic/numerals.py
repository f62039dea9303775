"""Numbers as people write them: "1,000.5", "1.000,5", "twenty five", "1.5 million"."""

import re
from collections.abc import Sequence
from fractions import Fraction

from core.languages import ArithmeticWords
from core.tools.arithmetic.errors import CalculationError
from core.tools.arithmetic.numbers import MAX_DIGITS

# Not "0x10", nor "50k", which would be read as a product and as kelvins.
DIGITS = r"(?!0x\d)(?:\d+(?:[.,]\d+)*|\.\d+)(?:e[+-]?\d+)?(?!k\b)"
_EITHER_WAY = re.compile(r"[1-9]\d{0,2}[.,]\d{3}")
_SMALLEST_SCALE = 100


def read_digits(written: str, words: ArithmeticWords) -> Fraction:
    """The other convention is read too, where it cannot be mistaken."""
    digits, _, exponent = written.partition("e")
    if len(written) > MAX_DIGITS or abs(int(exponent or 0)) > MAX_DIGITS:
        raise CalculationError("too_large")
    marks = {words.decimal_mark, *words.group_marks}
    if _EITHER_WAY.fullmatch(digits) and digits[-4] not in marks:
        raise CalculationError("unreadable")
    for point, group in (".,", ",.") if words.decimal_mark == "." else (",.", ".,"):
        if re.fullmatch(rf"(?:\d*|[1-9]\d{{0,2}}(?:[{group}]\d{{3}})+)(?:[{point}]\d+)?", digits):
            return Fraction(written.replace(group, "").replace(point, "."))
    raise CalculationError("unreadable")


def read_run(run: Sequence[Fraction | int]) -> Fraction:
    """Neighbouring numbers as one. Digits come as fractions, and words as integers."""
    parts = [run[0]]
    for number in run[1:]:
        if isinstance(number, Fraction):
            raise CalculationError("unreadable")
        part: Fraction | int = number
        if number >= _SMALLEST_SCALE:
            part = parts.pop()
            while parts and parts[-1] < number:
                part += parts.pop()
            part *= number
        # "twenty five" is one number; "five twenty" and "ten two" are two.
        if parts and (parts[-1] < 20 or parts[-1] % 10 ** len(str(int(part)))):
            raise CalculationError("unreadable")
        parts.append(part)
    return Fraction(sum(parts))
