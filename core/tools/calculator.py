"""Exact arithmetic and unit conversion from a sentence, with no model.

A word that it does not know, or a number that it cannot place, makes the message unreadable.
"80 + 20%" is 96. "1.500" is one and a half in English, 1500 in Indonesian and unreadable in
French. Cups, pints and gallons are US ones. A follow-up works on the unrounded result.
"""

from dataclasses import dataclass
from fractions import Fraction

from core.languages import languages
from core.tools.arithmetic import grammar, numbers, tokens, units
from core.tools.arithmetic.errors import CalculationError
from core.tools.arithmetic.terms import Rank, Term

__all__ = ["Calculation", "CalculationError", "calculate"]

_APPROXIMATE = "~"


@dataclass(frozen=True)
class Calculation:
    expression: str
    """How the message was read."""
    shown: str
    value: str
    """Lossless, to be passed back as `previous`."""
    exact: bool
    """False if `shown` is rounded."""


def _show(term: Term, decimal_mark: str) -> tuple[str, bool]:
    number, exact = numbers.write(term.number, decimal_mark, exact=term.exact)
    return f"{number} {units.write(term.units)}".strip(), exact


def _store(term: Term) -> str:
    return f"{_APPROXIMATE * (not term.exact)}{term.number} {units.store(term.units)}".strip()


def _recall(value: str, decimal_mark: str) -> Term:
    written, _, unit = value.removeprefix(_APPROXIMATE).partition(" ")
    number, of, exact = Fraction(written), units.read(unit), not value.startswith(_APPROXIMATE)
    shown, in_full = _show(Term(number, "", units=of, exact=exact), decimal_mark)
    if not in_full and exact and not of and len(written) < len(shown):
        return Term(number, written, Rank.PRODUCT)
    return Term(number, shown, Rank.MEASURE if of or number < 0 else Rank.ATOM, of, exact)


def calculate(message: str, language: str, previous: str | None = None) -> Calculation:
    """Raises CalculationError, and never guesses at a word that it does not know."""
    decimal_mark = languages()[language].arithmetic.decimal_mark
    steps = [grammar.completed(step) for step in tokens.read_steps(message, language)]
    asks_nothing = all(isinstance(token, Fraction | tuple) for step in steps for token in step)
    drops_a_step = any("that" not in step for step in steps[1:])
    if asks_nothing or drops_a_step:
        raise CalculationError("unreadable")
    term = _recall(previous, decimal_mark) if previous and "that" in steps[0] else None
    for step in steps:
        term = grammar.Parser(step, term, decimal_mark).read()
    assert term
    shown, exact = _show(term, decimal_mark)
    return Calculation(term.text, shown, _store(term), exact)
