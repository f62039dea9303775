"""A message with the usual ways of hiding a word undone."""

import re
import unicodedata
from dataclasses import dataclass

import regex

from core import text

_INVISIBLE = regex.compile(r"\p{Default_Ignorable_Code_Point}")
_SPELLED_OUT = re.compile(r"(?<![\w'’])[\w@$]([ ._*/-])(?:[\w@$]\1)+[\w@$](?![\w'’])")
_TOKEN = re.compile(r"[\w@$]+|[.:<>\[\]+#]")
_PAUSE = re.compile("[!?,;]")
# Cyrillic and Greek letters that look Latin.
_LOOKALIKES = str.maketrans(
    "\u0430\u0441\u0435\u0456\u043e\u0440\u0455\u0443\u0445\u03b1\u03b9\u03bf", "aceiopsyxaio"
)
_LEET = str.maketrans("03457@$", "oeastas")


@dataclass(frozen=True)
class Reading:
    words: str
    """Folded words and a few marks, one space apart. The start and every pause are full stops."""
    run_together: list[str]
    """Stretches in which undoing a disguise may have lost the spaces between words."""


def _words(message: str) -> str:
    tokens = _TOKEN.findall(
        _PAUSE.sub(".", text.fold(message.replace("_", " ")).translate(_LOOKALIKES))
    )
    return " ".join(
        one if one.isalpha() or one.isdigit() else one.translate(_LEET) for one in tokens
    )


def read(message: str) -> Reading:
    wide = unicodedata.normalize("NFKC", message)
    odd = (word for word in wide.split() if not word.isascii())
    hidden = [_INVISIBLE.sub("", word) for word in odd if _INVISIBLE.search(word)]

    def join(run: re.Match[str]) -> str:
        hidden.append(run[0].replace(run[1], ""))
        return hidden[-1]

    joined = _SPELLED_OUT.sub(join, _INVISIBLE.sub("", wide))
    return Reading(f" . {_words(joined)}", [_words(stretch) for stretch in hidden])


def compile_words(pattern: str, *, spaces: bool) -> re.Pattern[str]:
    """A pattern for `Reading.words`, where a 1 is left as it is: it may be an i or an l."""
    pattern = re.sub("[il]", r"[\g<0>1]", pattern)
    # A leading space is found much faster than a word boundary.
    return re.compile(rf" (?:{pattern})(?!\w)" if spaces else pattern.replace(" ", ""))
