"""What a report covers: the last few calendar days of one client, or of all that an actor has."""

from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from zoneinfo import ZoneInfo

from sqlalchemy import Connection, select

from core import clock
from core.accounts.access import Actor, Right
from core.clients.registry import find_client
from core.clients.tables import clients
from core.config import cascade
from core.errors import InvalidError
from core.services import Services

MOST_DAYS = 366


@dataclass(frozen=True)
class Period:
    clients: dict[int, str]
    """Slugs by id."""
    zone: ZoneInfo
    days: list[date]
    end: datetime

    def midnight(self, day: date) -> datetime:
        return datetime.combine(day, time(), self.zone)

    @property
    def start(self) -> datetime:
        return self.midnight(self.days[0])

    def before(self) -> "Period":
        """It ends at the same time of day, so that half a day is not set against a whole one."""
        back = timedelta(days=len(self.days))
        return Period(self.clients, self.zone, [day - back for day in self.days], self.end - back)


def last_days(
    services: Services, db: Connection, actor: Actor, slug: str | None, days: int
) -> Period:
    """Today included. Several clients share the global time zone."""
    if not 1 <= days <= MOST_DAYS:
        raise InvalidError(f"A period has 1 to {MOST_DAYS} days.")
    query = select(clients.c.id, clients.c.slug).where(actor.scope(Right.READ, clients.c.id))
    if slug is not None:
        query = query.where(clients.c.id == find_client(db, actor, Right.READ, slug).id)
    slugs = {row.id: row.slug for row in db.execute(query)}
    only = next(iter(slugs)) if len(slugs) == 1 else None
    zone = ZoneInfo(cascade.config_of(services, db, only).timezone)
    now = clock.now().astimezone(zone)
    return Period(slugs, zone, [now.date() - timedelta(n) for n in reversed(range(days))], now)
