"""A name, an address, a phone number and a note, cut out of a message as they were typed."""

import re
from collections.abc import Callable, Sequence
from functools import cache
from itertools import takewhile

from core import limits
from core.commerce.reading.words import Token
from core.commerce.records import Contact
from core.languages import Act, languages

ADDRESS_CHARS = 300
_NAME_WORDS = 5
_PHONE = re.compile(
    r"(?<![\w/.:-])(?!\d\d[-./]\d\d[-./]\d{4}\b)(?:\+|0|62|\(0?)(?:[ ().-]{0,2}\d){8,14}(?!\d)"
)
_ANY_PHONE = re.compile(r"(?<!\d)\+?\(?\d(?:[ ().-]{0,2}\d){6,14}(?!\d)")
_CLAUSE = re.compile(r"[^,;?\n]+")
_PARTICLES = {"THE", "FROM", "OF"}

Tokenize = Callable[[str], list[Token]]


@cache
def _pattern(field: str, codes: tuple[str, ...], form: str = r"(?<!\w)(?:{})") -> re.Pattern[str]:
    either = "|".join(getattr(languages()[code].shop, field) for code in codes)
    return re.compile(form.format(either), re.IGNORECASE)


def _could_be_a_name(token: Token, typed: str) -> bool:
    """Agus, April and Sam are also a month or a day, and Kamil is one letter from Thursday."""
    if re.fullmatch(r"M\d+", token.sign) or (token.sign[:1] == "W" and len(token.text) == 3):
        return True
    return not token.known or (token.mended and typed.istitle() and not token.acts)


class Cutter:
    """Each part that is read is blanked in `rest`, so a house number is never a quantity."""

    def __init__(self, message: str, codes: Sequence[str], tokenize: Tokenize) -> None:
        self.rest, self._codes, self._tokenize = message, tuple(codes), tokenize

    def _cut(self, start: int, end: int, since: int | None = None) -> str:
        """Blanks from `start`, and gives the text from `since` without closing courtesies."""
        said = self.rest[start if since is None else since : end]
        self.rest = self.rest[:start] + ",".ljust(end - start) + self.rest[end:]
        polite = _pattern("polite", self._codes, r"(?:[ ,.!]+(?:{}))+[ ,.!?]*$")
        return polite.sub("", " ".join(said.split())[: 2 * ADDRESS_CHARS]).strip(" ,.;:!?=")

    def _find(self, field: str, since: int = 0) -> re.Match[str] | None:
        return _pattern(field, self._codes).search(self.rest, since)

    def allergy(self) -> str:
        """With all that is said around it, since "peanuts" alone would ask for them."""
        if not (found := self._find("allergy")):
            return ""
        start, end = 0, len(self.rest)
        tokens = self._tokenize(self.rest)
        for at, token in enumerate(tokens):
            whole = token.products and not token.partial
            business = token.is_number or token.does("pickup", "delivery", "name", "address")
            if token.end <= found.start() and (business or whole or token.sign == ","):
                start = token.end
            elif token.start >= found.end() and token.does("ask") and token.sign == ",":
                return ""
            elif token.start >= found.end() and token.sign in {",", "AND"}:
                part = list(takewhile(lambda one: one.sign not in {",", "AND"}, tokens[at + 1 :]))
                if any(one.is_number or one.acts - {"taste", "filler", "add"} for one in part):
                    end = token.start
                    break
            elif token.start >= found.end() and (business or token.does("want", "order")):
                end = token.start
                break
        return self._cut(start, end)[:ADDRESS_CHARS]

    def note(self) -> str:
        if not (found := self._find("note")):
            return ""
        return self._cut(found.start(), len(self.rest), found.end())[:ADDRESS_CHARS]

    def _phone(self, asked: bool) -> str:
        found = (_ANY_PHONE if asked else _PHONE).search(self.rest)
        return self._cut(*found.span()) if found else ""

    def _name_from(self, since: int, *, announced: bool) -> tuple[int, int] | None:
        """The run of words that begins there."""
        said, end = self.rest[since:], 0
        for place, token in enumerate(self._tokenize(said)):
            typed = said[token.start : token.end]
            capital = announced and typed.isalpha() and typed.istitle() and len(typed) > 1
            if _could_be_a_name(token, typed) or capital:
                end = token.end
            elif token.sign not in _PARTICLES and not (
                announced and not place and token.acts == {"filler"}
            ):
                break
        fits = 0 < len(said[:end].split()) <= _NAME_WORDS and end <= limits.NAME_CHARS
        return (since, since + end) if fits else None

    def _announced_name(self) -> str:
        found = _pattern("name", self._codes, r"(?<!\w)(?:{})(?:(?<!\w)|(?!\w))").search(self.rest)
        if found and (span := self._name_from(found.end(), announced=True)):
            return self._cut(found.start(), span[1], span[0])
        return ""

    def _bare_name(self, asked: bool) -> str:
        tokens = self._tokenize(self.rest)
        if asked and not any(one.does("ask", "have", "price", "want", "add") for one in tokens):
            wares = any((one.products or one.resources) and not one.mended for one in tokens)
            first = next(
                (t for t in tokens if _could_be_a_name(t, self.rest[t.start : t.end])), None
            )
            span = first and self._name_from(first.start, announced=False)
            if (
                span
                and not wares
                and not any(t.is_number and t.start < span[1] + 2 for t in tokens)
            ):
                return self._cut(*span)
        for found in _pattern("maybe_name", self._codes, r"(?<!\w)(?:{}) ").finditer(self.rest):
            after = next((one for one in tokens if one.start == found.end()), None)
            opens = (
                not self.rest[: found.start()].strip()
                or self.rest[: found.start()].rstrip()[-1] in ",.!"
            )
            if after and opens and not after.known and self.rest[after.start].isupper():
                span = self._name_from(after.start, announced=False)
                return self._cut(found.start(), span[1], span[0]) if span else ""
        return ""

    def _address_end(self, since: int) -> int:
        """It runs on over commas, until a part is about the order again."""
        end = since
        for place, clause in enumerate(_CLAUSE.finditer(self.rest, since)):
            tokens = self._tokenize(clause[0])
            ordering = any((one.products and not one.partial) or one.does("ask") for one in tokens)
            all_known = all(one.known and not one.is_number for one in tokens)
            if place and (ordering or all_known or self.rest[end] == "?"):
                break
            end = clause.end()
        return end

    def _is_an_address(self, said: str) -> bool:
        """Not "my place", "7 pm" or "it is for Tom"."""
        tokens = self._tokenize(said)
        own_words = sum(len(one.text.split()) for one in tokens if not one.known)
        enough = own_words + any(one.is_number for one in tokens) > 1 and own_words > 0
        return enough and len(said) <= ADDRESS_CHARS

    def _address(self, asked: bool) -> str:
        lead, street = self._find("address") or self._find("deliver_to"), self._find("street")
        if lead and not (street and street.start() < lead.start()):
            start, since = lead.span()
            if street and all(
                one.known for one in self._tokenize(self.rest[since : street.start()])
            ):
                since = street.start()
        elif street:
            start = since = (
                0 if asked and not self.rest[: street.start()].islower() else street.start()
            )
        elif asked:
            start = since = 0
            tokens = self._tokenize(self.rest)
            others: tuple[Act, ...] = (
                "ask",
                "have",
                "price",
                "want",
                "add",
                "remove",
                "cancel",
                "drop",
                "pickup",
                "wait",
                "no",
            )
            if any(one.does(*others) and not one.does("number") for one in tokens) or any(
                one.products and not one.partial for one in tokens
            ):
                return ""
        else:
            return ""
        end = self._address_end(since)
        if not street and self.rest[end : end + 1] == "?":
            return ""  # "Do you deliver to North Bandung?"
        return self._cut(start, end, since) if self._is_an_address(self.rest[since:end]) else ""

    def contact(self, asked: str) -> Contact:
        """`asked` is the detail that the last reply asked for, if any."""
        phone, name = self._phone(asked == "phone"), self._announced_name()
        address = self._address(asked == "address")
        return Contact(name=name or self._bare_name(asked == "name"), phone=phone, address=address)
