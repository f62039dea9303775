from sqlalchemy import Column, Float, String, Table

from core.storage.schema import Moment, metadata

paced_calls = Table(
    "paced_calls",
    metadata,
    Column("id", String, primary_key=True),
    Column("service", String, nullable=False, index=True),
    # While a call runs, the latest that it can end. A dead process's call thus expires by itself.
    Column("ends_at", Moment, nullable=False),
)

# API keys' allowances are here too.
allowances = Table(
    "widget_allowances",
    metadata,
    Column("bucket", String, primary_key=True),
    # When the whole allowance is back, in seconds since 1970. A row that is past it can go.
    Column("full_at", Float, nullable=False, index=True),
)
