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
_LIST_NUMBER = re.compile(r"^\W*\d\d?[.)] ", re.MULTILINE)
_SENTENCES = re.compile(r".*(?:[^\d\s][.!?]\s|\n)", re.DOTALL)


def _links(passage: str) -> dict[str, str]:
    """Each as written, by the address that it leads to."""
    found = (link.rstrip(".,;:!?)]}'’”»*") for link in _LINK.findall(passage.replace("](", " ")))
    return {re.sub(r"^(?:https?://|mailto:)?(?:www\.)?|/$", "", link): link for link in found}


def unsupported(reply: str, sources: str, *, code: bool = False) -> list[str]:
    """The reply's prices, numbers, links and addresses that the sources lack.

    $14 is not borne out by 14 days. With `code`, fenced blocks are exempt.
    """
    reply = _CODE.sub(" ", reply) if code else reply
    held = _links(sources)
    links = [written for address, written in _links(reply).items() if address not in held]
    prose = _LINK.sub(" ", _LIST_NUMBER.sub("", reply))
    missing = missing_figures(prose, _LINK.sub(" ", sources))
    named = {one.written: str(one).lower() for one in figures(prose)}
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
