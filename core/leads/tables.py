from sqlalchemy import JSON, Column, ForeignKey, Index, String, Table

from core.storage.schema import Moment, client_column, metadata

leads = Table(
    "leads",
    metadata,
    Column("id", String, primary_key=True),
    client_column(),
    Column("conversation_id", String, ForeignKey("conversations.id"), nullable=False, unique=True),
    Column("details", JSON, nullable=False),
    Column("created_at", Moment, nullable=False),
    Index(None, "client_id", "id"),
)
