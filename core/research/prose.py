"""What a model writes in its own words may name nothing that its evidence lacks."""

import re

from core import text
from core.knowledge.keywords import stems
from core.research import vocabulary
from core.research.figures import figures, missing_figures
from core.research.passages import locate

# Anything with a scheme, an @, or a dot between letters, but not "e.g." or "U.S.".
_LINK = re.compile(r"(?:\w+://|[\w.+-]+@)\S*\w|[\w-]{2,}(?:\.[^\W\d_]{2,})+(?:/\S*\w)?")
_QUOTED = re.compile(
    r"[“”\"«„`「『]([^“”\"»`」』]+)[“”\"»`」』]|(?<!\w)['‘]([^'’]+ [^'’]+)['’](?!\w)"
)
_CODE = re.compile(r"[^\W\d_]+-?\d\w*")
_NAME = re.compile(r"(?<=[^.!?:\s])\s+\(?([A-Z]\w+)|\b([A-Z]\w*[A-Z]\w*)")
_NUMBERS = r"#?\d{1,2}(?:(?:,| and|, and|[-–]) ?\d{1,2})*"
_MARKS = re.compile(rf"\s*[\[(](?:see )?(?:(?:findings?|sources?) )?{_NUMBERS}[\])]", re.I)
_MENTION = re.compile(rf"\b(findings?|sources?) {_NUMBERS}\b(?!%)", re.I)


def without_marks(statement: str) -> str:
    """A model's own numbers would pass for the report's, which code gives."""

    def unnumbered(found: re.Match[str]) -> str:
        noun = found[1].lower()
        phrase = f"{'some' if noun.endswith('s') else 'one'} {noun}"
        return phrase.capitalize() if found[1][0].isupper() else phrase

    return _MENTION.sub(unnumbered, _MARKS.sub("", statement)).strip()


def _quotations(statement: str) -> list[str]:
    """One word in quotation marks is emphasis."""
    quoted = (double or single for double, single in _QUOTED.findall(statement))
    return [part.rstrip(",;") for part in quoted if len(part.split()) > 1]


def invented_text(statement: str, evidence: str) -> list[str]:
    """The links, addresses and quotations that the evidence lacks."""
    cited = [*_LINK.findall(statement), *_quotations(statement)]
    return [part for part in cited if locate(part, evidence) is None]


def _invented_amounts(statement: str, quotes: str, known: str) -> list[str]:
    """Figures, words such as "half", and codes such as x10."""
    alone = re.findall(r"(?<![\w-])\w+(?![\w-])", text.fold(statement))
    vague = set(alone) & vocabulary.vague_amounts() - set(text.words(quotes))
    codes = set(_CODE.findall(text.fold(statement))) - set(_CODE.findall(text.fold(known)))
    return [*missing_figures(statement, quotes), *sorted(vague | codes)]


def _invented_names(statement: str, known: str) -> list[str]:
    """As in "according to Harvard". A capital at the start of a sentence tells nothing."""
    held = stems(known)
    names = (inside or capitals for inside, capitals in _NAME.findall(statement))
    return [name for name in names if name not in known and not stems(name) <= held]


def inventions(statement: str, quotes: str, setting: str) -> list[str]:
    """Amounts must be in the quotes. Names and links may also be in titles or the question."""
    known = f"{quotes}\n{setting}"
    return [
        *_invented_amounts(statement, quotes, known),
        *invented_text(statement, known),
        *_invented_names(statement, known),
    ]


def poses_as_evidence(line: str, question: str) -> bool:
    """For a plan, which may well speak of "12 months" or "Fly.io" but has nothing to cite yet."""
    addresses = [link for link in _LINK.findall(line) if re.search(r"[/@]|^www\.", link)]
    if any(locate(part, question) is None for part in [*addresses, *_quotations(line)]):
        return True
    amounts = {one.written for one in figures(line) if one.unit in {"%", "$", "€", "£"}}
    return bool(amounts & set(missing_figures(line, question)))
