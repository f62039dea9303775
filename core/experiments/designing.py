"""What makes a design fit to run."""

import json
from collections.abc import Mapping
from typing import Any

from pydantic import ValidationError
from sqlalchemy import Connection

from core import limits
from core.clients.registry import Client, find_site
from core.config import cascade, checking, paths
from core.config.cascade import Layer, Scope
from core.config.paths import Path
from core.errors import ConflictError, InvalidError, describe_fields
from core.experiments.guarding import layers_of, misfit, scopes_of
from core.experiments.records import Design, Variant, load_running
from core.services import Services
from core.text import caseless, words

MOST_RUNNING = 5
_LEAST_SHARE = 0.01
_WHOLE_CLIENT = "holds for the whole client, not for one visitor"
_COUNTING = "decides what is counted, so the arms could not be compared"
_UNTESTABLE = {
    **dict.fromkeys(
        [
            "timezone",
            "training",
            "research",
            "budget",
            "retention",
            "enrichment",
            "review.overdue_minutes",
            "review.opening_hours",
            "review.closed_dates",
            "review.email_answers",
            "review.claim_minutes",
            "review.check_share",
            "widget.messages_per_minute",
        ],
        _WHOLE_CLIENT,
    ),
    **dict.fromkeys(
        [
            "conversation.idle_minutes",
            "funnel",
            "widget.enabled",
            "widget.hidden_on",
            "widget.require_consent",
        ],
        _COUNTING,
    ),
}


def untestable(path: Path) -> str | None:
    """Why a variant cannot set it."""
    return _UNTESTABLE.get(path[0]) or _UNTESTABLE.get(paths.dotted(path))


def control_values(
    services: Services, db: Connection, client_id: int, design: Design
) -> dict[str, Any]:
    published = cascade.resolve(services, db, Scope(client_id, design.site)).values
    return {paths.dotted(path): published.get(path) for path in design.tested}


def read_design(fields: Mapping[str, Any]) -> Design:
    try:
        return Design.model_validate(fields)
    except ValidationError as error:
        raise InvalidError(describe_fields(error.errors())) from None


def key_for(name: str) -> str:
    letters = "-".join(word for word in words(name.replace("'", "")) if word.isascii())
    return letters[:60].strip("-_") or "experiment"


def _check_arms(design: Design) -> None:
    variants = design.variants
    if len(variants) < 2:
        raise InvalidError("An experiment needs a control and at least one variant.")
    if variants[0].settings:
        raise InvalidError(
            f"The first variant, {variants[0].name}, is the control. It runs under the published "
            "config, and cannot have settings."
        )
    names = [caseless(limits.check_text(one.name, "A variant's name", 40)) for one in variants]
    if len(set(names)) < len(names):
        raise InvalidError("Two variants have the same name. Rename one.")
    if not any(one.weight for one in variants) or min(design.shares) < _LEAST_SHARE:
        raise InvalidError(f"Each variant needs at least {_LEAST_SHARE:.0%} of the visitors.")
    if design.metric == "engagement" and design.trigger != "view":
        raise InvalidError(
            "Only a widget setting can change engagement: the others matter once a visitor has "
            "written. Choose another metric."
        )


def _checked_variant(db: Connection, scopes: list[Scope], variant: Variant) -> Variant:
    values = {path: paths.typed(path, value) for path, value in variant.values.items()}
    for path in values:
        if reason := untestable(path):
            raise InvalidError(f"{paths.dotted(path)} cannot be tested: it {reason}.")
    for scope in scopes:
        layers = layers_of(db, scope)
        config, problems = checking.examine_edit([*layers, Layer("variant", 0, values)], {})
        if config:
            problems |= checking.unknown_intents(db, scope, cascade.merge(layers).config, config)
        if problems:
            where = f" on the site {scope.site}" if scope != scopes[0] else ""
            raise InvalidError(f"Variant {variant.name}{where}: {checking.describe(problems)}")
    settings = {paths.dotted(path): value for path, value in values.items()}
    return variant.model_copy(update={"settings": settings})


def check_design(db: Connection, client: Client, design: Design) -> Design:
    """With each setting by its full path, and as the config would store it."""
    _check_arms(design)
    if design.site:
        find_site(db, client, design.site)
    if (
        len(json.dumps([one.settings for one in design.variants], default=str))
        > limits.REQUEST_BYTES
    ):
        raise InvalidError(f"The variants' settings are over {limits.REQUEST_BYTES >> 10} KB.")
    scopes = scopes_of(db, client.id, design)
    variants = [_checked_variant(db, scopes, one) for one in design.variants]
    return design.model_copy(update={"variants": variants})


def check_beside_others(db: Connection, client: Client, design: Design) -> None:
    """That it can run at the same time as the client's running experiments."""
    others = [one.design for one in load_running(db, client.id)]
    if len(others) >= MOST_RUNNING:
        raise ConflictError(f"A client runs at most {MOST_RUNNING} experiments. Stop one first.")
    for other in others:
        if shared := [path for path in design.tested if path in other.tested]:
            raise ConflictError(
                f"The running experiment “{other.name}” also sets {paths.dotted(shared[0])}. "
                "Stop it first, or test another setting."
            )
    for scope in scopes_of(db, client.id, design):
        beside = [other for other in others if other.reaches(scope.site)]
        if beside and (said := misfit(layers_of(db, scope), [design, *beside], ())):
            raise ConflictError(f"{said} Run them one after the other.")
