"""The chat model's one job in an order or a booking: putting odd words into plain ones."""

import re

from core.agents.brief import Brief
from core.commerce.shelf import Shelf
from core.models.chat import ChatError

_NAMES_SHOWN = 60
_LONGEST = 300


def restated(brief: Brief, shelf: Shelf) -> str:
    """Empty if there is no model, it fails, or it changes a figure that the customer typed."""
    if not brief.may_word:
        return ""
    names = [one.name for one in shelf.products.values()]
    names = [*(one.name for one in shelf.resources.values()), *names][:_NAMES_SHOWN]
    task = (
        "Do not answer the customer. Rewrite their last message in plain words, on one line. "
        "Keep its days, times and quantities as they are, and add nothing. Where it means one of "
        f"these, use that name: {'; '.join(names)}."
    )
    try:
        said = brief.ask(brief.prompt(task)).text.strip()
    except ChatError:
        return ""
    kept = set(re.findall(r"\d+", brief.message)) <= set(re.findall(r"\d+", said))
    return said if kept and len(said) <= _LONGEST else ""
