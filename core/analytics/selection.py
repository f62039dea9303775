"""Choosing facts: whose, of which days in each client's time zone, and under which filters."""

from dataclasses import dataclass, replace
from datetime import date, datetime, time, timedelta
from typing import Literal
from zoneinfo import ZoneInfo

import numpy as np
from pydantic import BaseModel
from sqlalchemy import select

from core import clock
from core.accounts.access import Actor, Right
from core.analytics import packs
from core.analytics.columns import Array, Columns, join
from core.analytics.facts import Kind
from core.analytics.keys import micros, moment_of
from core.analytics.publishes import Publish, list_publishes, with_versions
from core.analytics.tables import uncounted_visitors
from core.clients.registry import find_client
from core.clients.tables import clients
from core.config import cascade
from core.demo.marks import is_demo
from core.errors import InvalidError, NotFoundError
from core.services import Services

Dimension = Literal["client", "site", "channel", "language", "intent", "version"]
FIRST_DAY, LAST_DAY = date(2000, 1, 1), date(2099, 12, 31)
_DAY = timedelta(days=1)


class Filters(BaseModel, frozen=True):
    """None takes all. "(none)" takes those that have no such value."""

    since: date | None = None
    until: date | None = None
    site: str | None = None
    channel: str | None = None
    language: str | None = None
    intent: str | None = None
    version: str | None = None

    @property
    def chosen(self) -> dict[str, str]:
        """An empty value, as a form sends it, takes all as well."""
        given = self.model_dump(exclude={"since", "until"})
        return {name: value for name, value in given.items() if value}


@dataclass(frozen=True)
class Facts:
    """Both are in order of `day`, the ordinal of the date in the client's time zone."""

    talks: Columns
    views: Columns

    @property
    def simulated(self) -> bool:
        return bool(self.talks["simulated"].any() or self.views["simulated"].any())

    def between(self, first: date, last: date) -> "Facts":
        # In the column's own type, or NumPy would convert the whole column for each search.
        ends = np.array([first.toordinal(), last.toordinal() + 1], np.int32)
        talks, views = (
            one.take(slice(*np.searchsorted(one["day"], ends))) for one in (self.talks, self.views)
        )
        return Facts(talks, views)

    def where(self, name: str, value: str) -> "Facts":
        """A view has no language and no intent, so a filter on those leaves none."""
        seen = self.views.among(name, [value]) if name in self.views.labels else slice(0)
        return Facts(self.talks.take(self.talks.among(name, [value])), self.views.take(seen))

    def filtered(self, filters: Filters) -> "Facts":
        facts = self
        for name, value in filters.chosen.items():
            facts = facts.where(name, value)
        return facts

    def values(self, name: str) -> list[str]:
        """Those with the most conversations first."""
        seen = self.views.counts(name) if name in self.views.labels else {}
        return list(dict.fromkeys([*self.talks.counts(name), *seen]))

    def days(self) -> tuple[date, date] | None:
        ends = [int(one["day"][n]) for one in (self.talks, self.views) if len(one) for n in (0, -1)]
        return (date.fromordinal(min(ends)), date.fromordinal(max(ends))) if ends else None


@dataclass(frozen=True)
class Source:
    """One client, with the settings under which its facts are read."""

    id: int
    slug: str
    zone: ZoneInfo
    window_days: int
    publishes: list[Publish]
    uncounted: Array

    def midnight(self, day: date) -> int:
        return micros(datetime.combine(day, time(), self.zone))

    def local_days(self, at: Array) -> Array:
        if not len(at):
            return np.zeros(0, np.int32)
        first, last = (moment_of(int(at[n])).astimezone(self.zone).toordinal() for n in (0, -1))
        days = np.arange(first, last + 1, dtype=np.int32)
        starts = np.searchsorted(at, [self.midnight(date.fromordinal(n)) for n in days.tolist()])
        return np.repeat(days, np.diff(starts, append=len(at)))


@dataclass(frozen=True)
class Selection:
    services: Services
    sources: list[Source]
    filters: Filters
    today: date
    cut_off: datetime | None = None

    @property
    def timezone(self) -> str:
        zones = {source.zone.key for source in self.sources}
        return zones.pop() if len(zones) == 1 else "each client's time zone"

    def before(self) -> "Selection | None":
        """As many days, ending at the same time of day: half a day is not set against a whole."""
        since, until = self.filters.since, min(self.filters.until or self.today, self.today)
        if since is None or since > until:
            return None
        length = until - since + _DAY
        earlier = self.filters.model_copy(update={"since": since - length, "until": since - _DAY})
        cut_off = clock.now() - length if until == self.today else None
        return replace(self, filters=earlier, cut_off=cut_off)

    def publishes_of(self, source: Source) -> list[Publish]:
        """Among several clients, each is named with its own."""
        prefix = f"{source.slug} " if len(self.sources) > 1 else ""
        return [replace(one, id=prefix + one.id) for one in source.publishes]

    def _load(self, source: Source, kind: Kind, *, versions: bool) -> Columns:
        start = source.midnight(self.filters.since or FIRST_DAY - _DAY)
        end = source.midnight((self.filters.until or LAST_DAY + _DAY) + _DAY)
        end = min(end, micros(self.cut_off)) if self.cut_off else end
        found = packs.load(self.services, source.id, kind, start, end)
        if len(source.uncounted):
            nearest = np.searchsorted(source.uncounted, found["visitor"])
            found = found.take(source.uncounted.take(nearest, mode="clip") != found["visitor"])
        found = found.plus("day", source.local_days(found["at"]))
        found = found.plus("client", np.zeros(len(found), np.uint8), [source.slug])
        if kind == "talks":
            found = found.plus("converted", found["lag"] <= source.window_days * 86_400)
        if versions or self.filters.version:
            found = with_versions(found, self.publishes_of(source))
        return found

    def columns(self, kind: Kind, *, versions: bool = False) -> Columns:
        """Of the days chosen. The other filters are yet to be applied."""
        found = join([self._load(source, kind, versions=versions) for source in self.sources])
        return (
            found if len(self.sources) == 1 else found.take(np.lexsort((found["at"], found["day"])))
        )

    def talks(self, *, versions: bool = False) -> Columns:
        talks = self.columns("talks", versions=versions)
        return Facts(talks, talks.take(slice(0))).filtered(self.filters).talks


def select_facts(
    services: Services, actor: Actor, slug: str | None, filters: Filters, days: int | None = None
) -> Selection:
    """No slug takes all of the actor's clients, but never adds the demo's to real ones.

    `days` takes the last so many, today included.
    """
    query = select(clients.c.id, clients.c.slug).where(actor.scope(Right.MEASURE, clients.c.id))
    query = query.order_by(clients.c.id)
    uncounted = select(uncounted_visitors.c.visitor).order_by(uncounted_visitors.c.visitor)
    sources = []
    with services.db.read() as db:
        if slug is not None:
            query = query.where(clients.c.id == find_client(db, actor, Right.MEASURE, slug).id)
        real = db.execute(query.where(~is_demo(clients.c.id))).all()
        for client_id, name in real or db.execute(query).all():
            config = cascade.config_of(services, db, client_id)
            keys = db.scalars(uncounted.where(uncounted_visitors.c.client_id == client_id)).all()
            zone, window = ZoneInfo(config.timezone), config.funnel.conversion_days
            publishes = list_publishes(db, client_id)
            sources.append(
                Source(client_id, name, zone, window, publishes, np.array(keys, np.int64))
            )
    if not sources:
        raise NotFoundError("There are no clients yet.")

    today = max(clock.now().astimezone(source.zone).date() for source in sources)
    if days is not None:
        if not 1 <= days <= (today - FIRST_DAY).days:
            raise InvalidError(f"A period has at least one day, and none before {FIRST_DAY.year}.")
        filters = filters.model_copy(update={"since": today - (days - 1) * _DAY, "until": today})
    if not FIRST_DAY <= (filters.since or FIRST_DAY) <= (filters.until or LAST_DAY) <= LAST_DAY:
        raise InvalidError(
            f"The days must lie between {FIRST_DAY.year} and {LAST_DAY.year}, "
            "and the first cannot be after the last."
        )
    return Selection(services, sources, filters, today)
