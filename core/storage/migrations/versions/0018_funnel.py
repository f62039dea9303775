"""Fact rows for the funnel, filled from the events and turns that are stored."""

from collections import defaultdict
from datetime import datetime, timedelta
from hashlib import blake2b
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0018"
down_revision = "0017"

_SERIAL = sa.BigInteger().with_variant(sa.Integer(), "sqlite")
_DAY = 86_400_000_000
_AT_ONCE = 500
_SMALL_TALK = {"", "greeting", "cancel"}
_HANDLED, _PERSON, _ANSWERED = 1, 2, 4


def _create(name: str, key: list[str], *items: Any, **options: Any) -> sa.Table:
    return op.create_table(
        name,
        sa.Column("client_id", sa.Integer(), nullable=False),
        *items,
        sa.ForeignKeyConstraint(["client_id"], ["clients.id"], name=f"fk_{name}_client_id"),
        sa.PrimaryKeyConstraint(*key, name=f"pk_{name}"),
        **options,
    )


def _required(kind: Any, *names: str) -> list[sa.Column[Any]]:
    return [sa.Column(name, kind, nullable=False) for name in names]


def _optional(kind: Any, *names: str) -> list[sa.Column[Any]]:
    return [sa.Column(name, kind) for name in names]


def _key(kind: str, client_id: int, ref: str) -> int:
    return (
        int.from_bytes(blake2b(f"{kind}/{client_id}/{ref}".encode(), digest_size=8).digest()) >> 1
    )


def _micros(moment: datetime) -> int:
    return (moment - datetime.fromisoformat("1970-01-01")) // timedelta(microseconds=1)


def _query(sql: str, **types: Any) -> Any:
    expanding: list[sa.BindParameter[Any]] = (
        [sa.bindparam("ids", expanding=True)] if ":ids" in sql else []
    )
    return sa.text(sql).bindparams(*expanding).columns(**types)


def _course(turns: list[Any], *, taken_over: bool) -> dict[str, Any]:
    language, first, traits = "", "", _HANDLED | _PERSON * taken_over
    steps: list[str] = []
    for turn in turns:
        result, action = turn.result, turn.result.get("action")
        guessed = action == "clarify" or result.get("cause") == "unsure"
        intent = "" if guessed else result.get("intent") or ""
        if first in _SMALL_TALK:
            language, first = result.get("language") or language, intent or first
        if action and not (result.get("agent") == "reply" and intent in _SMALL_TALK):
            step = result.get("specialist") or result.get("agent")
            step = {"escalate": "human", "clarify": "clarify"}.get(action, step)
            steps += [step] if step and steps[-1:] != [step] else []
            answered = action in {"answer", "propose_demo"} and not turn.gap
            traits = traits & ~_ANSWERED | _ANSWERED * answered | _PERSON * (action == "escalate")
    return {"language": language, "intent": first, "route": ">".join(steps[:3]), "traits": traits}


def _carry_conversations(db: sa.Connection, facts: sa.Table, posted: sa.Table) -> set[Any]:
    page = _query(
        "SELECT c.id, c.client_id, c.ref, c.site, c.channel, c.started_at, v.ref AS visitor, "
        "(SELECT count(*) FROM takeovers t WHERE t.conversation_id = c.id) AS takeovers "
        "FROM conversations c JOIN visitors v ON v.id = c.visitor_id "
        f"WHERE c.id > :after ORDER BY c.id LIMIT {_AT_ONCE}",
        started_at=sa.DateTime(),
    )
    their_events = _query(
        "SELECT conversation_id, type, detail, created_at FROM events "
        "WHERE conversation_id IN :ids ORDER BY created_at",
        created_at=sa.DateTime(),
    )
    their_turns = _query(
        "SELECT t.conversation_id, t.result, g.turn_id AS gap FROM turns t "
        "LEFT JOIN knowledge_gaps g ON g.turn_id = t.id "
        "WHERE t.status IN ('answered', 'waiting') AND t.conversation_id IN :ids "
        "ORDER BY t.message_id",
        result=sa.JSON(),
    )
    days, conversions, after = set(), set(), ""
    while talks := db.execute(page, {"after": after}).all():
        after, ids = talks[-1].id, {"ids": [talk.id for talk in talks]}
        happened, turns, rows = defaultdict(list), defaultdict(list), []
        for event in db.execute(their_events, ids):
            kind = "site" if event.detail == "site" else event.type
            happened[event.conversation_id, kind].append(event.created_at)
        for turn in db.execute(their_turns, ids):
            turns[turn.conversation_id].append(turn)
        for talk in talks:
            if not happened[talk.id, "message"]:
                continue
            thread = _key("thread", talk.client_id, talk.ref)
            rows.append(
                {
                    "client_id": talk.client_id,
                    "thread": thread,
                    "conversation_id": talk.id,
                    "visitor": _key("visitor", talk.client_id, talk.visitor),
                    "started_at": talk.started_at,
                    "site": talk.site or "",
                    "channel": talk.channel,
                    "simulated": talk.channel == "demo",
                    "messages": len(happened[talk.id, "message"]),
                    "converted_at": min(happened[talk.id, "conversion"], default=None),
                    "reported_at": min(happened[talk.id, "site"], default=None),
                    **_course(turns[talk.id], taken_over=bool(talk.takeovers)),
                }
            )
            conversions |= {(talk.client_id, thread, at) for at in happened[talk.id, "site"]}
            days.add((talk.client_id, "talks", _micros(talk.started_at) // _DAY))
        if rows:
            db.execute(sa.insert(facts), rows)
    _fill(db, posted, conversions)
    return days


def _fill(db: sa.Connection, table: sa.Table, rows: Any) -> None:
    names = [name for name in table.c.keys() if name != "id"]  # noqa: SIM118
    if records := [dict(zip(names, row, strict=True)) for row in rows]:
        db.execute(sa.insert(table), records)


def _carry_views(db: sa.Connection, visitor_days: sa.Table) -> set[Any]:
    spans = _query(
        "SELECT e.client_id, v.ref, e.simulated, min(e.created_at) AS since, "
        "max(e.created_at) AS until FROM events e JOIN visitors v ON v.id = e.visitor_id "
        "WHERE e.type = 'view' GROUP BY e.client_id, v.ref, e.simulated, date(e.created_at)",
        simulated=sa.Boolean(),
        since=sa.DateTime(),
        until=sa.DateTime(),
    )
    days = set()
    for part in db.execute(spans).partitions(_AT_ONCE):
        rows = []
        for client_id, ref, simulated, since, until in part:
            first, channel = _micros(since), "demo" if simulated else "api"
            who = (client_id, first // _DAY, _key("visitor", client_id, ref))
            rows.append((*who, "", channel, simulated, first, _micros(until)))
            days.add((client_id, "views", first // _DAY))
        _fill(db, visitor_days, rows)
    db.execute(sa.text("DELETE FROM events WHERE type = 'view'"))
    return days


def upgrade() -> None:
    facts = _create(
        "conversation_facts",
        ["id"],
        *_required(_SERIAL, "id"),
        *_required(sa.BigInteger(), "thread", "visitor"),
        *_optional(sa.String(), "conversation_id", "ref"),
        *_optional(sa.LargeBinary(), "stamps"),
        *_required(sa.DateTime(), "started_at"),
        *_required(sa.String(), "site", "channel", "language", "intent", "route"),
        *_required(sa.Boolean(), "simulated"),
        *_required(sa.Integer(), "traits", "messages"),
        *_optional(sa.DateTime(), "converted_at", "reported_at", "credited_at"),
    )
    for column in ("thread", "started_at", "visitor"):
        op.create_index(f"ix_{facts.name}_client_id_{column}", facts.name, ["client_id", column])
    visitor_days = _create(
        "visitor_days",
        ["client_id", "day", "visitor", "site", "channel", "simulated"],
        *_required(sa.Integer(), "day"),
        *_required(sa.BigInteger(), "visitor"),
        *_required(sa.String(), "site", "channel"),
        *_required(sa.Boolean(), "simulated"),
        *_required(sa.BigInteger(), "first_seen", "last_seen"),
        sqlite_with_rowid=False,
    )
    posted = _create(
        "site_conversions",
        ["client_id", "subject", "happened_at"],
        *_required(sa.BigInteger(), "subject"),
        *_required(sa.DateTime(), "happened_at"),
    )
    _create(
        "uncounted_visitors",
        ["client_id", "visitor"],
        *_required(sa.BigInteger(), "visitor"),
        *_optional(_SERIAL, "visitor_id"),
        *_required(sa.String(), "reason"),
        sa.ForeignKeyConstraint(
            ["visitor_id"],
            ["visitors.id"],
            name="fk_uncounted_visitors_visitor_id",
            ondelete="SET NULL",
        ),
    )
    op.create_index("ix_uncounted_visitors_visitor_id", "uncounted_visitors", ["visitor_id"])
    _create(
        "fact_packs",
        ["client_id", "kind", "day"],
        *_required(sa.String(), "kind"),
        *_required(sa.Integer(), "day", "size"),
        *_required(sa.JSON(), "labels"),
        *_required(sa.LargeBinary(), "arrays"),
    )
    stale = _create(
        "stale_packs",
        ["id"],
        *_required(_SERIAL, "id"),
        *_required(sa.String(), "kind"),
        *_required(sa.Integer(), "day"),
        sqlite_autoincrement=True,
    )

    db = op.get_bind()
    _fill(db, stale, _carry_conversations(db, facts, posted) | _carry_views(db, visitor_days))
    op.create_index("ix_events_visitor_id_created_at", "events", ["visitor_id", "created_at"])
