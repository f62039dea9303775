"""Engagement, depth and conversion, from the stored events."""

from dataclasses import dataclass
from datetime import datetime, time, timedelta
from typing import Literal
from zoneinfo import ZoneInfo

import pandas as pd
from pydantic import BaseModel, computed_field
from sqlalchemy import case, func, select

from core import clock
from core.accounts.access import Actor, Right
from core.analytics.tables import events
from core.clients.registry import find_client
from core.config import cascade
from core.conversations.tables import conversations
from core.services import Services

Grain = Literal["day", "week", "month"]

DEFINITIONS = {
    "engagement": "Visitors who sent a message ÷ visitors who saw the chat. Whoever wrote "
    "counts as having seen it. Unknown until the site reports views.",
    "depth": "Visitor messages ÷ conversations.",
    "engaged": "Conversations with two or more visitor messages ÷ conversations.",
    "conversion": "Conversations with a demo request, an email address or a conversion "
    "reported by the site ÷ conversations.",
}
_LABELS = {"day": "%Y-%m-%d", "week": "%G-W%V", "month": "%Y-%m"}


def _rate(part: int, whole: int) -> float | None:
    return part / whole if whole else None


class Figures(BaseModel):
    """Counts, and rates that are pure functions of them. A rate that has no basis is None."""

    period: str
    visitors: int
    views_reported: bool
    visitors_who_wrote: int
    conversations: int
    messages: int
    engaged_conversations: int
    converted_conversations: int
    simulated: bool

    @computed_field  # type: ignore[prop-decorator]
    @property
    def engagement(self) -> float | None:
        return _rate(self.visitors_who_wrote, self.visitors) if self.views_reported else None

    @computed_field  # type: ignore[prop-decorator]
    @property
    def depth(self) -> float | None:
        return _rate(self.messages, self.conversations)

    @computed_field  # type: ignore[prop-decorator]
    @property
    def engaged(self) -> float | None:
        return _rate(self.engaged_conversations, self.conversations)

    @computed_field  # type: ignore[prop-decorator]
    @property
    def conversion(self) -> float | None:
        return _rate(self.converted_conversations, self.conversations)


@dataclass(frozen=True)
class Funnel:
    total: Figures
    periods: list[Figures]
    timezone: str


def _figures(period: str, facts: pd.DataFrame) -> Figures:
    talks = facts[facts["messages"] > 0]
    return Figures(
        period=period,
        visitors=facts["visitor"].nunique(),
        views_reported=len(talks) < len(facts),
        visitors_who_wrote=talks["visitor"].nunique(),
        conversations=len(talks),
        messages=int(talks["messages"].sum()),
        engaged_conversations=int((talks["messages"] >= 2).sum()),
        converted_conversations=int((talks["conversions"] > 0).sum()),
        simulated=bool(facts["simulated"].any()),
    )


def read_funnel(
    services: Services, actor: Actor, slug: str, by: Grain, days: int | None = None
) -> Funnel:
    """A conversation counts once, on the day it began in the client's time zone."""
    event = events.c
    talks = (
        select(
            conversations.c.started_at,
            conversations.c.visitor_id,
            conversations.c.channel == "demo",
            func.count(case((event.type == "message", 1))),
            func.count(case((event.type == "conversion", 1))),
        )
        .join_from(conversations, events, event.conversation_id == conversations.c.id)
        .group_by(conversations.c.id)
    )
    views = select(event.created_at, event.visitor_id, event.simulated).where(event.type == "view")

    with services.db.read() as db:
        client = find_client(db, actor, Right.MEASURE, slug)
        timezone = cascade.resolve(services, db, cascade.Scope(client.id)).config.timezone
        zone = ZoneInfo(timezone)
        if days is not None:
            first_day = clock.now().astimezone(zone).date() - timedelta(days=days - 1)
            since = datetime.combine(first_day, time(), zone)
            talks = talks.where(conversations.c.started_at >= since)
            views = views.where(event.created_at >= since)
        rows = [
            tuple(row) for row in db.execute(talks.where(conversations.c.client_id == client.id))
        ]
        rows += [(*row, 0, 0) for row in db.execute(views.where(event.client_id == client.id))]

    facts = pd.DataFrame(rows, columns=["at", "visitor", "simulated", "messages", "conversions"])
    labels = pd.to_datetime(facts["at"], utc=True).dt.tz_convert(zone).dt.strftime(_LABELS[by])
    periods = [_figures(str(label), part) for label, part in facts.groupby(labels)]
    return Funnel(_figures("total", facts), periods, timezone)
