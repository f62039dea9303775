"""New clients, from the templates in data/templates."""

from dataclasses import replace
from typing import Any

import yaml
from pydantic import BaseModel

from core.accounts.access import Actor
from core.clients import registry
from core.clients.registry import Client
from core.commerce.catalog import add_to_catalog
from core.commerce.records import Product, Resource
from core.config import editing
from core.errors import InvalidError
from core.intents import examples, training
from core.intents.examples import Stored
from core.intents.records import Example
from core.intents.releasing import make_live
from core.intents.versions import store_version
from core.knowledge import entries
from core.knowledge.entries import SAMPLE_SOURCE, Entry
from core.models.names import DEFAULT_ENCODER
from core.progress import unwatched
from core.services import Services
from core.settings import DATA
from core.signals.library import from_library
from core.suites.storing import start_suites
from core.venues.catalog import store_venues
from core.venues.records import Venue


class Template(BaseModel, extra="forbid"):
    about: str
    config: dict[str, Any] = {}
    examples: dict[str, list[str]] = {}
    examples_from: dict[str, list[str]] = {}
    """Other templates, each with the intents whose examples are added to these."""
    faq: list[Entry] = []
    venues: list[Venue] = []
    products: list[Product] = []
    resources: list[Resource] = []


def template_names() -> list[str]:
    return sorted(path.stem for path in (DATA / "templates").glob("*.yaml"))


def load_template(name: str) -> Template:
    if name not in (names := template_names()):
        raise InvalidError(f"There is no template {name!r}. Choose from {', '.join(names)}.")
    source = (DATA / "templates" / f"{name}.yaml").read_bytes()
    template = Template.model_validate(yaml.safe_load(source))
    for other, intents in template.examples_from.items():
        theirs = load_template(other).examples
        template.examples |= {one: theirs[one] + template.examples.get(one, []) for one in intents}
    if signals := template.config.get("signals"):
        template.config["signals"] = {one: from_library(one, own) for one, own in signals.items()}
    return template


def create_client(
    services: Services,
    actor: Actor,
    slug: str,
    template_name: str,
    name: str | None = None,
    *,
    samples: bool = True,
) -> Client:
    """The client is ready to chat when this returns, or does not exist at all."""
    template = load_template(template_name)
    if not samples:
        template.faq, template.venues, template.products, template.resources = [], [], [], []
    with services.db.read() as db:
        registry.check_new_client(db, actor, slug)

    # Embedding and training come first: they must not hold the database's write lock.
    labelled = [
        Example(text, intent) for intent, texts in template.examples.items() for text in texts
    ]
    # A new client's examples get their ids only when they are stored.
    unstored = [Stored(0, one.text, one.intent, False, "import") for one in labelled]
    vectors = services.encoder().embed_all([one.text for one in labelled])
    model = None
    if labelled:
        model = training.fit_examples(unstored, DEFAULT_ENCODER, vectors, unwatched)
    faq = [entry.model_copy(update={"source": SAMPLE_SOURCE}) for entry in template.faq]
    embedded = entries.embed_entries(services, DEFAULT_ENCODER, faq)

    with services.db.write() as db:
        client = registry.insert_client(db, actor, slug, name or slug, template_name)
        editing.start_client_layer(db, actor, client, template.config)
        examples.store_examples(db, client, labelled)
        entries.store_entries(db, client, embedded)
        start_suites(db, client)
        store_venues(db, client, template.venues)
        add_to_catalog(db, client.id, [*template.products, *template.resources])
        if model:
            stored = examples.load_examples(db, client)
            numbers = {one.text: one.id for one in stored}
            model = replace(model, ids=[numbers[said] for said in model.texts])
            summary = training.summarise(model, training.digest_of(training.trainable(stored)))
            make_live(db, client, store_version(db, client, model, DEFAULT_ENCODER, summary))
        return registry.load_client(db, client.id)
