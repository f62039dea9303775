"""Training, re-embedding and checking in the background, one task at a time per client."""

import logging
import threading
import time
from contextlib import suppress
from datetime import datetime, timedelta
from functools import partial
from typing import Any, Literal
from zoneinfo import ZoneInfo

from pydantic import BaseModel
from sqlalchemy import Connection, insert, select, update

from core import clock, ids
from core.accounts.access import SYSTEM, Actor, Right, Role
from core.clients import encoders
from core.clients.registry import Client, find_client, get_client, list_clients, load_client
from core.config import cascade
from core.deadline import StoppedError
from core.errors import ConflictError, InvalidError, SignalboxError
from core.intents import training
from core.intents.chat_check import check_chat_model, check_if_due
from core.intents.examples import load_examples
from core.intents.tables import intent_tasks
from core.intents.training import Trained
from core.intents.versions import load_versions
from core.jobs.outbox import queue_job
from core.models.chat import configured_model
from core.progress import Stages
from core.services import Services
from core.storage.database import lock
from core.tracing.spans import describe_error

log = logging.getLogger(__name__)

NIGHTLY = "nightly"
_task = intent_tasks.c
_UNFINISHED = _task.status.in_(["queued", "running"])
_REPORT_SECONDS = 0.5
# A task that has not reported for this long has no job any more.
_SILENCE = timedelta(minutes=15)
_MOST_ATTEMPTS = 3
# A large training takes a core and over a gigabyte.
_one_at_a_time = threading.Lock()


class Request(BaseModel):
    kind: Literal["train", "encoder", "check"]
    promote: bool = False
    encoder: str = ""


class Task(BaseModel):
    id: str
    client_id: int
    request: Request
    status: Literal["queued", "running", "done", "failed"]
    attempts: int
    stage: str
    share: float
    outcome: str
    started_by: str
    created_at: datetime

    @property
    def unfinished(self) -> bool:
        return self.status in {"queued", "running"}


def _latest(db: Connection, client: Client, *conditions: Any) -> Task | None:
    query = select(intent_tasks).where(_task.client_id == client.id, *conditions)
    row = db.execute(query.order_by(_task.id.desc()).limit(1)).mappings().first()
    return Task(**row) if row else None


def latest_task(services: Services, actor: Actor, slug: str) -> Task | None:
    with services.db.read() as db:
        return _latest(db, find_client(db, actor, Right.TUNE, slug))


def start_task(services: Services, actor: Actor, slug: str, request: Request) -> str:
    """Gives its id. A server's worker takes it up."""
    right = Right.ADMINISTER if request.kind == "encoder" else Right.TUNE
    client = get_client(services, actor, right, slug)
    if request.kind == "encoder":
        request = request.model_copy(update={"encoder": encoders.encoder_name(request.encoder)})
    with services.db.write() as db:
        lock(db, f"intent tasks/{client.id}")
        if other := _latest(db, client, _UNFINISHED):
            raise ConflictError(f"A task by {other.started_by} is still under way. Wait for it.")
        task = Task(
            id=ids.new_id(),
            client_id=client.id,
            request=request,
            status="queued",
            attempts=0,
            stage="Waiting for a worker",
            share=0,
            outcome="",
            started_by=actor.name,
            created_at=clock.now(),
        )
        db.execute(insert(intent_tasks).values(**task.model_dump(), alive_at=task.created_at))
        queue_job(db, client.id, "intent_task", task.id)
    return task.id


def _note(db: Connection, task: Task, **values: Any) -> None:
    """Stops an attempt that has been superseded."""
    this = update(intent_tasks).where(_task.id == task.id, _task.attempts == task.attempts)
    if not db.execute(this.values(alive_at=clock.now(), **values)).rowcount:
        raise StoppedError


def _reporter(services: Services, task: Task) -> Stages:
    last = ("", 0.0)

    def report(stage: str, done: int, total: int) -> None:
        nonlocal last
        if services.closing.is_set():
            raise StoppedError
        if stage != last[0] or time.monotonic() - last[1] >= _REPORT_SECONDS:
            last = (stage, time.monotonic())
            with services.db.write() as db:
                _note(db, task, stage=stage, share=done / total)

    return report


def _perform(services: Services, task: Task, slug: str) -> str:
    # Its right was checked when it was stored.
    actor, stages = Actor(task.started_by, Role.ADMIN), _reporter(services, task)
    if task.request.kind == "encoder":
        return encoders.change_encoder(services, actor, slug, task.request.encoder, stages)
    chat, checking = configured_model(services.settings), partial(stages, "Checking the chat model")
    if task.request.kind == "check":
        return check_chat_model(services, actor, slug, chat, checking).describe()

    def stored(db: Connection, trained: Trained) -> None:
        # With the version, so that a crash after it does not train another.
        _note(db, task, outcome=" ".join([trained.describe(), *trained.warnings]))

    outcome = task.outcome
    if not outcome:
        promote = task.request.promote
        done = training.train(
            services, actor, slug, promote=promote, stages=stages, on_stored=stored
        )
        outcome = " ".join([done.describe(), *done.warnings])
    check = check_if_due(services, actor, slug, chat, checking)
    return f"{outcome} {check.describe()}" if check and check.worse else outcome


def run_task(services: Services, task_id: str) -> None:
    with _one_at_a_time:
        claim = update(intent_tasks).where(_task.id == task_id, _UNFINISHED)
        claim = claim.values(status="running", attempts=_task.attempts + 1, alive_at=clock.now())
        with services.db.write() as db:
            if (row := db.execute(claim.returning(intent_tasks)).mappings().first()) is None:
                return
            task = Task(**row)
            slug = load_client(db, task.client_id).slug
        try:
            if task.attempts > _MOST_ATTEMPTS:
                raise InvalidError(f"It was cut off {_MOST_ATTEMPTS} times. Is memory short?")
            ending = {"status": "done", "outcome": _perform(services, task, slug)}
        except StoppedError:
            ending = {"status": "queued", "stage": "Waiting for a worker"}
        except SignalboxError as error:
            ending = {"status": "failed", "outcome": str(error)}
        except Exception as error:
            log.exception("Intent task %s failed.", task.id)
            ending = {"status": "failed", "outcome": describe_error(error)}
    with suppress(StoppedError), services.db.write() as db:
        _note(db, task, **ending)
        if ending["status"] == "queued":
            queue_job(db, task.client_id, "intent_task", task.id)


def revive_tasks(services: Services) -> None:
    """For one whose job has used up its retries, as it does while the database is down."""
    silent = (_UNFINISHED, _task.alive_at < clock.now() - _SILENCE)
    with services.db.write() as db:
        again = update(intent_tasks).where(*silent).values(alive_at=clock.now())
        for task_id, client_id in db.execute(again.returning(_task.id, _task.client_id)).all():
            queue_job(db, client_id, "intent_task", task_id)


def start_nightly(services: Services) -> None:
    """Once in the client's hour, if its examples differ from the latest version's."""
    for client in list_clients(services, SYSTEM):
        with services.db.read() as db:
            config = cascade.config_of(services, db, client.id)
            local = clock.now().astimezone(ZoneInfo(config.timezone))
            # Two hours, since a change to summer time skips one.
            due = (local.hour - config.training.hour) % 24 < 2
            if client.archived or config.training.nightly == "off" or not due:
                continue
            lately = _task.created_at > clock.now() - timedelta(hours=12)
            if _latest(db, client, _task.started_by == NIGHTLY, lately):
                continue
            examples, versions = (
                training.trainable(load_examples(db, client)),
                load_versions(db, client),
            )
        if examples and not (versions and versions[0].digest == training.digest_of(examples)):
            request = Request(kind="train", promote=config.training.nightly == "promote")
            with suppress(ConflictError):
                start_task(services, Actor(NIGHTLY, Role.MANAGER), client.slug, request)
