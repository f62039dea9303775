from sqlalchemy import JSON, Column, Float, Integer, String, Table, Text, UniqueConstraint

from core.storage.schema import Moment, Serial, client_column, metadata

venues = Table(
    "venues",
    metadata,
    Column("id", Serial, primary_key=True),
    client_column(),
    # The id in the imported table, or one made from the name and the area.
    Column("ref", String, nullable=False),
    Column("name", String, nullable=False),
    Column("kind", String, nullable=False),
    Column("area", String, nullable=False),
    Column("price", Integer),
    Column("rating", Float),
    Column("features", JSON, nullable=False),
    Column("description", Text, nullable=False),
    Column("link", String, nullable=False),
    # With the number of rows, this tells every process when its copy is out of date.
    Column("stored_at", Moment, nullable=False),
    UniqueConstraint("client_id", "ref"),
)
