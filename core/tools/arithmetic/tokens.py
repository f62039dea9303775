"""A sentence as steps of tokens. A word that the language's file lacks makes it unreadable."""

import re
import unicodedata
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from itertools import groupby

from core import text
from core.languages import ArithmeticWords, languages
from core.tools.arithmetic import numerals, units
from core.tools.arithmetic.errors import CalculationError
from core.tools.arithmetic.units import Units

Token = str | Fraction | Units
"""A symbol of the grammar, a number or a unit."""

_MAX_TOKENS = 120
_MAX_STEPS = 8
_SUPERSCRIPT = re.compile("[⁻⁰¹²³⁴-⁹]+")
_SPACED_THOUSANDS = re.compile(r"(?<![\d.,])\d{1,3}(?: \d{3})+(?!\d)")
_TIDYING = [
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        (r"(?<=[a-z])-(?=[a-z])|(?<![\d)!])!+|(?<!\d),|,(?!\d)|\.(?!\d)|[?;]", " "),
        (r"(?<=[\d)])( ?)%\1(?=[\d(])", " mod "),
        # "1/2" is one number in "10 divided by 1/2" and "1/2 mile", but not in "2^1/2".
        (r"(?<![\d.,/^*%e-])(?<!mod )\d+/\d+(?![\d.,e]| ?(?:[!%^]|\*\*))", r"{\g<0>}"),
        (r" +", " "),
    )
]


@dataclass(frozen=True)
class _Vocabulary:
    symbols: dict[str, str]
    numbers: dict[str, int]
    units: dict[str, Units]
    currencies: dict[str, str]
    scanner: re.Pattern[str]


def _by_phrase(*tables: dict[str, str]) -> dict[str, str]:
    return {
        text.fold(phrase): meaning
        for table in tables
        for meaning, phrases in table.items()
        for phrase in phrases.split(",")
    }


@cache
def _vocabulary(language: str) -> _Vocabulary:
    """English lies underneath, as signs and unit symbols are the same everywhere."""
    base, own = languages()["en"].arithmetic, languages()[language].arithmetic
    symbols = _by_phrase(base.symbols, own.symbols)
    named = {said: units.read(unit) for said, unit in _by_phrase(base.units, own.units).items()}
    currencies = _by_phrase(base.currencies, own.currencies)
    numbers = {text.fold(said): number for said, number in own.numbers.items()}
    phrases = sorted({*symbols, *named, *currencies, *numbers}, key=len, reverse=True)
    known = "|".join(re.escape(one) + "(?![a-z])" * one[-1].isalpha() for one in phrases)
    scanner = re.compile(rf"({numerals.DIGITS})|({known})|\S")
    return _Vocabulary(symbols, numbers, named, currencies, scanner)


def _tidy(message: str, words: ArithmeticWords) -> str:
    # Folding alone would turn 2² into 22, and 1½ into 11/2.
    marked = _SUPERSCRIPT.sub(lambda run: f"^{unicodedata.normalize('NFKC', run[0])} ", message)
    apart = "".join(f" {char} " if unicodedata.category(char) == "No" else char for char in marked)
    said = text.fold(apart).replace("\N{FRACTION SLASH}", "/")
    if " " in words.group_marks:
        said = _SPACED_THOUSANDS.sub(lambda number: number[0].replace(" ", ""), said)
    for pattern, replacement in _TIDYING:
        said = pattern.sub(replacement, said)
    return said


def _in_symbol_order(step: str, words: ArithmeticWords) -> str:
    """Without its courtesies, and with a verb's operands around their sign."""
    step = re.sub(rf"^(?:(?:{words.opening})(?![a-z]) ?)+", "", step.strip())
    step = re.sub(rf"(?: ?(?<![a-z])(?:{words.closing})){{1,4}}$", "", step)
    # After a verb, a last "!" may be an exclamation as well as a factorial.
    for form, order in words.forms.items() if not step.endswith("!") else ():
        pattern = form.replace("A", "(?P<A>.+?)").replace("B", "(?P<B>.+)")
        if found := re.fullmatch(pattern, step):
            return found.expand(re.sub("[AB]", r"\\g<\g<0>>", order))
    return step


def _scan(step: str, language: str) -> list[Token]:
    known, words = _vocabulary(language), languages()[language].arithmetic
    found = known.scanner.findall(step)
    if not all(digits or phrase for digits, phrase in found):
        raise CalculationError("unreadable")
    if len(found) > _MAX_TOKENS:
        raise CalculationError("too_large")
    if len({known.currencies.get(phrase) for _, phrase in found} - {None}) > 1:
        raise CalculationError("units")

    read: list[Token | int] = []
    # Backwards, because "in" is a conversion before a unit, and an inch anywhere else.
    for digits, phrase in reversed(found):
        before_unit = bool(read) and isinstance(read[0], tuple)
        if digits:
            read.insert(0, numerals.read_digits(digits, words))
        elif phrase in known.numbers:
            read.insert(0, known.numbers[phrase])
        elif phrase in known.symbols and (before_unit or phrase not in known.units):
            read.insert(0, known.symbols[phrase])
        elif phrase in known.units:
            read.insert(0, known.units[phrase])

    tokens: list[Token] = []
    for _, group in groupby(read, key=lambda one: isinstance(one, Fraction | int)):
        run = list(group)
        numeric = [one for one in run if isinstance(one, Fraction | int)]
        others = [one for one in run if isinstance(one, str | tuple)]
        tokens += others or [numerals.read_run(numeric)]
    return tokens


def read_steps(message: str, language: str) -> list[list[Token]]:
    """There are two steps in "add 2, then halve it"."""
    words = languages()[language].arithmetic
    steps = re.split(rf"\b(?:{words.then})\b", _tidy(message, words))
    ordered = [said for step in steps if (said := _in_symbol_order(step, words))]
    if len(ordered) > _MAX_STEPS:
        raise CalculationError("too_large")
    return [_scan(step, language) for step in ordered]
