from sqlalchemy import (
    JSON,
    Column,
    Float,
    ForeignKey,
    Index,
    Integer,
    String,
    Table,
    Text,
    UniqueConstraint,
)

from core.storage.schema import Moment, Serial, client_column, metadata

research_runs = Table(
    "research_runs",
    metadata,
    # Also the id of its trace, and of its checkpoint thread.
    Column("id", String, primary_key=True),
    client_column(),
    Column("request_id", String),
    Column("question", Text, nullable=False),
    # The config's research section as it was at the start.
    Column("rules", JSON, nullable=False),
    Column("status", String, nullable=False),
    Column("started_by", String, nullable=False),
    Column("lease", String),
    Column("lease_until", Moment),
    # How often it was taken up since it last came to rest.
    Column("attempts", Integer, nullable=False),
    Column("review_id", String, ForeignKey("reviews.id"), index=True),
    Column("confidence", Float),
    Column("assessment", JSON(none_as_null=True)),
    Column("report", JSON(none_as_null=True)),
    Column("tokens", Integer, nullable=False),
    Column("error", Text),
    # Set until the checkpoints are deleted.
    Column("thread_id", String, index=True),
    Column("created_at", Moment, nullable=False),
    Column("ended_at", Moment),
    UniqueConstraint("client_id", "request_id"),
    Index(None, "status", "id"),
)

research_steps = Table(
    "research_steps",
    metadata,
    Column("id", Serial, primary_key=True),
    client_column(),
    Column("run_id", String, ForeignKey("research_runs.id"), nullable=False, index=True),
    Column("node", String, nullable=False),
    Column("dimension", String),
    Column("state", String, nullable=False),
    Column("text", Text, nullable=False),
    Column("created_at", Moment, nullable=False),
)
