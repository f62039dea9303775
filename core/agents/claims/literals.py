"""Prices, numbers, links and addresses, which a reply must take from its sources as they are."""

import calendar
import re

from core.research.figures import Figure, figures, missing_figures

_LINK = re.compile(
    r"(?:https?://|mailto:)[^\s<>\"]+"
    r"|(?<![\w.@-])(?:[\w.+-]{1,64}@)?(?:[a-zA-Z\d-]{1,63}\.){1,8}[a-z]{2,24}\b(?:[/?#][^\s<>\"]*)?"
)
_NUMBERING = re.compile(r"^\W*\d\d?[.)] |\[\d\]", re.MULTILINE)
_TIME = re.compile(r"\b(\d\d?)(?:[:h](\d\d)(?: ?([ap])\.?m\b)?| ?([ap])\.?m\b|h\b)", re.IGNORECASE)
_MONTHS = {name[:3]: name for name in calendar.month_name[1:]}
_SHORT_MONTH = re.compile(rf"\b({'|'.join(_MONTHS)})t?\.?(?= \d)")
_AMOUNTS = {"%", "$", "€", "£"}
_YEAR = {"year", "as of"}
_FILE_NAME = re.compile(r"[\w.-]+\.(?:js|json|csv|pdf|txt|html|xml|xlsx|docx|ya?ml)")


def _address(link: str) -> str:
    site, slash, path = re.sub(r"^(?:https?://|mailto:)?(?:www\.)?|/$", "", link).partition("/")
    return site.lower() + slash + path


def _links(passage: str) -> dict[str, str]:
    """Each as written, by the address that it leads to."""
    found = (link.rstrip(".,;:!?)]}'’”»*") for link in _LINK.findall(passage.replace("](", " ")))
    found = (link for link in found if not _FILE_NAME.fullmatch(link))
    return {_address(link): link for link in found}


def _on_one_clock(time: re.Match[str]) -> str:
    hour, half = int(time[1]), (time[3] or time[4] or "").lower()
    hour = hour % 12 + 12 * (half == "p") if half else hour
    return f"{hour} h {int(time[2])}" if int(time[2] or 0) else f"{hour} h"


def prose(passage: str) -> str:
    """Without links, and with every time of day and every month written the same way."""
    dated = _SHORT_MONTH.sub(lambda found: _MONTHS[found[1]], _LINK.sub(" ", passage))
    return _TIME.sub(_on_one_clock, dated)


def _lacking_links(reply: str, sources: str) -> list[str]:
    """A source's link also bears out its page without the anchor, and its site."""
    if not (given := _links(reply)):
        return []
    held = {part for one in _links(sources) for part in (one, one.split("#")[0], one.split("/")[0])}
    return [written for address, written in given.items() if address not in held]


def _has_its_unit(figure: Figure, sources: str) -> bool:
    """As "5 days" in "5 working days", and "1,000 seats" in "100 seats, or 1,000 on Scale"."""
    if figure.unit in {*_AMOUNTS, "month"}:
        return False
    units = {one.unit for one in figures(sources) if one.value == figure.value}
    further_on = rf"(?<![\w.,]){re.escape(figure.written)}[ -][^\W\d]+ {re.escape(figure.unit)}"
    return "" in units or {figure.unit, *units} >= _YEAR or bool(re.search(further_on, sources))


def _lacking_figures(said: str, sources: str, told: str) -> list[str]:
    # The sources are read only if need be: most sentences state no figure.
    if not (figures(said) and (missing := missing_figures(said, sources := prose(sources)))):
        return []
    # Where the sources give a figure of that kind, theirs holds: it may have been edited since.
    theirs = {*_AMOUNTS, *(one.unit for one in figures(sources))} - {"", "month", *_YEAR}
    repeated = {(one.value, one.unit) for one in figures(prose(told)) if one.unit not in theirs}
    return [
        str(one).lower()
        for one in figures(said)
        if one.written in missing
        and not ((one.value, one.unit) in repeated or _has_its_unit(one, sources))
    ]


def lacking(reply: str, sources: str, told: str = "") -> list[str]:
    """The reply's prices, numbers, links and addresses that the sources lack.

    $14 is not borne out by 14 days. What was `told` before may be repeated, but for a price.
    """
    missing = _lacking_figures(prose(_NUMBERING.sub("", reply)), sources, told)
    return list(dict.fromkeys([*missing, *_lacking_links(reply, f"{sources}\n{told}")]))
