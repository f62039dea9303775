from sqlalchemy import Column, String, Table

from core.storage.schema import Moment, client_column, metadata

jobs = Table(
    "jobs",
    metadata,
    Column("id", String, primary_key=True),
    client_column(),
    Column("kind", String, nullable=False),
    Column("subject_id", String, nullable=False),
    Column("created_at", Moment, nullable=False),
)
