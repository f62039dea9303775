"""Holding a worded reply to its sources."""

import re
from collections.abc import Callable

from core.research.figures import figures, missing_figures

NO_ANSWER = "NO_ANSWER"

_LINK = re.compile(
    r"(?:https?://|mailto:)[^\s<>\"]+"
    r"|(?<![\w.@-])(?:[\w.+-]{1,64}@)?(?:[a-zA-Z\d-]{1,63}\.){1,8}[a-z]{2,24}\b(?:[/?#][^\s<>\"]*)?"
)
_CODE = re.compile(r"```.*?(?:```|$)", re.DOTALL)
_NUMBERING = re.compile(r"^\W*\d\d?[.)] |\[\d\]", re.MULTILINE)
_TIME = re.compile(r"\b(\d\d?)(?:[:h](\d\d)(?: ?([ap])\.?m\b)?| ?([ap])\.?m\b|h\b)", re.IGNORECASE)
_FILE_NAME = re.compile(r"[\w.-]+\.(?:js|json|csv|pdf|txt|html|xml|xlsx|docx|ya?ml)")
_SENTENCES = re.compile(r".*(?:[^\d\s][.!?]\s|\n)", re.DOTALL)


def _links(passage: str) -> dict[str, str]:
    """Each as written, by the address that it leads to."""
    found = (link.rstrip(".,;:!?)]}'’”»*") for link in _LINK.findall(passage.replace("](", " ")))
    found = (link for link in found if not _FILE_NAME.fullmatch(link))
    return {re.sub(r"^(?:https?://|mailto:)?(?:www\.)?|/$", "", link): link for link in found}


def _on_one_clock(time: re.Match[str]) -> str:
    hour, half = int(time[1]), (time[3] or time[4] or "").lower()
    hour = hour % 12 + 12 * (half == "p") if half else hour
    return f"{hour} h {int(time[2])}" if int(time[2] or 0) else f"{hour} h"


def _prose(passage: str) -> str:
    return _TIME.sub(_on_one_clock, _LINK.sub(" ", passage))


def unsupported(reply: str, sources: str, *, code: bool = False) -> list[str]:
    """The reply's prices, numbers, links and addresses that the sources lack.

    $14 is not borne out by 14 days. With `code`, fenced blocks are exempt.
    """
    reply = _CODE.sub(" ", reply) if code else reply
    # The sources are read only if need be: most sentences state neither a link nor a figure.
    held = _links(sources) if (given := _links(reply)) else {}
    links = [written for address, written in given.items() if address not in held]
    prose = _prose(_NUMBERING.sub("", reply))
    named = {one.written: str(one).lower() for one in figures(prose)}
    missing = missing_figures(prose, _prose(sources)) if named else []
    return list(dict.fromkeys([*(named[written] for written in missing), *links]))


def says_no_answer(reply: str) -> bool:
    return NO_ANSWER in reply


def checked_stream(sources: str, on_text: Callable[[str], None]) -> Callable[[str], None]:
    """Passes on whole sentences, and none after one that would get the reply held."""
    waiting, stopped = "", False

    def receive(piece: str) -> None:
        nonlocal waiting, stopped
        waiting += piece
        if not stopped and (whole := _SENTENCES.match(waiting)):
            stopped = says_no_answer(whole[0]) or bool(unsupported(whole[0], sources))
            waiting = waiting[whole.end() :]
            if not stopped:
                on_text(whole[0])

    return receive
