"""Leads, the chat model's usage and prices, and suites of conversations."""

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"


def _client(table: str) -> tuple[sa.Column[int], sa.ForeignKeyConstraint]:
    return (
        sa.Column("client_id", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(["client_id"], ["clients.id"], name=f"fk_{table}_client_id"),
    )


def upgrade() -> None:
    op.create_table(
        "leads",
        sa.Column("id", sa.String(), nullable=False),
        *_client("leads"),
        sa.Column("conversation_id", sa.String(), nullable=False),
        sa.Column("details", sa.JSON(), nullable=False),
        sa.Column("created_at", sa.DateTime(), nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_leads"),
        sa.ForeignKeyConstraint(
            ["conversation_id"], ["conversations.id"], name="fk_leads_conversation_id"
        ),
        sa.UniqueConstraint("conversation_id", name="uq_leads_conversation_id"),
    )
    op.create_index("ix_leads_client_id_id", "leads", ["client_id", "id"])
    counts = ("calls", "input_tokens", "output_tokens", "estimated_calls", "unpriced_calls")
    op.create_table(
        "model_usage",
        *_client("model_usage"),
        sa.Column("day", sa.Date(), nullable=False),
        sa.Column("agent", sa.String(), nullable=False),
        sa.Column("model", sa.String(), nullable=False),
        *(sa.Column(name, sa.BigInteger(), nullable=False) for name in counts),
        sa.Column("cost", sa.Float(), nullable=False),
        sa.PrimaryKeyConstraint("client_id", "day", "agent", "model", name="pk_model_usage"),
    )
    op.create_table(
        "model_prices",
        sa.Column("model", sa.String(), nullable=False),
        sa.Column("input", sa.Float(), nullable=False),
        sa.Column("output", sa.Float(), nullable=False),
        sa.PrimaryKeyConstraint("model", name="pk_model_prices"),
    )
    op.create_table(
        "suites",
        *_client("suites"),
        sa.Column("specialist", sa.String(), nullable=False),
        sa.Column("source", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("client_id", "specialist", name="pk_suites"),
    )
