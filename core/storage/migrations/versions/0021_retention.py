"""What outlives a deleted conversation, and indexes without which each deletion scans a table."""

import sqlalchemy as sa
from alembic import op

revision = "0021"
down_revision = "0020"

SERIAL = sa.BigInteger().with_variant(sa.Integer(), "sqlite")
_INDEXES = [
    ("conversations", "client_id", "started_at"),
    ("turns", "conversation_id"),
    ("turns", "reply_id"),
    ("reviews", "turn_id"),
    ("precedents", "review_id"),
    ("posted_interrupts", "review_id"),
    ("research_runs", "review_id"),
    ("whatsapp_parts", "message_id"),
    ("turn_sums", "conversation_id"),
]


def _client(table: str) -> sa.ForeignKeyConstraint:
    return sa.ForeignKeyConstraint(["client_id"], ["clients.id"], name=f"fk_{table}_client_id")


def upgrade() -> None:
    op.create_table(
        "copied_texts",
        sa.Column("client_id", sa.Integer(), nullable=False),
        sa.Column("visitor", sa.BigInteger(), nullable=False),
        sa.Column("kind", sa.String(), nullable=False),
        sa.Column("digest", sa.String(), nullable=False),
        sa.PrimaryKeyConstraint("client_id", "visitor", "kind", "digest", name="pk_copied_texts"),
        _client("copied_texts"),
    )
    op.create_table(
        "turn_sums",
        sa.Column("id", SERIAL, nullable=False),
        sa.Column("client_id", sa.Integer(), nullable=False),
        sa.Column("conversation_id", sa.String(), nullable=False),
        sa.Column("turns", sa.Integer(), nullable=False),
        sa.Column("milliseconds", sa.Float(), nullable=False),
        sa.Column("priced", sa.Integer(), nullable=False),
        sa.Column("cost", sa.Float(), nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_turn_sums"),
        _client("turn_sums"),
    )
    for table, *columns in _INDEXES:
        op.create_index("_".join(["ix", table, *columns]), table, columns)
