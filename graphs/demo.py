"""Adding and removing the demo. Its scripted visitors go through the real graph."""

import logging
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from core.accounts.access import SYSTEM, Actor, Right
from core.analytics.events import record_view
from core.clients.registry import Client, get_client
from core.clients.templates import create_client
from core.conversations.intake import Incoming
from core.demo import marks
from core.demo.described import DemoClient, described
from core.demo.history import add_history, publish_changes
from core.demo.removing import remove_clients
from core.errors import ConflictError
from core.knowledge.entries import import_entries
from core.services import Services
from core.widget.sites import add_sample_site
from graphs.checkpoints import open_checkpoints
from graphs.desk import Desk
from graphs.routing.chat import send_message

log = logging.getLogger(__name__)


def _set_up(services: Services, slug: str, demo: DemoClient) -> Client | None:
    """None if somebody took the name for a client of their own meanwhile."""
    with suppress(ConflictError):
        create_client(services, SYSTEM, slug, demo.template, demo.name)
    client = get_client(services, SYSTEM, Right.TUNE, slug)
    if client.name != demo.name:
        marks.advance(services, slug, None, "ready")
        return None
    marks.advance(services, slug, client.id, "loading")
    if demo.faq:
        import_entries(services, SYSTEM, slug, demo.faq)
    add_sample_site(services, slug)
    publish_changes(services, client, demo.history)
    return client


def _converse(desk: Desk, client: Client, demo: DemoClient) -> None:
    for number, texts in enumerate(demo.conversations, 1):
        visitor = f"simulated-{number}"
        with desk.services.db.write() as db:
            record_view(db, client.id, visitor, channel="demo")
        for place, text in enumerate(texts):
            if desk.services.closing.is_set():
                return
            said = Incoming(visitor, text, f"{visitor}-{place}", channel="demo")
            send_message(desk, SYSTEM, client.slug, said)


def load_demo(desk: Desk, *, again: bool = False) -> None:
    """Goes on where an earlier load was cut off. The inbox fills first, and the funnel after."""
    services, demos = desk.services, described()
    marks.reserve(services, demos, again=again)

    def wanted(slug: str) -> bool:
        return marks.stages(services).get(slug) == "loading" and not services.closing.is_set()

    made = []
    for slug, demo in demos.items():
        if wanted(slug) and (client := _set_up(services, slug, demo)):
            _converse(desk, client, demo)
            made.append(client)
    for client in made:
        if wanted(client.slug) and add_history(services, client, demos[client.slug].history):
            marks.advance(services, client.slug, client.id, "ready")


@contextmanager
def loading_demo(desk: Desk) -> Iterator[None]:
    """Beside a server, if its settings ask for the demo."""

    def load() -> None:
        try:
            load_demo(desk)
        except Exception:
            log.exception("The demo is not complete. The next start goes on with it.")

    if not desk.services.settings.demo:
        yield
        return
    # Before the first page, which then knows that clients are coming.
    marks.reserve(desk.services, described(), again=False)
    loader = threading.Thread(target=load, name="demo", daemon=True)
    loader.start()
    try:
        yield
    finally:
        desk.services.closing.set()
        loader.join()


def remove_demo(services: Services, actor: Actor, *, force: bool = False) -> list[str]:
    removed = remove_clients(services, actor, force=force)
    with open_checkpoints(services) as checkpoints:
        for thread_id in removed.threads:
            checkpoints.delete_thread(thread_id)
    return removed.clients
