"""What a message says of days and times, as a line of signs that is the same in every language.

"Besok jam 3 sore" is "R1 CLOCK 3 AFTERNOON". Patterns take what they understand out of the line,
and whatever of weight is left over is a reason to ask.
"""

import re
from collections.abc import Callable, Sequence
from functools import cache

from core.commerce.reading.words import Token

PART = "MORNING|MIDDAY|AFTERNOON|NIGHT"
NO_MEASURE = r"(?! (?:H|AM|PM|OCLOCK|HOURS|MINUTES|UNIT|DAY|WEEK)\b)"


@cache
def _whole(pattern: str) -> re.Pattern[str]:
    return re.compile(rf"(?<!\S)(?:{pattern})(?!\S)")


def _sign(token: Token) -> str:
    if token.place:
        return "_" if token.does("that") else f"#{token.place}"
    if token.sign:
        return token.sign
    if token.does("people", "unit"):
        return "UNIT"
    if token.does("wait", "oops"):
        return ","
    if token.does("not") and not token.does("no"):
        return "NOT"
    return "AND" if token.does("and") else "" if token.acts else "_"


class Signs:
    def __init__(self, line: str) -> None:
        self.line = line

    @classmethod
    def of(cls, tokens: Sequence[Token]) -> "Signs":
        return cls(" ".join(filter(None, map(_sign, tokens))))

    def has(self, pattern: str) -> bool:
        return bool(_whole(pattern).search(self.line))

    def take(self, pattern: str, leave: str = "_") -> list[re.Match[str]]:
        found = list(_whole(pattern).finditer(self.line))
        self.rewrite(pattern, lambda _: leave)
        return found

    def rewrite(self, pattern: str, into: Callable[[re.Match[str]], str]) -> None:
        self.line = " ".join(_whole(pattern).sub(into, self.line).split())
