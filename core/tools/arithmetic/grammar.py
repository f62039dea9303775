"""Tokens to a term, by recursive descent. Every token must find its place."""

from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import replace
from fractions import Fraction

from core.tools.arithmetic import numbers, terms, units
from core.tools.arithmetic.errors import CalculationError
from core.tools.arithmetic.terms import Rank, Term, whole
from core.tools.arithmetic.tokens import Token
from core.tools.arithmetic.units import Units

_MAX_DEPTH = 30
_PREFIXES: dict[str, Callable[[Term], Term]] = {
    "sqrt": lambda term: terms.root(term, "√", 2),
    "cbrt": lambda term: terms.root(term, "∛", 3),
    "square": lambda term: terms.power(term, whole(2)),
    "cube": lambda term: terms.power(term, whole(3)),
    "double": lambda term: terms.multiply(term, "×", whole(2)),
    "triple": lambda term: terms.multiply(term, "×", whole(3)),
    "half": lambda term: terms.multiply(term, "÷", whole(2)),
    "third": lambda term: terms.multiply(term, "÷", whole(3)),
    "quarter": lambda term: terms.multiply(term, "÷", whole(4)),
    "factorial": terms.factorial,
}
_SUFFIXES: dict[str, Callable[[Term], Term]] = {
    "%": terms.percent,
    "!": terms.factorial,
    "factorial": terms.factorial,
    "squared": _PREFIXES["square"],
    "cubed": _PREFIXES["cube"],
}
_INFIXES = {"+", "−", "×", "÷", "mod", "^", "to"}


def completed(tokens: Sequence[Token]) -> list[Token]:
    """With the previous result put in, where "times 3" or "square root" leaves it unsaid."""
    first, *rest = tokens or [""]
    if first in _PREFIXES and not rest:
        return [first, "that"]
    # "minus 5" goes on from the previous result, and "minus 5 times 3" starts anew.
    starts_anew = first == "−" and not {*_INFIXES, "squared", "that"}.isdisjoint(rest)
    if first in {*_INFIXES, "squared", "cubed"} and not starts_anew:
        return ["that", *tokens]
    return list(tokens)


class Parser:
    def __init__(self, tokens: Sequence[Token], that: Term | None, decimal_mark: str) -> None:
        self._left, self._that, self._decimal_mark = deque(tokens), that, decimal_mark
        self._depth = 0

    def read(self) -> Term:
        term = self._conversion()
        if self._left:
            raise CalculationError("unreadable")
        return term

    def _peek(self, ahead: int = 0) -> Token:
        return self._left[ahead] if ahead < len(self._left) else ""

    def _take(self, *symbols: str) -> str:
        return str(self._left.popleft()) if self._peek() in symbols else ""

    def _conversion(self) -> Term:
        term = self._sum()
        return terms.convert(term, self._units()) if self._take("to") else term

    def _sum(self) -> Term:
        term = self._product()
        while sign := self._take("+", "−"):
            term = terms.add(term, sign, self._product())
        return term

    def _product(self) -> Term:
        term = self._share()
        while (sign := self._take("×", "÷", "mod")) or self._peek() in ("(", "pi"):
            term = terms.multiply(term, sign or "×", self._share())
        return term

    def _share(self) -> Term:
        """Only a percentage or a fraction takes "of": "3 of 12" is no product."""
        term = self._signed()
        if (term.is_percent or 0 < term.number < 1) and self._take("of"):
            return terms.multiply(term, "×", self._share())
        return term

    def _signed(self) -> Term:
        if self._take("−", "negative"):
            return terms.negate(self._signed())
        if name := self._take(*_PREFIXES):
            self._take("of")
            # Brackets end the operand: sqrt(4)! is 2.
            if self._peek() == "(":
                return self._raised(_PREFIXES[name](self._atom()))
            return _PREFIXES[name](self._signed())
        return self._raised(self._measure())

    def _raised(self, term: Term) -> Term:
        if suffix := self._take(*_SUFFIXES):
            term = _SUFFIXES[suffix](term)
        return terms.power(term, self._signed()) if self._take("^") else term

    def _measure(self) -> Term:
        term = self._atom()
        if not isinstance(self._peek(), tuple):
            return term
        term = terms.measure(term, self._units())
        # As in "5 ft 3 in".
        if isinstance(self._peek(), Fraction) and isinstance(self._peek(1), tuple):
            return terms.add(term, "+", self._measure())
        return term

    def _units(self) -> Units:
        found = self._unit()
        while isinstance(self._peek(1), tuple) and self._take("÷", "per"):
            found = units.combine(found + units.raised(self._unit(), -1))
        return found

    def _unit(self) -> Units:
        unit = self._left.popleft() if self._left else ""
        if not isinstance(unit, tuple):
            raise CalculationError("unreadable")
        if suffix := self._take("squared", "cubed"):
            return units.raised(unit, 2 if suffix == "squared" else 3)
        return units.raised(unit, self._atom().plain()) if self._take("^") else unit

    def _atom(self) -> Term:
        match self._left.popleft() if self._left else "":
            case Fraction() as number:
                written, _ = numbers.write(numbers.bounded(number), self._decimal_mark, exact=True)
                return Term(number, written)
            case "pi":
                return Term(numbers.PI, "π", exact=False)
            case "that" if self._that:
                return self._that
            case "(":
                inner = self._enclosed(")")
                return replace(inner, text=inner.within(Rank.ATOM), rank=Rank.ATOM)
            case "{":
                return self._enclosed("}")
        raise CalculationError("unreadable")

    def _enclosed(self, closing: str) -> Term:
        self._depth += 1
        if self._depth > _MAX_DEPTH:
            raise CalculationError("too_large")
        inner = self._conversion()
        if not self._take(closing):
            raise CalculationError("unreadable")
        self._depth -= 1
        return inner
