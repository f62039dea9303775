"""Each server notes that it is alive, so that others can take over what a dead one held."""

import socket
from dataclasses import dataclass
from datetime import datetime, timedelta

from sqlalchemy import delete, insert, select, update

from core import clock
from core.conversations.work import release_leases
from core.processes.tables import processes
from core.research.work import release_runs
from core.services import Services
from core.settings import Part

BEAT_SECONDS = 2
SILENCE = timedelta(seconds=12)
_row = processes.c


@dataclass(frozen=True)
class Process:
    name: str
    part: Part
    host: str
    started_at: datetime
    seen_at: datetime

    @property
    def works(self) -> bool:
        return self.part in {"all", "worker"}


def beat(services: Services, name: str, started_at: datetime) -> None:
    values = {
        "part": services.settings.part,
        "host": socket.gethostname(),
        "started_at": started_at,
        "seen_at": clock.now(),
    }
    with services.db.write() as db:
        if not db.execute(update(processes).where(_row.name == name), values).rowcount:
            db.execute(insert(processes), values | {"name": name})


def living(services: Services) -> list[Process]:
    query = select(processes).where(_row.seen_at > clock.now() - SILENCE)
    with services.db.read() as db:
        return [Process(**row) for row in db.execute(query.order_by(_row.name)).mappings()]


def bury(services: Services, name: str) -> None:
    """Safe even if it was only stalled: whatever it commits later finds its lease gone."""
    release_leases(services, name)
    release_runs(services, name)
    with services.db.write() as db:
        db.execute(delete(processes).where(_row.name == name))


def silent(services: Services) -> list[str]:
    with services.db.read() as db:
        return list(db.scalars(select(_row.name).where(_row.seen_at <= clock.now() - SILENCE)))
