"""Handing checks out in random order, and taking verdicts on them."""

from dataclasses import dataclass
from datetime import timedelta
from typing import Any, Literal, get_args

from sqlalchemy import ColumnElement, Connection, Row, case, func, select, update

from core import clock, limits
from core.accounts import audit
from core.accounts.access import Actor, Right
from core.checks.sampling import lock_checks, sample_turns
from core.checks.tables import checks
from core.clients.registry import find_client, load_client
from core.conversations.history import load_turn
from core.conversations.records import Message, Turn
from core.conversations.tables import messages, turns
from core.errors import ConflictError, InvalidError, NotFoundError
from core.intents import labelling, mining
from core.knowledge.entries import Entry, load_entries
from core.services import Services

Fault = Literal["wrong_intent", "wrong_answer", "needed_person"]
Verdict = Literal["right", Fault, "cant_tell"]
FAULTS: tuple[Fault, ...] = get_args(Fault)
HOLD = timedelta(minutes=10)
_EARLIER_MESSAGES = 40

_check = checks.c


@dataclass(frozen=True)
class Check:
    turn: Turn
    earlier: list[Message]
    """What was said before the turn's message. What came after would sway the verdict."""
    entries: dict[str, Entry]
    """The cited ones that still exist, as they read now."""
    skipped_by: str | None


def _waiting(actor: Actor) -> list[ColumnElement[bool]]:
    return [
        _check.status == "waiting",
        actor.scope(Right.REVIEW, _check.client_id),
        _check.skipped_by.is_distinct_from(actor.name),
    ]


def _of_client(db: Connection, actor: Actor, slug: str | None) -> list[ColumnElement[bool]]:
    if slug is None:
        return []
    return [_check.client_id == find_client(db, actor, Right.REVIEW, slug).id]


def count_waiting(services: Services, actor: Actor, slug: str | None = None) -> int:
    with services.db.read() as db:
        query = select(func.count()).where(*_waiting(actor), *_of_client(db, actor, slug))
        return db.execute(query).scalar_one()


def _change(db: Connection, turn_id: str, **values: Any) -> None:
    db.execute(update(checks).where(_check.turn_id == turn_id).values(values))


def _open(services: Services, row: Row[Any]) -> Check:
    turn = load_turn(services, row.turn_id)
    earlier = (
        select(*messages.c["id", "role", "text", "created_at"])
        .join(turns, turns.c.conversation_id == messages.c.conversation_id)
        .where(turns.c.id == row.turn_id, messages.c.id < turns.c.reply_id)
        # A message that was queued behind this one played no part in its reply.
        .where((messages.c.id < turns.c.message_id) | (messages.c.role != "visitor"))
        .order_by(messages.c.id.desc())
        .limit(_EARLIER_MESSAGES)
    )
    with services.db.read() as db:
        said = [Message(**one) for one in db.execute(earlier).mappings()]
        cited = [one.id for one in turn.citations]
        entries = load_entries(db, load_client(db, row.client_id), cited)
    return Check(turn, said[::-1], entries, row.skipped_by)


def next_check(services: Services, actor: Actor, slug: str | None = None) -> Check | None:
    """The one that the actor holds, or else the next free one. Asking again gives the same."""
    waiting = _waiting(actor)
    sample_turns(services, batches=1)
    now, mine = clock.now(), _check.holder == actor.name
    query = (
        select(checks)
        .where(*waiting, mine | _check.holder.is_(None) | (_check.held_until <= now))
        .order_by(case((mine, _check.held_until)).desc().nulls_last())
        .order_by(_check.simulated, _check.place)
    )
    with services.db.write() as db:
        lock_checks(db)
        row = db.execute(query.where(*_of_client(db, actor, slug)).limit(1)).first()
        if row is None:
            return None
        _change(db, row.turn_id, holder=actor.name, held_until=now + HOLD)
    return _open(services, row)


def _find(db: Connection, actor: Actor, turn_id: str) -> Row[Any]:
    allowed = actor.scope(Right.REVIEW, _check.client_id)
    turn_id = limits.check_text(turn_id, "The turn's id", limits.NAME_CHARS)
    if row := db.execute(select(checks).where(allowed, _check.turn_id == turn_id)).first():
        return row
    raise NotFoundError(f"There is no check of turn {turn_id}.")


def _hand_in(db: Connection, actor: Actor, turn_id: str) -> Row[Any]:
    """Only what was handed out comes back, so nobody chooses what to judge."""
    lock_checks(db)
    row = _find(db, actor, turn_id)
    if row.status == "expired":
        raise ConflictError("This check has expired.")
    if row.status != "waiting":
        raise ConflictError(f"{row.judged_by} already checked this reply.")
    if row.holder != actor.name:
        raise ConflictError(
            f"{row.holder} has this check now." if row.holder else "This check was not your next."
        )
    _change(
        db, row.turn_id, holder=None, held_until=None, judged_by=actor.name, judged_at=clock.now()
    )
    return row


def judge(
    services: Services, actor: Actor, turn_id: str, verdict: Verdict, intent: str | None = None
) -> None:
    """A wrong turn joins the labelling queue. `intent` labels it at once."""
    if verdict not in get_args(Verdict):
        raise InvalidError(f"A verdict is one of {', '.join(get_args(Verdict))}.")
    if intent is not None:
        with services.db.read() as db:
            slug = load_client(db, _find(db, actor, turn_id).client_id).slug
        if verdict != "wrong_intent":
            raise InvalidError("Only wrong_intent comes with an intent.")
        if intent not in labelling.list_intents(services, actor, slug):
            raise InvalidError(f"{slug} has no intent {intent[:40]!r}.")
    with services.db.write() as db:
        row = _hand_in(db, actor, turn_id)
        _change(db, row.turn_id, status=verdict, intent=intent)
        if verdict in FAULTS:
            mining.flag_turn(db, row.turn_id, "checked_wrong")
        audit.record(db, actor, "Checked a reply", f"{row.turn_id}: {verdict}", row.client_id)
    if intent is not None:
        labelling.label_turns(services, actor, [row.turn_id], intent)


def skip(services: Services, actor: Actor, turn_id: str) -> None:
    """It goes to a colleague. If they skip it too, it is closed."""
    with services.db.write() as db:
        row = _hand_in(db, actor, turn_id)
        if row.skipped_by:
            _change(db, row.turn_id, status="skipped")
        else:
            _change(db, row.turn_id, skipped_by=actor.name)


def undo(services: Services, actor: Actor, turn_id: str) -> None:
    """Takes back one's own recent verdict or skip, and makes that check the next."""
    now = clock.now()
    with services.db.write() as db:
        lock_checks(db)
        row = _find(db, actor, turn_id)
        if row.judged_by != actor.name or row.judged_at + HOLD <= now:
            raise ConflictError(
                f"Only your own verdict can be undone, within {HOLD.seconds // 60} minutes."
            )
        if row.holder:
            raise ConflictError(f"{row.holder} has this check now.")
        _change(
            db,
            row.turn_id,
            status="waiting",
            holder=actor.name,
            held_until=now + HOLD,
            skipped_by=None if row.skipped_by == actor.name else row.skipped_by,
            judged_by=None,
            judged_at=None,
            intent=None,
        )
        if row.status in FAULTS:
            mining.flag_turn(db, row.turn_id, "checked_wrong", raised=False)
        said = mining.Said.from_row(db.execute(mining.TURNS.where(turns.c.id == row.turn_id)).one())
        labelled = mining.turn_meant(db, said)
        audit.record(db, actor, "Undid a check", row.turn_id, row.client_id)
    if row.intent:
        labelling.undo_label(services, actor, labelled.id)
