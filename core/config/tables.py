from sqlalchemy import JSON, Column, Integer, String, Table

from core.storage.schema import Moment, client_column, metadata

# Rows are never changed: an edit adds the layer's next version, holding only its overrides.
config_versions = Table(
    "config_versions",
    metadata,
    Column("scope", String, primary_key=True),
    Column("version", Integer, primary_key=True),
    client_column(nullable=True),
    Column("overrides", JSON, nullable=False),
    Column("author", String, nullable=False),
    Column("created_at", Moment, nullable=False),
    Column("note", String, nullable=False, server_default=""),
)

# What one person has changed in one layer, and not yet published.
config_drafts = Table(
    "config_drafts",
    metadata,
    Column("scope", String, primary_key=True),
    Column("author", String, primary_key=True),
    client_column(nullable=True),
    Column("edits", JSON, nullable=False),
    Column("note", String, nullable=False),
    Column("updated_at", Moment, nullable=False),
)
