"""New clients, from the templates in data/templates."""

from typing import Any

import yaml
from pydantic import BaseModel

from core.accounts.access import Actor
from core.clients import registry
from core.clients.registry import Client
from core.config import editing
from core.errors import InvalidError
from core.intents import examples, training
from core.intents.examples import Example
from core.knowledge import entries
from core.knowledge.entries import Entry
from core.services import Services
from core.settings import DATA


class Template(BaseModel, extra="forbid"):
    about: str
    config: dict[str, Any] = {}
    examples: dict[str, list[str]] = {}
    faq_source: str = ""
    faq: list[Entry] = []


def template_names() -> list[str]:
    return sorted(path.stem for path in (DATA / "templates").glob("*.yaml"))


def load_template(name: str) -> Template:
    if name not in (names := template_names()):
        raise InvalidError(f"There is no template {name!r}. Choose from {', '.join(names)}.")
    source = (DATA / "templates" / f"{name}.yaml").read_bytes()
    return Template.model_validate(yaml.safe_load(source))


def create_client(
    services: Services, actor: Actor, slug: str, template_name: str, name: str | None = None
) -> Client:
    """The client is ready to chat when this returns, or does not exist at all."""
    template = load_template(template_name)
    with services.db.read() as db:
        registry.check_new_client(db, actor, slug)

    # Embedding and training come first: they must not hold the database's write lock.
    labelled = [
        Example(text, intent) for intent, texts in template.examples.items() for text in texts
    ]
    model = training.fit_examples(services, labelled) if labelled else None
    faq = [entry.model_copy(update={"source": template.faq_source}) for entry in template.faq]
    embedded = entries.embed_entries(services, faq)

    with services.db.write() as db:
        client = registry.insert_client(db, actor, slug, name or slug, template_name)
        editing.start_client_layer(db, actor, client, template.config)
        examples.store_examples(db, client, labelled)
        entries.store_entries(db, client, embedded)
        if model:
            training.store_model(db, client, model, promote=True)
        return registry.load_client(db, client.id)
