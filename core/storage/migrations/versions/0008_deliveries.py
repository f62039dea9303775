"""Webhooks, deliveries to them and by email, and missed deadlines to follow up."""

import sqlalchemy as sa
from alembic import op

revision = "0008"
down_revision = "0007"


def _client(table: str) -> sa.ForeignKeyConstraint:
    return sa.ForeignKeyConstraint(["client_id"], ["clients.id"], name=f"fk_{table}_client_id")


def upgrade() -> None:
    op.create_table(
        "missed_deadlines",
        sa.Column("review_id", sa.String(), nullable=False),
        sa.Column("client_id", sa.Integer(), nullable=False),
        sa.Column("told", sa.Boolean(), nullable=False),
        sa.Column("not_before", sa.DateTime()),
        sa.PrimaryKeyConstraint("review_id", name="pk_missed_deadlines"),
        sa.ForeignKeyConstraint(
            ["review_id"], ["reviews.id"], name="fk_missed_deadlines_review_id"
        ),
        _client("missed_deadlines"),
    )
    op.create_table(
        "webhooks",
        sa.Column("id", sa.String(), nullable=False),
        sa.Column("client_id", sa.Integer()),
        sa.Column("name", sa.String(), nullable=False),
        sa.Column("url", sa.Text(), nullable=False),
        sa.Column("secret", sa.String(), nullable=False),
        sa.Column("events", sa.JSON(), nullable=False),
        sa.Column("created_at", sa.DateTime(), nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_webhooks"),
        sa.UniqueConstraint("name", name="uq_webhooks_name"),
        _client("webhooks"),
    )
    op.create_table(
        "deliveries",
        sa.Column("id", sa.String(), nullable=False),
        sa.Column("client_id", sa.Integer()),
        sa.Column("idempotency_key", sa.String(), nullable=False),
        sa.Column("lane", sa.String(), nullable=False),
        sa.Column("recipient", sa.String(), nullable=False),
        sa.Column("event", sa.String(), nullable=False),
        sa.Column("payload", sa.JSON(), nullable=False),
        sa.Column("status", sa.String(), nullable=False),
        sa.Column("attempts", sa.Integer(), nullable=False),
        sa.Column("next_at", sa.DateTime()),
        sa.Column("tried_at", sa.DateTime()),
        sa.Column("error", sa.Text()),
        sa.Column("created_at", sa.DateTime(), nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_deliveries"),
        sa.UniqueConstraint("idempotency_key", name="uq_deliveries_idempotency_key"),
        _client("deliveries"),
    )
    op.create_index(
        "ix_deliveries_status_lane_next_at", "deliveries", ["status", "lane", "next_at"]
    )
