from sqlalchemy import JSON, Boolean, Column, ForeignKey, Index, Integer, String, Table, Text

from core.storage.schema import Moment, client_column, metadata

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
    Column("turn_id", String, ForeignKey("turns.id")),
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
    Index(None, "status", "id"),
)
