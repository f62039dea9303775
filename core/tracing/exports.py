"""What pages know of the export: where a trace is in Langfuse, and what did not get there."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Literal

from pydantic import BaseModel
from sqlalchemy import bindparam, delete, func, insert, select

from core import clock
from core.accounts.access import Actor, Right
from core.clients.tables import clients
from core.services import Services
from core.settings import Settings
from core.tracing.tables import export_losses

CLOUD = "https://cloud.langfuse.com"
KEPT_DAYS = 7
_lost = export_losses.c


@dataclass(frozen=True)
class Loss:
    client: str
    trace_id: str
    outcome: Literal["failed", "dropped"]
    reason: str


class Losses(BaseModel):
    failed: int
    dropped: int
    reason: str
    """Of the latest."""
    latest: datetime


def is_exporting(settings: Settings) -> bool:
    return bool(settings.langfuse_public_key and settings.langfuse_secret_key)


def langfuse_link(settings: Settings, trace_id: str) -> str | None:
    """Langfuse forwards this address to the trace's project, so none need be looked up."""
    base = (settings.langfuse_base_url or CLOUD).rstrip("/")
    return f"{base}/trace/{trace_id}" if is_exporting(settings) else None


def _oldest_kept() -> datetime:
    return clock.now() - timedelta(days=KEPT_DAYS)


def record_losses(services: Services, losses: Sequence[Loss]) -> None:
    client_id = select(clients.c.id).where(clients.c.slug == bindparam("client")).scalar_subquery()
    adding = insert(export_losses).values(client_id=client_id, created_at=clock.now())
    with services.db.write() as db:
        db.execute(delete(export_losses).where(_lost.created_at < _oldest_kept()))
        db.execute(adding, [vars(loss) for loss in losses])


def read_losses(services: Services, actor: Actor, trace_id: str | None = None) -> Losses | None:
    """Of the last `KEPT_DAYS`."""
    seen = [actor.scope(Right.READ, _lost.client_id), _lost.created_at >= _oldest_kept()]
    if trace_id:
        seen.append(_lost.trace_id == trace_id)
    counting = select(_lost.outcome, func.count()).where(*seen).group_by(_lost.outcome)
    last = select(_lost.reason, _lost.created_at).where(*seen).order_by(_lost.created_at.desc())
    with services.db.read() as db:
        if (latest := db.execute(last.limit(1)).first()) is None:
            return None
        counts = {"failed": 0, "dropped": 0} | dict(db.execute(counting).all())
    return Losses(**counts, reason=latest.reason, latest=latest.created_at)
