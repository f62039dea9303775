"""What a model writes in its own words may name nothing that its evidence lacks."""

import re

from core import text
from core.knowledge.keywords import stems
from core.languages import function_words
from core.research import vocabulary
from core.research.figures import missing_figures
from core.research.passages import locate

# Anything with a scheme, an @, or a dot between letters, but not "e.g." or "U.S.".
_LINK = re.compile(r"(?:\w+://|[\w.+-]+@)\S*\w|[\w-]{2,}(?:\.[^\W\d_]{2,})+(?:/\S*\w)?")
_QUOTED = re.compile(
    r"[“”\"«„`「『]([^“”\"»`」』]+)[“”\"»`」』]|(?<!\w)['‘]([^'’]+ [^'’]+)['’](?!\w)"
)
_CODE = re.compile(r"[^\W\d_]+-?\d\w*")
_NAME = re.compile(r"(?<=[^.!?:\s])\s+\(?([A-Z]\w+)|\b([A-Z]\w*[A-Z]\w*)")
# A model's own marks would pass for the report's, which code numbers.
_MARKS = re.compile(
    r"\s*[\[(](?:(?:findings?|sources?) )?#?\d{1,2}(?:(?:,| and|, and) ?\d{1,2})*[\])]", re.I
)
_MENTION = re.compile(r"\b(?:finding|source)s? #?\d{1,2}(?:(?:,| and|, and) \d{1,2})*\b(?!%)", re.I)


def without_marks(statement: str) -> str:
    return _MENTION.sub("the evidence", _MARKS.sub("", statement)).strip()


def invents_text(statement: str, evidence: str) -> bool:
    """True if it holds a link, an address or a quotation that the evidence lacks."""
    quoted = (double or single for double, single in _QUOTED.findall(statement))
    cited = [*_LINK.findall(statement), *quoted]
    return any(locate(part.rstrip(",;"), evidence) is None for part in cited)


def invents_amounts(statement: str, evidence: str, names: str = "") -> bool:
    """A figure, a word such as "half", or a code such as x10. `names` may supply a code too."""
    vague = set(text.words(statement)) & vocabulary.vague_amounts()
    codes = set(_CODE.findall(text.fold(statement)))
    return bool(
        missing_figures(statement, evidence)
        or vague - set(text.words(evidence))
        or codes - set(_CODE.findall(text.fold(f"{evidence} {names}")))
    )


def invents_names(statement: str, evidence: str) -> bool:
    """As in "according to Harvard". A capital at the start of a sentence tells nothing."""
    names = (inside or capitals for inside, capitals in _NAME.findall(statement))
    telling = " ".join(name for name in names if text.fold(name) not in function_words())
    return not stems(telling) <= stems(evidence)


def borne_out(statement: str, quotes: str, setting: str) -> bool:
    """Amounts must be in the quotes. Names and links may also be in titles or the question."""
    known = f"{quotes}\n{setting}"
    return not (
        invents_amounts(statement, quotes, setting)
        or invents_text(statement, known)
        or invents_names(statement, known)
    )
