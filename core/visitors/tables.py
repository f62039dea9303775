from sqlalchemy import JSON, Column, String, Table, UniqueConstraint

from core.storage.schema import Serial, client_column, metadata

visitors = Table(
    "visitors",
    metadata,
    Column("id", Serial, primary_key=True),
    client_column(),
    # The caller's visitor_id.
    Column("ref", String, nullable=False),
    # Field name to {value, source, at}.
    Column("profile", JSON, nullable=False),
    UniqueConstraint("client_id", "ref"),
)
