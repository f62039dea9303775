from sqlalchemy import (
    JSON,
    Boolean,
    Column,
    ForeignKey,
    Index,
    Integer,
    LargeBinary,
    String,
    Table,
    Text,
    text,
)

from core.storage.schema import Moment, Serial, client_column, metadata

reviews = Table(
    "reviews",
    metadata,
    Column("id", String, primary_key=True),
    client_column(),
    Column("kind", String, nullable=False),
    # pending, resuming once decided, done once the decision has taken effect.
    Column("status", String, nullable=False),
    Column("version", Integer, nullable=False),
    Column("cause", String, nullable=False),
    Column("reason", Text, nullable=False),
    Column("draft", Text, nullable=False),
    Column("details", JSON, nullable=False),
    Column("conversation_id", String, ForeignKey("conversations.id")),
    Column("turn_id", String, ForeignKey("turns.id"), index=True),
    Column("run_id", String),
    Column("trace_id", String, nullable=False),
    # A paused turn's checkpoint. Cleared once that is deleted.
    Column("thread_id", String, index=True),
    Column("interrupt_id", String),
    Column("overdue", Boolean, nullable=False),
    Column("decision", String),
    Column("decision_text", Text),
    Column("decision_targets", JSON(none_as_null=True)),
    Column("decided_by", String),
    Column("decided_at", Moment),
    Column("error", Text),
    Column("created_at", Moment, nullable=False),
    # The priority: 1 is the most urgent.
    Column("rank", Integer, nullable=False, server_default="3"),
    Column("language", String),
    # Null in a review from an earlier release, until the worker has worked it out.
    Column("due_at", Moment),
    # Counts only until claimed_until, or for good once the review is decided.
    Column("owner", String),
    # When the owner opened it. Null if it was only assigned to them.
    Column("claimed_at", Moment),
    Column("claimed_until", Moment),
    Column("snoozed_until", Moment),
    Index(None, "status", "id"),
    # The queue's order, then all that filters it, so that counting reads no row.
    Index(
        "ix_reviews_queue",
        "status",
        "rank",
        "due_at",
        "id",
        "client_id",
        "snoozed_until",
        "claimed_until",
        "kind",
        "cause",
        "language",
    ),
    Index(None, "owner", "status", "rank", "due_at", "id"),
    Index(None, "decided_at"),
    Index(None, "conversation_id"),
    Index(None, "client_id", "decided_at"),
)

# Reviews whose deadline has passed, until `review.on_missed` has been carried out for them.
missed_deadlines = Table(
    "missed_deadlines",
    metadata,
    Column("review_id", String, ForeignKey("reviews.id"), primary_key=True),
    client_column(),
    Column("told", Boolean, nullable=False, default=False),
    Column("not_before", Moment),
)

review_notes = Table(
    "review_notes",
    metadata,
    Column("id", String, primary_key=True),
    client_column(),
    Column("review_id", String, ForeignKey("reviews.id"), nullable=False, index=True),
    Column("author", String, nullable=False),
    Column("text", Text, nullable=False),
    Column("created_at", Moment, nullable=False),
)

precedents = Table(
    "precedents",
    metadata,
    Column("id", Serial, primary_key=True),
    client_column(),
    Column("review_id", String, ForeignKey("reviews.id"), nullable=False, index=True),
    Column("asked", Text, nullable=False),
    # Null until the worker has embedded it.
    Column("vector", LargeBinary),
    Index(None, "client_id", "id"),
    Index(
        "ix_precedents_unembedded",
        "id",
        sqlite_where=text("vector IS NULL"),
        postgresql_where=text("vector IS NULL"),
    ),
)

canned_replies = Table(
    "canned_replies",
    metadata,
    Column("id", String, primary_key=True),
    # Null for one that serves every client.
    client_column(nullable=True),
    Column("name", String, nullable=False),
    Column("text", Text, nullable=False),
)
