from sqlalchemy import JSON, Column, String, Table, Text, UniqueConstraint

from core.storage.schema import Serial, client_column, metadata, partial_index

visitors = Table(
    "visitors",
    metadata,
    Column("id", Serial, primary_key=True),
    client_column(),
    # The caller's visitor_id.
    Column("ref", String, nullable=False),
    # Field name to {value, source, at}.
    Column("profile", JSON, nullable=False),
    # What a search for the visitor matches. Null until the index has caught up with the profile.
    Column("words", Text),
    UniqueConstraint("client_id", "ref"),
    partial_index("ix_visitors_unindexed", "id", "words IS NULL"),
)
