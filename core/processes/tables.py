from sqlalchemy import Column, String, Table

from core.storage.schema import Moment, metadata

processes = Table(
    "processes",
    metadata,
    Column("name", String, primary_key=True),
    Column("part", String, nullable=False),
    Column("host", String, nullable=False),
    Column("started_at", Moment, nullable=False),
    Column("seen_at", Moment, nullable=False),
)
