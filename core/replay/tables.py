from sqlalchemy import JSON, Column, Integer, String, Table, UniqueConstraint

from core.storage.schema import Moment, client_column, metadata

# Conversations from before Signalbox. Only a what-if reads them.
imported_transcripts = Table(
    "imported_transcripts",
    metadata,
    Column("id", String, primary_key=True),
    client_column(),
    # The file's conversation_id, and its visitor_id or else the same again.
    Column("ref", String, nullable=False),
    Column("visitor_ref", String, nullable=False),
    # Pairs of role and text.
    Column("lines", JSON, nullable=False),
    Column("turns", Integer, nullable=False),
    Column("imported_at", Moment, nullable=False),
    UniqueConstraint("client_id", "ref"),
)
