from sqlalchemy import JSON, Column, LargeBinary, String, Table, Text, UniqueConstraint

from core.storage.schema import Serial, client_column, metadata

faq_entries = Table(
    "faq_entries",
    metadata,
    Column("id", Serial, primary_key=True),
    client_column(),
    # The id in the imported table, or one made from the question.
    Column("ref", String, nullable=False),
    Column("question", Text, nullable=False),
    Column("also_asked", JSON, nullable=False),
    Column("answer", Text, nullable=False),
    Column("source", String, nullable=False),
    Column("link", String, nullable=False),
    Column("encoder", String, nullable=False),
    # One per text of Entry.searched_texts, in that order.
    Column("vectors", LargeBinary, nullable=False),
    UniqueConstraint("client_id", "ref"),
)
