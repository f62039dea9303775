from sqlalchemy import Boolean, Column, ForeignKey, Index, String, Table

from core.storage.schema import Moment, Serial, client_column, metadata

events = Table(
    "events",
    metadata,
    Column("id", Serial, primary_key=True),
    client_column(),
    # view, message or conversion.
    Column("type", String, nullable=False),
    # For a conversion: demo_request, email or site.
    Column("detail", String),
    Column("visitor_id", Serial, ForeignKey("visitors.id"), nullable=False),
    Column("conversation_id", String, ForeignKey("conversations.id")),
    Column("simulated", Boolean, nullable=False),
    Column("created_at", Moment, nullable=False),
    Index(None, "client_id", "created_at"),
    Index(None, "conversation_id", "type"),
)
