"""Golden examples and corrections, canaries, an encoder per client, and mined cases."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"

UNMINED = sa.text("mined IS NULL")


def _client(table: str) -> tuple[sa.Column[int], sa.ForeignKeyConstraint]:
    return (
        sa.Column("client_id", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(["client_id"], ["clients.id"], name=f"fk_{table}_client_id"),
    )


def _extend() -> None:
    column: sa.Column[Any]
    for column in (
        sa.Column("encoder", sa.String(), nullable=False, server_default="Xenova/all-MiniLM-L6-v2"),
        sa.Column("previous_version", sa.Integer()),
        sa.Column("canary_version", sa.Integer()),
        sa.Column("canary_share", sa.Float()),
        sa.Column("corrections_version", sa.Integer(), nullable=False, server_default="0"),
        sa.Column("intent_endpoint", sa.String()),
    ):
        op.add_column("clients", column)
    for column in (
        sa.Column("golden", sa.Boolean(), nullable=False, server_default=sa.false()),
        sa.Column("source", sa.String(), nullable=False, server_default="import"),
        sa.Column("turn_id", sa.String()),
        sa.Column("encoder", sa.String()),
        sa.Column("vector", sa.LargeBinary()),
    ):
        op.add_column("intent_examples", column)
    op.add_column("turns", sa.Column("helpful", sa.Boolean()))
    op.add_column("turns", sa.Column("mined", sa.Boolean()))
    op.create_index(
        "ix_turns_unmined",
        "turns",
        ["client_id", "id"],
        sqlite_where=UNMINED,
        postgresql_where=UNMINED,
    )


def upgrade() -> None:
    _extend()
    op.create_table(
        "intent_tasks",
        sa.Column("id", sa.String(), nullable=False),
        *_client("intent_tasks"),
        sa.Column("request", sa.JSON(), nullable=False),
        sa.Column("status", sa.String(), nullable=False),
        sa.Column("attempts", sa.Integer(), nullable=False),
        sa.Column("stage", sa.String(), nullable=False),
        sa.Column("share", sa.Float(), nullable=False),
        sa.Column("outcome", sa.Text(), nullable=False),
        sa.Column("started_by", sa.String(), nullable=False),
        sa.Column("created_at", sa.DateTime(), nullable=False),
        sa.Column("alive_at", sa.DateTime(), nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_intent_tasks"),
    )
    op.create_index("ix_intent_tasks_client_id", "intent_tasks", ["client_id"])

    op.create_table(
        "intent_cases",
        sa.Column("turn_id", sa.String(), nullable=False),
        *_client("intent_cases"),
        sa.Column("wording", sa.String(), nullable=False),
        sa.Column("reasons", sa.JSON(), nullable=False),
        sa.Column("priority", sa.Float(), nullable=False),
        sa.Column("refused", sa.Boolean(), nullable=False),
        sa.Column("status", sa.String(), nullable=False),
        sa.Column("picked", sa.String()),
        sa.ForeignKeyConstraint(["turn_id"], ["turns.id"], name="fk_intent_cases_turn_id"),
        sa.PrimaryKeyConstraint("turn_id", name="pk_intent_cases"),
    )
    op.create_index(
        "ix_intent_cases_client_id_status_wording",
        "intent_cases",
        ["client_id", "status", "wording"],
    )

    op.create_table(
        "intent_choices",
        sa.Column("key", sa.String(), nullable=False),
        *_client("intent_choices"),
        sa.Column("intent", sa.String()),
        sa.Column("created_at", sa.DateTime(), nullable=False),
        sa.PrimaryKeyConstraint("key", name="pk_intent_choices"),
    )
    op.create_index("ix_intent_choices_created_at", "intent_choices", ["created_at"])

    op.create_table(
        "intent_checks",
        *_client("intent_checks"),
        sa.Column("chat_model", sa.String(), nullable=False),
        sa.Column("counts", sa.JSON(), nullable=False),
        sa.Column("created_at", sa.DateTime(), nullable=False),
        sa.PrimaryKeyConstraint("client_id", "chat_model", name="pk_intent_checks"),
    )
