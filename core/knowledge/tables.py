from sqlalchemy import Column, LargeBinary, String, Table, Text, UniqueConstraint

from core.storage.schema import Serial, client_column, metadata

faq_entries = Table(
    "faq_entries",
    metadata,
    Column("id", Serial, primary_key=True),
    client_column(),
    # The id in the imported table, or one made from the question.
    Column("ref", String, nullable=False),
    Column("question", Text, nullable=False),
    Column("answer", Text, nullable=False),
    Column("source", String, nullable=False),
    Column("link", String, nullable=False),
    Column("encoder", String, nullable=False),
    # Two vectors: of the question, and of question and answer together.
    Column("vectors", LargeBinary, nullable=False),
    UniqueConstraint("client_id", "ref"),
)
