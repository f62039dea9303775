from sqlalchemy import JSON, Column, Float, Integer, PrimaryKeyConstraint, String, Table, Text

from core.storage.schema import Moment, client_column, metadata

source_cache = Table(
    "source_cache",
    metadata,
    client_column(),
    # A digest of the source, its address and the query's sorted terms.
    Column("key", String, nullable=False),
    Column("query", Text, nullable=False),
    Column("documents", JSON, nullable=False),
    Column("created_at", Moment, nullable=False, index=True),
    PrimaryKeyConstraint("client_id", "key"),
)

# Shared by all clients, as the services' own limits are. It holds nobody's text.
source_health = Table(
    "source_health",
    metadata,
    # The source's name and a digest of its address, so that a new address starts afresh.
    Column("key", String, primary_key=True),
    Column("failures", Integer, nullable=False),
    Column("probe_at", Moment),
    Column("quiet_until", Moment),
    Column("outcome", String, nullable=False),
    Column("detail", Text, nullable=False),
    Column("duration_ms", Float, nullable=False),
    Column("checked_at", Moment, nullable=False),
    Column("answered_at", Moment),
)
