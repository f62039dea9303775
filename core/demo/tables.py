from sqlalchemy import Column, Integer, String, Table

from core.storage.schema import metadata

# A row outlives its client, so that a removed demo stays away and its id is never used again.
demo_clients = Table(
    "demo_clients",
    metadata,
    Column("slug", String, primary_key=True),
    # The client's id, once it has one.
    Column("number", Integer),
    # loading, ready or removed.
    Column("stage", String, nullable=False),
)
