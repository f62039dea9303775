"""From a draft to a running experiment, and on to a decision. Each step is audited."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from sqlalchemy import Connection, delete, insert, select, update

from core import clock, ids, limits
from core.accounts import audit
from core.accounts.access import Actor, Right
from core.clients.registry import Client, change_client, find_client
from core.config import cascade, editing, paths
from core.config.cascade import Scope
from core.errors import ConflictError, InvalidError, NotFoundError
from core.experiments import designing, guarding, planning, results
from core.experiments.records import (
    Design,
    Experiment,
    Status,
    Variant,
    find_experiment,
    load_running,
)
from core.experiments.tables import experiment_steps, experiments
from core.services import Services
from core.storage.database import lock
from core.text import caseless

_STANDING: dict[Status, str] = {
    "draft": "has not started",
    "running": "is running",
    "stopped": "has been stopped",
    "promoted": "has been promoted",
    "rolled_back": "has been rolled back",
}


def record_step(
    db: Connection, actor: Actor, experiment: Experiment, action: str, detail: str = ""
) -> None:
    step = {"actor": actor.name, "action": action, "detail": detail, "created_at": clock.now()}
    mine = {"experiment_id": experiment.id, "client_id": experiment.client_id}
    db.execute(insert(experiment_steps).values(**step, **mine))
    said = f"{experiment.key}: {detail}" if detail else experiment.key
    audit.record(db, actor, f"{action} experiment", said, experiment.client_id)


@dataclass(frozen=True)
class _Change:
    db: Connection
    actor: Actor
    client: Client
    experiment: Experiment

    def store(self, **values: Any) -> None:
        mine = update(experiments).where(experiments.c.id == self.experiment.id)
        self.db.execute(mine.values(version=experiments.c.version + 1, **values))
        mark = ids.new_id() if load_running(self.db, self.client.id) else None
        change_client(self.db, self.client, experiments_mark=mark)

    def end(self, status: Status, **values: Any) -> None:
        self.store(status=status, ended_at=self.experiment.ended_at or clock.now(), **values)

    def done(self, action: str, detail: str = "") -> Experiment:
        record_step(self.db, self.actor, self.experiment, action, detail)
        return find_experiment(self.db, self.client, self.experiment.key)


def _require(experiment: Experiment, verb: str, *allowed: Status) -> None:
    if experiment.status not in allowed:
        raise ConflictError(
            f"The experiment {experiment.key!r} {_STANDING[experiment.status]}, "
            f"so it cannot be {verb}."
        )


@contextmanager
def _changing(
    services: Services, actor: Actor, slug: str, key: str, verb: str, *allowed: Status
) -> Iterator[_Change]:
    with services.db.write() as db:
        # The config's lock, so that no publish slips in between a check and a start.
        lock(db, "config")
        client = find_client(db, actor, Right.TUNE, slug)
        experiment = find_experiment(db, client, key)
        _require(experiment, verb, *allowed)
        yield _Change(db, actor, client, experiment)


def _coverage(percent: float) -> float:
    return planning.check_percent(percent) / 100


def insert_experiment(
    db: Connection, client: Client, key: str, design: Design, **values: Any
) -> Experiment:
    row = {
        "client_id": client.id,
        "key": key,
        "design": design.model_dump(mode="json"),
        "status": "draft",
        "coverage": 0,
        "simulated": False,
        "version": 1,
        "baseline": {},
        "replaced": {},
        "created_at": clock.now(),
    }
    db.execute(insert(experiments).values(row | values))
    return find_experiment(db, client, key)


def create_experiment(
    services: Services, actor: Actor, slug: str, design: Design, key: str | None = None
) -> Experiment:
    """A draft. Without `key`, one is made from its name."""
    with services.db.write() as db:
        lock(db, "config")
        client = find_client(db, actor, Right.TUNE, slug)
        design = designing.check_design(db, client, design)
        taken = set(db.scalars(select(experiments.c.key).filter_by(client_id=client.id)))
        if key is None:
            stem = designing.key_for(design.name)
            free = (f"{stem}-{n}" if n > 1 else stem for n in range(1, len(taken) + 2))
            key = next(one for one in free if one not in taken)
        if limits.check_slug(key, "An experiment's key") in taken:
            raise ConflictError(f"The client {slug!r} already has an experiment {key!r}.")
        experiment = insert_experiment(db, client, key, design)
        record_step(db, actor, experiment, "Created")
        return experiment


def edit_experiment(
    services: Services,
    actor: Actor,
    slug: str,
    key: str,
    design: Design,
    based_on: int | None = None,
) -> Experiment:
    with _changing(services, actor, slug, key, "edited", "draft") as change:
        if based_on not in {None, change.experiment.version}:
            raise ConflictError("Somebody changed this draft meanwhile. Nothing was overwritten.")
        design = designing.check_design(change.db, change.client, design)
        if design == change.experiment.design:
            return change.experiment
        change.store(design=design.model_dump(mode="json"))
        return change.done("Edited")


def delete_experiment(services: Services, actor: Actor, slug: str, key: str) -> None:
    """Only a draft: turns name the variants of any other."""
    with _changing(services, actor, slug, key, "deleted", "draft") as change:
        change.done("Deleted")
        change.db.execute(delete(experiment_steps).filter_by(experiment_id=change.experiment.id))
        change.db.execute(delete(experiments).filter_by(id=change.experiment.id))


def start_experiment(
    services: Services, actor: Actor, slug: str, key: str, percent: float = 100
) -> Experiment:
    actor.require(Right.TUNE)
    draft = results.get_experiment(services, actor, slug, key)
    plan = planning.plan_experiment(services, actor, slug, draft.design)
    with _changing(services, actor, slug, key, "started", "draft") as change:
        db, client = change.db, change.client
        design = designing.check_design(db, client, change.experiment.design)
        designing.check_beside_others(db, client, design)
        change.store(
            status="running",
            coverage=_coverage(percent),
            started_at=clock.now(),
            baseline=designing.control_values(services, db, client.id, design),
            planned_visitors=plan.visitors
            if design == draft.design and not plan.simulated
            else None,
        )
        return change.done("Started", f"{percent:g}% of visitors")


def ramp_experiment(
    services: Services, actor: Actor, slug: str, key: str, percent: float
) -> Experiment:
    """Up or down. Whoever is in it stays, and in the same arm."""
    with _changing(services, actor, slug, key, "ramped", "running") as change:
        if (before := change.experiment.coverage) == _coverage(percent):
            return change.experiment
        change.store(coverage=_coverage(percent))
        return change.done("Ramped", f"{100 * before:g}% → {percent:g}% of visitors")


def stop_experiment(services: Services, actor: Actor, slug: str, key: str) -> Experiment:
    """Everybody gets the published config again. A variant can still be promoted."""
    with _changing(services, actor, slug, key, "stopped", "running") as change:
        change.end("stopped")
        return change.done("Stopped")


def _variant(experiment: Experiment, name: str) -> Variant:
    for variant in experiment.design.variants[1:]:
        if caseless(variant.name) == caseless(name):
            return variant
    names = ", ".join(variant.name for variant in experiment.design.variants[1:])
    raise NotFoundError(f"{name[:40]!r} is not a variant to promote. Choose from {names}.")


def _sites_that_differ(db: Connection, experiment: Experiment, variant: Variant) -> str:
    _, *sites = guarding.scopes_of(db, experiment.client_id, experiment.design)
    return "".join(
        f" The site {scope.site} keeps its own {paths.dotted(path)}."
        for scope in sites
        for path, own in cascade.load_layer(db, scope).values.items()
        if variant.values.get(path, own) != own
    )


def promote_variant(
    services: Services,
    actor: Actor,
    slug: str,
    key: str,
    name: str | None = None,
    *,
    anyway: bool = False,
) -> Experiment:
    """End the experiment and publish a variant, by default the winner, in one commit."""
    actor.require(Right.TUNE)
    found = results.read_results(services, actor, slug, key, history=False)
    _require(found.experiment, "promoted", "running", "stopped")
    if not (name := name or found.winner):
        raise ConflictError(f"There is no winner to promote. {found.summary}")
    variant = _variant(found.experiment, name)
    if not variant.settings:
        raise InvalidError(f"{variant.name} sets nothing, so there is nothing to promote.")
    if (objection := found.objection(variant.name)) and not anyway:
        raise ConflictError(f"{objection} To promote it all the same, say so (anyway).")

    with _changing(services, actor, slug, key, "promoted", "running", "stopped") as change:
        db, design = change.db, change.experiment.design
        scope = Scope(change.client.id, design.site)
        own = cascade.load_layer(db, scope).values
        replaced = {paths.dotted(path): own[path] for path in variant.values if path in own}
        change.end("promoted", promoted=variant.name, replaced=replaced)
        note = f"Promoted {variant.name} of the experiment {key}."
        version = editing.publish_layer(services, db, actor, scope, own | variant.values, note)
        detail = f"{variant.name}, as version {version} of the {scope.layer} config. "
        detail += f"Despite this: {objection}" if objection else found.summary
        return change.done("Promoted", detail + _sites_that_differ(db, change.experiment, variant))


def _undo_promotion(services: Services, change: _Change, variant: Variant) -> str:
    db, experiment = change.db, change.experiment
    scope = Scope(change.client.id, experiment.design.site)
    own = cascade.load_layer(db, scope).values
    if moved := [path for path, value in variant.values.items() if own.get(path) != value]:
        raise ConflictError(
            f"{paths.dotted(moved[0])} has been changed since the promotion. "
            "Set what you want on the Config page."
        )
    values = {path: value for path, value in own.items() if path not in variant.values}
    values |= {paths.parse(path): value for path, value in experiment.replaced.items()}
    note = f"Rolled back the experiment {experiment.key}."
    version = editing.publish_layer(services, db, change.actor, scope, values, note)
    return f"Took {variant.name} out again, as version {version} of the {scope.layer} config."


def roll_back_experiment(services: Services, actor: Actor, slug: str, key: str) -> Experiment:
    """Decide for the control. After a promotion, that restores the settings that it replaced."""
    allowed: tuple[Status, ...] = ("running", "stopped", "promoted")
    with _changing(services, actor, slug, key, "rolled back", *allowed) as change:
        experiment, detail = change.experiment, "Kept the control."
        change.end("rolled_back")
        if experiment.promoted:
            detail = _undo_promotion(services, change, _variant(experiment, experiment.promoted))
        return change.done("Rolled back", detail)
