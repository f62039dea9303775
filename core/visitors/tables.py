from sqlalchemy import (
    JSON,
    Column,
    Float,
    Index,
    Integer,
    PrimaryKeyConstraint,
    String,
    Table,
    Text,
    UniqueConstraint,
)

from core.storage.schema import Moment, Serial, client_column, metadata, partial_index

visitors = Table(
    "visitors",
    metadata,
    Column("id", Serial, primary_key=True),
    client_column(),
    # The caller's visitor_id.
    Column("ref", String, nullable=False),
    # Field name to {value, source, confidence, at, tier}.
    Column("profile", JSON, nullable=False),
    # What a search for the visitor matches. Null until the index has caught up with the profile.
    Column("words", Text),
    # The IP address, until it has been looked up. Empty from then on.
    Column("address", String),
    UniqueConstraint("client_id", "ref"),
    partial_index("ix_visitors_unindexed", "id", "words IS NULL"),
)

# The client's own list of companies.
known_accounts = Table(
    "known_accounts",
    metadata,
    client_column(),
    Column("domain", String, nullable=False),
    # The company's name as `text.phrase`, for a visitor who names it.
    Column("name_key", String, nullable=False),
    Column("facts", JSON, nullable=False),
    PrimaryKeyConstraint("client_id", "domain"),
    Index(None, "client_id", "name_key"),
)

# What the provider said of a domain, even if that was nothing. It holds nothing personal.
cached_companies = Table(
    "cached_companies",
    metadata,
    client_column(),
    Column("domain", String, nullable=False),
    Column("facts", JSON, nullable=False),
    Column("created_at", Moment, nullable=False),
    PrimaryKeyConstraint("client_id", "domain"),
)

enrichment_tiers = Table(
    "enrichment_tiers",
    metadata,
    client_column(),
    Column("tier", String, nullable=False),
    Column("asked", Integer, nullable=False),
    Column("hits", Integer, nullable=False),
    Column("failures", Integer, nullable=False),
    Column("total_ms", Float, nullable=False),
    # Failures in a row, and when the open breaker next lets one lookup through.
    Column("streak", Integer, nullable=False),
    Column("retry_at", Moment),
    Column("error", Text),
    PrimaryKeyConstraint("client_id", "tier"),
)
