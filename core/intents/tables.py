from sqlalchemy import (
    JSON,
    Column,
    Integer,
    LargeBinary,
    PrimaryKeyConstraint,
    String,
    Table,
    Text,
)

from core.storage.schema import Moment, Serial, client_column, metadata

intent_examples = Table(
    "intent_examples",
    metadata,
    Column("id", Serial, primary_key=True),
    client_column(index=True),
    Column("intent", String, nullable=False),
    Column("text", Text, nullable=False),
)

intent_models = Table(
    "intent_models",
    metadata,
    client_column(),
    Column("version", Integer, nullable=False),
    Column("encoder", String, nullable=False),
    # A NumPy .npz of plain arrays, read without pickle.
    Column("arrays", LargeBinary, nullable=False),
    Column("summary", JSON, nullable=False),
    Column("created_at", Moment, nullable=False),
    PrimaryKeyConstraint("client_id", "version"),
)
