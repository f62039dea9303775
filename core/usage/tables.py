from sqlalchemy import BigInteger, Column, Date, Float, PrimaryKeyConstraint, String, Table

from core.storage.schema import client_column, metadata

# Sums, so that checking a budget reads a few rows. Single calls are in the traces.
model_usage = Table(
    "model_usage",
    metadata,
    client_column(),
    # In the client's time zone.
    Column("day", Date, nullable=False),
    Column("agent", String, nullable=False),
    Column("model", String, nullable=False),
    Column("calls", BigInteger, nullable=False),
    Column("input_tokens", BigInteger, nullable=False),
    Column("output_tokens", BigInteger, nullable=False),
    Column("cost", Float, nullable=False),
    Column("estimated_calls", BigInteger, nullable=False),
    Column("unpriced_calls", BigInteger, nullable=False),
    PrimaryKeyConstraint("client_id", "day", "agent", "model"),
)

# For a million tokens.
model_prices = Table(
    "model_prices",
    metadata,
    Column("model", String, primary_key=True),
    Column("input", Float, nullable=False),
    Column("output", Float, nullable=False),
)
