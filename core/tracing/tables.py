from sqlalchemy import JSON, BigInteger, Column, Float, String, Table

from core.storage.schema import Serial, client_column, metadata

spans = Table(
    "spans",
    metadata,
    Column("row", Serial, primary_key=True),
    client_column(),
    Column("trace_id", String, nullable=False, index=True),
    Column("id", String, nullable=False),
    Column("parent_id", String),
    Column("name", String, nullable=False),
    Column("kind", String, nullable=False),
    # Microseconds since 1970, UTC.
    Column("start_us", BigInteger, nullable=False),
    Column("duration_ms", Float, nullable=False),
    Column("error", String),
    Column("output", JSON, nullable=False),
)
