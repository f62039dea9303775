"""Prices, numbers, links and addresses, which a reply must take from its sources as they are."""

import re

from core.research.figures import figures, missing_figures

_LINK = re.compile(
    r"(?:https?://|mailto:)[^\s<>\"]+"
    r"|(?<![\w.@-])(?:[\w.+-]{1,64}@)?(?:[a-zA-Z\d-]{1,63}\.){1,8}[a-z]{2,24}\b(?:[/?#][^\s<>\"]*)?"
)
_NUMBERING = re.compile(r"^\W*\d\d?[.)] |\[\d\]", re.MULTILINE)
_TIME = re.compile(r"\b(\d\d?)(?:[:h](\d\d)(?: ?([ap])\.?m\b)?| ?([ap])\.?m\b|h\b)", re.IGNORECASE)
_FILE_NAME = re.compile(r"[\w.-]+\.(?:js|json|csv|pdf|txt|html|xml|xlsx|docx|ya?ml)")


def _links(passage: str) -> dict[str, str]:
    """Each as written, by the address that it leads to."""
    found = (link.rstrip(".,;:!?)]}'’”»*") for link in _LINK.findall(passage.replace("](", " ")))
    found = (link for link in found if not _FILE_NAME.fullmatch(link))
    return {re.sub(r"^(?:https?://|mailto:)?(?:www\.)?|/$", "", link): link for link in found}


def _on_one_clock(time: re.Match[str]) -> str:
    hour, half = int(time[1]), (time[3] or time[4] or "").lower()
    hour = hour % 12 + 12 * (half == "p") if half else hour
    return f"{hour} h {int(time[2])}" if int(time[2] or 0) else f"{hour} h"


def prose(passage: str) -> str:
    """Without links, and with every time of day written the same way."""
    return _TIME.sub(_on_one_clock, _LINK.sub(" ", passage))


def lacking(reply: str, sources: str) -> list[str]:
    """The reply's prices, numbers, links and addresses that the sources lack.

    $14 is not borne out by 14 days.
    """
    # The sources are read only if need be: most sentences state neither a link nor a figure.
    held = _links(sources) if (given := _links(reply)) else {}
    links = [written for address, written in given.items() if address not in held]
    said = prose(_NUMBERING.sub("", reply))
    named = {one.written: str(one).lower() for one in figures(said)}
    missing = missing_figures(said, prose(sources)) if named else []
    if missing:
        # In "100 requests on Team and 1,000 on Scale", the second has the unit of the first.
        bare = {one.value for one in figures(prose(sources)) if not one.unit}
        counts = (one for one in figures(said) if one.unit.isalpha() and one.unit != "month")
        borne_out = {one.written for one in counts if one.value in bare}
        missing = [one for one in missing if one not in borne_out]
    return list(dict.fromkeys([*(named[written] for written in missing), *links]))
