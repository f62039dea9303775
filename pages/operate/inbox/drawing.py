"""The inbox's HTML. The templates escape all that they show."""

from datetime import datetime
from functools import cache
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from core import clock
from core.commerce.money import spell
from core.languages import languages
from core.reviews.causes import CAUSES
from core.reviews.inbox import past_tense
from core.reviews.records import ChatReview, Review
from core.text import counted
from pages.parts import chat, draw, replies, whatsapp
from pages.parts.draw import Tag, Tone

KINDS = {"chat": "Chat", "research": "Research", "outside": "Outside app"}
_TONES: dict[str, Tone] = {
    "requested": "info",
    "follow_up": "info",
    "approval": "info",
    "outside": "info",
    "failed": "bad",
    "unsupported": "bad",
}
_PRIORITIES: dict[str, Tone] = {"urgent": "bad", "high": "warn", "low": "plain"}


def tags(review: Review) -> list[Tag]:
    cause: Tag = (CAUSES.get(review.cause, review.cause), _TONES.get(review.cause, "warn"))
    found: list[Tag | None] = []
    if tone := _PRIORITIES.get(review.priority):
        found.append((review.priority.capitalize(), tone))
    if isinstance(review, ChatReview):
        is_case = review.details.summary and not review.details.proposal
        found += [("Support case", "warn") if is_case else cause]
        found += [chat.channel_tag(review.channel)]
    else:
        found += [cause, ("Research", "info") if review.kind == "research" else None]
    found.append(("Error", "bad") if review.error else None)
    return [tag for tag in found if tag]


def _minutes(moment: datetime) -> str:
    """Never seconds, which would redraw the queue at every look."""
    seconds = abs((moment - clock.now()).total_seconds())
    return "1 min" if seconds < 90 else draw.span_of(seconds)


def standing(review: Review) -> Tag:
    if review.decided_at:
        return (f"{_minutes(review.decided_at)} ago", "plain")
    if review.snoozed and review.snoozed_until:
        return (f"Back in {_minutes(review.snoozed_until)}", "plain")
    if review.due_at is None:
        return (f"Waiting {_minutes(review.created_at)}", "plain")
    if review.due_at <= clock.now():
        return (f"Overdue {_minutes(review.due_at)}", "bad")
    return (f"Due in {_minutes(review.due_at)}", "plain")


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=FileSystemLoader(Path(__file__).with_name("templates")),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.globals.update(
        tags=tags,
        standing=standing,
        whatsapp=whatsapp,
        replies=replies,
        caption=chat.caption,
        web_link=draw.link,
        past_tense=past_tense,
        counted=counted,
        money=spell,
        local=draw.local,
        kinds=KINDS,
        causes=CAUSES,
        languages={code: one.name for code, one in languages().items()},
    )
    return environment


def render(template: str, macro: str, *arguments: Any, **named: Any) -> str:
    module = _environment().get_template(f"{template}.html").module
    return str(getattr(module, macro)(*arguments, **named))
