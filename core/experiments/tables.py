from sqlalchemy import (
    JSON,
    BigInteger,
    Boolean,
    Column,
    Float,
    ForeignKey,
    Integer,
    PrimaryKeyConstraint,
    String,
    Table,
    Text,
    UniqueConstraint,
)

from core.storage.schema import Moment, Serial, client_column, metadata

experiments = Table(
    "experiments",
    metadata,
    Column("id", Integer, primary_key=True),
    client_column(),
    # Also the seed of the assignment hash.
    Column("key", String, nullable=False),
    # Its variants and what it measures. Only a draft's changes, so a turn can name a variant.
    Column("design", JSON, nullable=False),
    Column("status", String, nullable=False),
    # The share of new visitors that it takes in.
    Column("coverage", Float, nullable=False),
    Column("simulated", Boolean, nullable=False),
    # Raised by every change.
    Column("version", Integer, nullable=False),
    # The control's values when it started.
    Column("baseline", JSON, nullable=False),
    Column("planned_visitors", Integer),
    # The variant that went into the config, and the overrides that it replaced there.
    Column("promoted", String),
    Column("replaced", JSON, nullable=False),
    Column("created_at", Moment, nullable=False),
    Column("started_at", Moment),
    Column("ended_at", Moment),
    UniqueConstraint("client_id", "key"),
)

# Its key is why no visitor can be in two arms.
exposures = Table(
    "exposures",
    metadata,
    # The digest by which the funnel's facts name a visitor.
    Column("visitor", BigInteger, nullable=False),
    Column("experiment_id", Integer, ForeignKey("experiments.id"), nullable=False, index=True),
    client_column(),
    # A place in the design's variants. The control is 0.
    Column("arm", Integer, nullable=False),
    # Microseconds since 1970, UTC.
    Column("exposed_at", BigInteger, nullable=False),
    PrimaryKeyConstraint("visitor", "experiment_id"),
)

# What the audit log also says, for those who may not read that.
experiment_steps = Table(
    "experiment_steps",
    metadata,
    Column("id", Serial, primary_key=True),
    Column("experiment_id", Integer, ForeignKey("experiments.id"), nullable=False, index=True),
    client_column(),
    Column("actor", String, nullable=False),
    Column("action", String, nullable=False),
    Column("detail", Text, nullable=False),
    Column("created_at", Moment, nullable=False),
)

# Of turns and traces that were deleted. A conversation's rows add up.
turn_sums = Table(
    "turn_sums",
    metadata,
    Column("id", Serial, primary_key=True),
    client_column(),
    Column("conversation_id", String, nullable=False, index=True),
    Column("turns", Integer, nullable=False),
    Column("milliseconds", Float, nullable=False),
    # How many of its traces told their cost.
    Column("priced", Integer, nullable=False),
    Column("cost", Float, nullable=False),
)
