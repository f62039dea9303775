from sqlalchemy import Column, String, Table

from core.storage.schema import Moment, metadata

paced_calls = Table(
    "paced_calls",
    metadata,
    Column("id", String, primary_key=True),
    Column("service", String, nullable=False, index=True),
    # While a call runs, the latest that it can end. A dead process's call thus expires by itself.
    Column("ends_at", Moment, nullable=False),
)
