from sqlalchemy import Column, ForeignKey, PrimaryKeyConstraint, String, Table

from core.storage.schema import client_column, metadata

# Which review a repeated post stands for.
posted_interrupts = Table(
    "posted_interrupts",
    metadata,
    client_column(),
    Column("repeat_key", String, nullable=False),
    Column("review_id", String, ForeignKey("reviews.id"), nullable=False, index=True),
    PrimaryKeyConstraint("client_id", "repeat_key"),
)
