"""Invented clients whose scripted visitors go through the real graph, marked as simulated."""

import yaml
from pydantic import BaseModel

from core.accounts.access import SYSTEM
from core.analytics.events import record_view
from core.clients.registry import list_clients
from core.clients.templates import create_client
from core.conversations.intake import Incoming
from core.knowledge.entries import Entry, import_entries
from core.settings import DATA
from core.widget.sites import add_sample_site
from graphs.desk import Desk
from graphs.routing.chat import send_message


class DemoClient(BaseModel, extra="forbid"):
    name: str
    template: str
    faq: list[Entry] = []
    silent_visitors: int
    conversations: list[list[str]]


def load_demo(desk: Desk) -> None:
    """Leaves alone a client that exists already."""
    services = desk.services
    existing = {client.slug for client in list_clients(services, SYSTEM)}
    for slug, described in yaml.safe_load((DATA / "demo.yaml").read_bytes()).items():
        if slug in existing:
            continue
        demo = DemoClient.model_validate(described)
        client = create_client(services, SYSTEM, slug, demo.template, demo.name)
        if demo.faq:
            import_entries(services, SYSTEM, slug, demo.faq)
        add_sample_site(services, slug)
        silent: list[list[str]] = [[] for _ in range(demo.silent_visitors)]
        for number, texts in enumerate(demo.conversations + silent, 1):
            visitor = f"simulated-{number}"
            with services.db.write() as db:
                record_view(db, client.id, visitor, channel="demo")
            for text in texts:
                send_message(desk, SYSTEM, slug, Incoming(visitor, text, channel="demo"))
