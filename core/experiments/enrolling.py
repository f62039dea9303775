"""The config of one visitor: the published layers, and their variants on top."""

import logging
from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import datetime
from typing import Any

from sqlalchemy import Connection, bindparam, select
from sqlalchemy.dialects import postgresql, sqlite

from core import clock
from core.analytics.keys import micros, visitor_key
from core.analytics.traffic import UNCOUNTED_CHANNELS
from core.clients.registry import Client
from core.config import cascade
from core.config.cascade import Layer, Resolved, Scope
from core.conversations.records import Conversation
from core.conversations.tables import turns
from core.errors import InvalidError
from core.experiments import hashing
from core.experiments.records import Experiment, Trigger, Variant, load_experiments, load_running
from core.experiments.tables import experiments, exposures
from core.services import Services
from core.visitors.tables import visitors

log = logging.getLogger(__name__)

_UNCOUNTED = UNCOUNTED_CHANNELS | {"demo"}
_ARMS = select(exposures.c.experiment_id, exposures.c.arm).where(
    exposures.c.visitor == bindparam("visitor"), exposures.c.client_id == bindparam("client")
)
_REF = select(visitors.c.ref).where(visitors.c.id == bindparam("visitor"))
# Two requests of one visitor may race. The hash gives both the same arm.
_EXPOSE = {
    "postgresql": postgresql.insert(exposures).on_conflict_do_nothing(),
    "sqlite": sqlite.insert(exposures).on_conflict_do_nothing(),
}


def overlay(variants: Sequence[Variant]) -> Layer:
    return Layer("variant", 0, {path: v for one in variants for path, v in one.values.items()})


def _under(published: Resolved, chosen: Mapping[str, Variant]) -> Resolved:
    names = {key: variant.name for key, variant in chosen.items()}
    try:
        layer = overlay(list(chosen.values()))
        merged = cascade.merge([*published.layers, layer]) if layer.values else published
    except InvalidError as error:
        log.error("The variants %s do not fit the config, and are left out. %s", names, error)
        return published
    return replace(merged, variants=names)


def _expose(db: Connection, experiment: Experiment, ref: str, at: datetime) -> int | None:
    arm = hashing.assign(experiment.key, ref, experiment.design.shares, experiment.coverage)
    if arm is not None:
        row = {
            "visitor": visitor_key(experiment.client_id, ref),
            "experiment_id": experiment.id,
            "client_id": experiment.client_id,
            "arm": arm,
            "exposed_at": micros(at),
        }
        db.execute(_EXPOSE[db.dialect.name], row)
    return arm


def resolve_visitor(
    services: Services,
    db: Connection,
    client: Client,
    site: str | None,
    visitor_ref: str,
    expose: Trigger | None = None,
    *,
    published: Resolved | None = None,
    at: datetime | None = None,
) -> Resolved:
    """A visitor keeps the arm that they were first exposed to.

    With `expose`, which needs a write transaction, they also enter the experiments that begin to
    matter at that moment. Leave it out for whoever must not count: staff, a crawler, or a visitor
    who has not consented.
    """
    scope = Scope(client.id, site)
    base = published or cascade.resolve(services, db, scope)
    if client.experiments_mark is None:
        return base
    running = services.cache.get(
        ("experiments", client.id), client.experiments_mark, lambda: load_running(db, client.id)
    )
    who = {"client": client.id, "visitor": visitor_key(client.id, visitor_ref)}
    arms = dict(db.execute(_ARMS, who).all())
    chosen = {}
    for one in running:
        if one.design.reaches(site):
            arm = arms.get(one.id)
            if arm is None and expose == one.design.trigger:
                arm = _expose(db, one, visitor_ref, at or clock.now())
            if arm is not None:
                chosen[one.key] = one.design.variants[arm]
    if not chosen:
        return base
    return services.cache.get(
        ("variants", scope, *((key, variant.name) for key, variant in chosen.items())),
        (client.experiments_mark, *base.versions.values()),
        lambda: _under(base, chosen),
    )


def resolve_conversation(
    services: Services,
    db: Connection,
    client: Client,
    conversation: Conversation,
    *,
    published: Resolved | None = None,
    begins: bool = False,
) -> Resolved:
    """Only a conversation's beginning exposes, so that none is measured half in and half out."""
    site = conversation.site
    if client.experiments_mark is None or conversation.channel in _UNCOUNTED:
        return published or cascade.resolve(services, db, Scope(client.id, site))
    expose: Trigger | None = "message" if begins else None
    ref = db.execute(_REF, {"visitor": conversation.visitor_id}).scalar_one()
    return resolve_visitor(
        services,
        db,
        client,
        site,
        ref,
        expose,
        published=published,
        at=conversation.started_at,
    )


def recorded_variants(
    db: Connection, client_id: int, inputs: Mapping[str, Any]
) -> dict[str, Variant]:
    """What a stored turn ran under, by experiment. `overlay` makes a layer of them."""
    if not (names := inputs.get("variants")):
        return {}
    found = load_experiments(db, experiments.c.client_id == client_id, experiments.c.key.in_(names))
    return {
        one.key: variant
        for one in found
        for variant in one.design.variants
        if variant.name == names[one.key]
    }


def resolve_paused(
    services: Services, db: Connection, conversation: Conversation, turn_id: str
) -> Resolved:
    """A paused run ends under the variants that it began with, even if they have been stopped."""
    published = cascade.resolve(services, db, Scope(conversation.client_id, conversation.site))
    inputs = db.scalar(select(turns.c.inputs).where(turns.c.id == turn_id)) or {}
    chosen = recorded_variants(db, conversation.client_id, inputs)
    return _under(published, chosen) if chosen else published
