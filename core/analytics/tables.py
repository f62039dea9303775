from sqlalchemy import (
    JSON,
    BigInteger,
    Boolean,
    Column,
    ForeignKey,
    Index,
    Integer,
    LargeBinary,
    PrimaryKeyConstraint,
    String,
    Table,
)

from core.storage.schema import Moment, Serial, client_column, metadata

# The log of stored conversations that count. It can go with them: no funnel figure reads it.
events = Table(
    "events",
    metadata,
    Column("id", Serial, primary_key=True),
    client_column(),
    # message or conversion.
    Column("type", String, nullable=False),
    # For a conversion: demo_request, email, order, booking or site.
    Column("detail", String),
    Column("visitor_id", Serial, ForeignKey("visitors.id"), nullable=False),
    Column("conversation_id", String, ForeignKey("conversations.id")),
    Column("simulated", Boolean, nullable=False),
    Column("created_at", Moment, nullable=False),
    Index(None, "client_id", "created_at"),
    Index(None, "conversation_id", "type"),
    Index(None, "visitor_id", "created_at"),
)

# The tables below outlive transcripts and visitors, so they have no foreign key to either.
# `visitor` and `thread` are digests of the caller's ids: see keys.py. "" stands for unknown.
conversation_facts = Table(
    "conversation_facts",
    metadata,
    Column("id", Serial, primary_key=True),
    client_column(),
    Column("thread", BigInteger, nullable=False),
    # Null for one that was only reported, and has no transcript.
    Column("conversation_id", String),
    # Of a reported one: its id, and the stamp of each message, by which a repeat is known.
    Column("ref", String),
    Column("stamps", LargeBinary),
    Column("visitor", BigInteger, nullable=False),
    Column("started_at", Moment, nullable=False),
    Column("site", String, nullable=False),
    Column("channel", String, nullable=False),
    Column("simulated", Boolean, nullable=False),
    Column("language", String, nullable=False),
    Column("intent", String, nullable=False),
    Column("route", String, nullable=False),
    Column("traits", Integer, nullable=False),
    Column("messages", Integer, nullable=False),
    # Its first conversion in the chat; by the site, naming it; by the site, naming its visitor.
    Column("converted_at", Moment),
    Column("reported_at", Moment),
    Column("credited_at", Moment),
    Index(None, "client_id", "thread"),
    Index(None, "client_id", "started_at"),
    Index(None, "client_id", "visitor"),
)

# A day in UTC touches at most two days of any time zone, so its first and last view tell both.
visitor_days = Table(
    "visitor_days",
    metadata,
    client_column(),
    # Days, and microseconds, since 1970 in UTC.
    Column("day", Integer, nullable=False),
    Column("visitor", BigInteger, nullable=False),
    Column("site", String, nullable=False),
    Column("channel", String, nullable=False),
    Column("simulated", Boolean, nullable=False),
    Column("first_seen", BigInteger, nullable=False),
    Column("last_seen", BigInteger, nullable=False),
    PrimaryKeyConstraint("client_id", "day", "visitor", "site", "channel", "simulated"),
    sqlite_with_rowid=False,
)

# Kept apart from the facts, because one can arrive before its conversation does.
site_conversions = Table(
    "site_conversions",
    metadata,
    client_column(),
    # A thread or a visitor.
    Column("subject", BigInteger, nullable=False),
    Column("happened_at", Moment, nullable=False),
    PrimaryKeyConstraint("client_id", "subject", "happened_at"),
)

uncounted_visitors = Table(
    "uncounted_visitors",
    metadata,
    client_column(),
    Column("visitor", BigInteger, nullable=False),
    # In `visitors`, while that row exists.
    Column("visitor_id", Serial, ForeignKey("visitors.id", ondelete="SET NULL"), index=True),
    # staff or crawler.
    Column("reason", String, nullable=False),
    PrimaryKeyConstraint("client_id", "visitor"),
)

# A day's facts as arrays, which is what the funnel reads. They can be rebuilt at any time.
fact_packs = Table(
    "fact_packs",
    metadata,
    client_column(),
    # talks or views.
    Column("kind", String, nullable=False),
    Column("day", Integer, nullable=False),
    Column("size", Integer, nullable=False),
    Column("labels", JSON, nullable=False),
    Column("arrays", LargeBinary, nullable=False),
    PrimaryKeyConstraint("client_id", "kind", "day"),
)

# A row per change of a fact. One row per day would make every turn wait for the others.
stale_packs = Table(
    "stale_packs",
    metadata,
    Column("id", Serial, primary_key=True),
    client_column(),
    Column("kind", String, nullable=False),
    Column("day", Integer, nullable=False),
    sqlite_autoincrement=True,
)
