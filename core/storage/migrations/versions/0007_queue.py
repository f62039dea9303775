"""Deadlines, priorities and claims on reviews; private notes, canned replies and precedents."""

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"


def _reference(table: str, column: str, target: str) -> sa.ForeignKeyConstraint:
    return sa.ForeignKeyConstraint([column], [f"{target}.id"], name=f"fk_{table}_{column}")


def upgrade() -> None:
    op.add_column("reviews", sa.Column("rank", sa.Integer(), nullable=False, server_default="3"))
    for name in ("language", "owner"):
        op.add_column("reviews", sa.Column(name, sa.String()))
    for name in ("due_at", "claimed_at", "claimed_until", "snoozed_until"):
        op.add_column("reviews", sa.Column(name, sa.DateTime()))
    order = ["status", "rank", "due_at", "id"]
    filters = ["client_id", "snoozed_until", "claimed_until", "kind", "cause", "language"]
    op.create_index("ix_reviews_queue", "reviews", order + filters)
    op.create_index("ix_reviews_owner_status_rank_due_at_id", "reviews", ["owner", *order])
    op.create_index("ix_reviews_decided_at", "reviews", ["decided_at"])
    op.create_index("ix_reviews_conversation_id", "reviews", ["conversation_id"])
    op.create_index("ix_reviews_client_id_decided_at", "reviews", ["client_id", "decided_at"])

    turns = sa.table("turns", sa.column("id"), sa.column("result", sa.JSON()))
    reviews = sa.table("reviews", sa.column("turn_id"), sa.column("language"))
    spoken = sa.select(turns.c.result["language"].as_string()).where(
        turns.c.id == reviews.c.turn_id
    )
    op.execute(reviews.update().values(language=spoken.scalar_subquery()))

    op.create_table(
        "review_notes",
        sa.Column("id", sa.String(), nullable=False),
        sa.Column("client_id", sa.Integer(), nullable=False),
        sa.Column("review_id", sa.String(), nullable=False),
        sa.Column("author", sa.String(), nullable=False),
        sa.Column("text", sa.Text(), nullable=False),
        sa.Column("created_at", sa.DateTime(), nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_review_notes"),
        _reference("review_notes", "client_id", "clients"),
        _reference("review_notes", "review_id", "reviews"),
    )
    op.create_index("ix_review_notes_review_id", "review_notes", ["review_id"])
    op.create_table(
        "canned_replies",
        sa.Column("id", sa.String(), nullable=False),
        sa.Column("client_id", sa.Integer()),
        sa.Column("name", sa.String(), nullable=False),
        sa.Column("text", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_canned_replies"),
        _reference("canned_replies", "client_id", "clients"),
    )
    op.create_table(
        "precedents",
        sa.Column("id", sa.BigInteger().with_variant(sa.Integer(), "sqlite"), nullable=False),
        sa.Column("client_id", sa.Integer(), nullable=False),
        sa.Column("review_id", sa.String(), nullable=False),
        sa.Column("asked", sa.Text(), nullable=False),
        sa.Column("vector", sa.LargeBinary()),
        sa.PrimaryKeyConstraint("id", name="pk_precedents"),
        _reference("precedents", "client_id", "clients"),
        _reference("precedents", "review_id", "reviews"),
    )
    op.create_index("ix_precedents_client_id_id", "precedents", ["client_id", "id"])
    unembedded = sa.text("vector IS NULL")
    op.create_index(
        "ix_precedents_unembedded",
        "precedents",
        ["id"],
        sqlite_where=unembedded,
        postgresql_where=unembedded,
    )
    op.execute(
        """
        INSERT INTO precedents (client_id, review_id, asked)
        SELECT reviews.client_id, reviews.id, substr(messages.text, 1, 500)
        FROM reviews
        JOIN turns ON turns.id = reviews.turn_id
        JOIN messages ON messages.id = turns.message_id
        WHERE reviews.status = 'done' AND decision IN ('edit', 'respond') AND cause <> 'requested'
        ORDER BY reviews.id
        """
    )
