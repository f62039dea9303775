"""Storing a demo client's past. Every step can be repeated."""

from datetime import timedelta
from zoneinfo import ZoneInfo

from sqlalchemy import select, update

from core.accounts.access import SYSTEM
from core.analytics.facts import add_conversations, add_views
from core.analytics.keys import DAY, day_of, moment_of
from core.analytics.packs import pack_stale
from core.analytics.tables import conversation_facts
from core.clients.registry import Client, ensure_site
from core.config import cascade
from core.config.editing import edit_config
from core.config.tables import config_versions
from core.demo.described import History
from core.demo.drawing import DAYS, Day, Traffic
from core.experiments import simulated
from core.experiments.tables import experiments
from core.services import Services
from core.storage.database import lock

_fact = conversation_facts.c


def publish_changes(services: Services, client: Client, history: History) -> None:
    """Real edits, dated back so that they show on the funnel's time axis."""
    for change in history.publishes:
        changes = {tuple(path.split(".")): value for path, value in change.settings.items()}
        edit_config(services, SYSTEM, client.slug, changes=changes, note=change.note)
    ours = update(config_versions).filter_by(client_id=client.id, author=SYSTEM.name)
    with services.db.write() as db:
        db.execute(ours.values(created_at=client.created_at - timedelta(DAYS + 1)))
        for change in history.publishes:
            published_at = client.created_at - timedelta(change.days_ago)
            db.execute(ours.filter_by(note=change.note).values(created_at=published_at))
        for place in history.places:
            if place.site:
                ensure_site(db, SYSTEM, client, place.site)


def _store_day(services: Services, client: Client, day: Day) -> None:
    """A day at a time, so that a chat turn never waits long for the database."""
    stored = select(_fact.id).filter_by(client_id=client.id, thread=day.talks[0]["thread"])
    with services.db.write() as db:
        lock(db, f"demo/{client.id}")
        if db.scalar(stored) is None:
            add_conversations(db, client.id, day.talks)
            add_views(db, client.id, day.views, simulated=True)


def add_history(services: Services, client: Client, history: History) -> bool:
    """False if the process is closing, and the rest is left for its next start."""
    with services.db.read() as db:
        zone = ZoneInfo(cascade.config_of(services, db, client.id).timezone)
        stored = set(db.scalars(select(experiments.c.key).filter_by(client_id=client.id)))
    # From midnight, so that the hour of the first start has no say in who is in an experiment.
    midnight = moment_of(day_of(client.created_at) * DAY)
    makers = (simulated.without_effect, simulated.with_effect) if history.experiments else ()
    trials = [make(midnight) for make in makers]
    for day in Traffic(client.id, history, trials).days(client.created_at.astimezone(zone)):
        if services.closing.is_set():
            return False
        if day.talks:
            _store_day(services, client, day)
    pack_stale(services, client.id)
    for trial in trials:
        if trial.key not in stored:
            trial.store(services, client.slug)
    return True
