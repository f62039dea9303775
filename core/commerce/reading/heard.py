"""One message, as a shop reads it."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import pairwise

from core.commerce.reading.contacts import Cutter
from core.commerce.reading.names import Names
from core.commerce.reading.tokens import tokenize
from core.commerce.reading.words import Token, lexicon
from core.commerce.records import Contact
from core.languages import Act

FIRST_NUMBER = 1001
_ECHO_CHARS = 60
_LIST_NUMBER = re.compile(r"(?m)^ *\d\d?[.)] (?=\S)")
_BESIDE_YES: set[Act] = {"yes", "filler", "thanks", "greet", "want", "that", "done", "only"}
_OF_TIME = re.compile(
    r"\b(?:[RW]-?\d|M\d+|CLOCK|AM|PM|H|HOURS|MINUTES|OCLOCK|DATE|WEEK|WEEKEND|MONTH"
    r"|MORNING|MIDDAY|AFTERNOON|NIGHT|\d+:\d\d)\b"
)


def is_of_time(token: Token) -> bool:
    return bool(_OF_TIME.search(token.sign))


@dataclass(frozen=True)
class Heard:
    text: str
    tokens: Sequence[Token]
    """Of all but the contact details and the note."""
    contact: Contact
    note: str

    @cached_property
    def acts(self) -> frozenset[Act]:
        return frozenset().union(*(token.acts for token in self.tokens))

    def does(self, *acts: Act) -> bool:
        return not self.acts.isdisjoint(acts)

    def typed(self, first: Token, last: Token | None = None) -> str:
        return " ".join(self.text[first.start : (last or first).end].split())[:_ECHO_CHARS]

    @property
    def products(self) -> list[int]:
        return list(dict.fromkeys(one for t in self.tokens for one in sorted(t.products)))

    @property
    def resources(self) -> list[str]:
        """ "Lapangan" may be either, and "tenis" later in the message settles it."""
        named = [token.resources for token in self.tokens if token.resources]
        return sorted(frozenset.intersection(*named) or frozenset.union(*named)) if named else []

    @property
    def unknown(self) -> list[str]:
        return [self.typed(token) for token in self.tokens if not token.known]

    @property
    def numbers(self) -> list[int]:
        return [token.number for token in self.tokens if token.number is not None]

    @property
    def references(self) -> list[int]:
        """What may be the number of an order or a booking."""
        return [
            token.number
            for before, token in zip([Token(), *self.tokens], self.tokens, strict=False)
            if token.number and token.number >= FIRST_NUMBER and token.text.isdigit()
            if not (is_of_time(before) or before.sign == "AT")
        ]

    @property
    def timed(self) -> bool:
        return any(map(is_of_time, self.tokens))

    @property
    def gives_details(self) -> bool:
        return self.contact != Contact()

    def place(self, count: int, *, by_number: bool = True) -> int | None:
        """The index of the option that "the second one", "2" or "the last" picks."""
        places = [token.place for token in self.tokens if token.place]
        if not places and by_number and not (self.timed or self.products or self.does("people")):
            places = self.numbers
        if not places and self.does("last"):
            places = [count]
        return places[0] - 1 if len(places) == 1 and 0 < places[0] <= count else None

    def agrees(self, *also: Act) -> bool:
        """A yes with nothing beside it that could change, doubt or ask."""
        allowed = _BESIDE_YES.union(also)

        def harmless(token: Token) -> bool:
            if token.does("no", "not", "wait", "ask") or token.products or token.resources:
                return False
            return token.sign in {",", "THE", "FOR"} or token.does(*allowed)

        plain = not (self.gives_details or self.note) and all(map(harmless, self.tokens))
        return plain and self.does("yes")

    @property
    def forbids_cancelling(self) -> bool:
        """ "Don't cancel it" does, and "no, cancel it" does not."""
        said = [t for t in self.tokens if not (t.does("filler", "want") or t.sign == "TO")]
        return any(
            (one.sign == "NOT" or (one.does("not") and not one.does("no"))) and after.does("cancel")
            for one, after in pairwise(said)
        )

    @property
    def takes_leave(self) -> bool:
        """As in "no" or "ok, thanks"."""
        thanks = all(t.sign == "," or t.does("yes", "thanks", "filler") for t in self.tokens)
        return self.declines or (thanks and self.does("thanks") and not self.gives_details)

    @property
    def declines(self) -> bool:
        bare = all(t.sign == "," or t.does("no", "thanks", "filler", "oops") for t in self.tokens)
        return bare and self.does("no") and not self.gives_details


def hear(
    message: str, language: str, spoken: Sequence[str], names: Names, asked: str = ""
) -> Heard:
    """`spoken` are the client's languages, and `asked` is what the last reply asked for."""
    text = unicodedata.normalize("NFKC", message).replace("’", "'")
    if len(_LIST_NUMBER.findall(text)) > 1:
        text = _LIST_NUMBER.sub("", text)
    others = [code for code in reversed(spoken) if code != language]
    read = partial(tokenize, lexicon=lexicon(language, *others), names=names)
    cutter = Cutter(text, spoken, read)
    note = "; ".join(filter(None, (cutter.note(), cutter.allergy())))
    contact = cutter.contact(asked)
    return Heard(text, read(cutter.rest), contact, note)
