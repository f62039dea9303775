"""Taking email addresses and phone numbers out of what leaves for Langfuse.

A run of seven or more digits counts as a phone number, unless it reads as something else.
"""

import re
from collections.abc import Iterator, Mapping
from typing import Any

_LEAST_DIGITS = 7
# Looser than what is read as a visitor's address: a mistyped or cut-off one is private too.
_EMAIL = re.compile(
    r"[\w.+%-]{1,64}(?:'[\w.+-]{1,64})?(?:@|%40)(?=[\d.-]{0,63}[^\W\d_])[\w-]+(?:\.[\w-]+)*"
)
_DAY, _YEAR = r"(?:[012]?\d|3[01])", r"(?:19|20)\d\d"
_TIME = r"\d\d?:\d\d(?::\d\d(?:\.\d+)?)?(?!\d)"
_DATE = (
    rf"(?:{_YEAR}[-/.]{_DAY}[-/.]{_DAY}|{_DAY}[-/.]{_DAY}[-/.](?:{_YEAR}|\d\d)|{_YEAR} ?- ?{_YEAR})"
    r"(?![-/.]?\d)"
)
_MONEY = r"(?:[$€£¥₹]|(?:usd|eur|gbp|chf|idr|rp|euros?|dollars?|rupiah)(?![a-z]))"
_AMOUNT = r"[1-9]\d{0,11}(?:[ \u00a0\u202f.,]\d{3}){0,4}(?:[.,]\d\d?)?(?!\d)"
_OCTET = r"(?:25[0-5]|2[0-4]\d|1\d\d|[1-9]?\d)"
_LABEL = (
    r"(?:order|invoice|ticket|booking|ref|reference|id|sku|isbn|commande|facture|pesanan)"
    r"(?: (?:number|no\.?|id|n°))?(?: is)?[ :#=]{1,3}"
)
_KEPT = "|".join(
    [
        # A line break in quoted text, or a label, directly before a number.
        r"\\[nrt]|(?:tel|phone|mobile|call|wa|hp)-?(?=\d)",
        r"[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}",
        rf"(?:{_LABEL}|#)[1-9]\d*(?:-\d+)*(?! ?\d)",
        _DATE,
        _TIME,
        rf"{_MONEY}\.? ?{_AMOUNT}(?: ?- ?{_AMOUNT}(?![ .-]?\d))?",
        rf"(?:{_AMOUNT} ?- ?)?{_AMOUNT}[ \u00a0\u202f]?{_MONEY}",
        rf"(?:{_OCTET}\.){{3}}{_OCTET}(?!\.?\d)",
        r"[1-9]\d?(?:[ \u00a0\u202f.,]\d{3}){2,}(?![ .-]?\d)",
        r"(?:0|[1-9]\d{0,8})\.\d+(?![ .-]?\d)",
        # A word, and so any id with a letter in it.
        r"(?:[a-z]|\d{1,6}[a-z]|\d{7,31}[a-f][0-9a-f])[a-z0-9]*(?:[-_][a-z0-9]+)*",
    ]
)
_GAP = r"[ \u00a0\u202f()./\u2010-\u2015-]{1,3}"
_PHONE = rf"\(?\+?\(?\d+(?:{_GAP}(?!{_DATE}|{_TIME})\d+)*"
_TOKEN = re.compile(rf"{_KEPT}|(?P<phone>{_PHONE})", re.IGNORECASE)


def _is_phone(found: re.Match[str]) -> bool:
    return sum(map(str.isdigit, found["phone"] or "")) >= _LEAST_DIGITS


def mask_emails(text: str) -> str:
    return _EMAIL.sub("[email]", text) if "@" in text or "%40" in text else text


def _details(text: str) -> Iterator[tuple[str, str]]:
    yield from ((found, "[email]") for found in _EMAIL.findall(text))
    yield from ((one[0], "[number]") for one in _TOKEN.finditer(text) if _is_phone(one))


class Mask:
    def __init__(self, taken_apart: str = "") -> None:
        """Search queries repeat a question in pieces, so its details are masked in those too."""
        self._pieces = []
        for detail, mark in _details(taken_apart):
            piece = "|".join(re.findall(r"[^\W_]+", detail))
            self._pieces.append(
                (re.compile(rf"\b(?:{piece})(?:[\W_]{{1,5}}(?:{piece}))+\b", re.IGNORECASE), mark)
            )

    def text(self, text: str) -> str:
        text = _TOKEN.sub(lambda one: "[number]" if _is_phone(one) else one[0], mask_emails(text))
        for pieces, mark in self._pieces:
            text = pieces.sub(mark, text)
        return text

    def __call__(self, value: Any) -> Any:
        """Every text in a JSON value, keys included."""
        if isinstance(value, Mapping):
            return {self(key): self(inner) for key, inner in value.items()}
        if isinstance(value, list | tuple):
            return [self(inner) for inner in value]
        return self.text(value) if isinstance(value, str) else value
