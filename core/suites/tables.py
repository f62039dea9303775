from sqlalchemy import Column, PrimaryKeyConstraint, String, Table, Text

from core.storage.schema import client_column, metadata

suites = Table(
    "suites",
    metadata,
    client_column(),
    Column("specialist", String, nullable=False),
    # As the manager wrote it, comments included.
    Column("source", Text, nullable=False),
    PrimaryKeyConstraint("client_id", "specialist"),
)
