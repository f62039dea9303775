"""Test questions for a client's knowledge, and the results of their runs."""

import sqlalchemy as sa
from alembic import op

revision = "0026"
down_revision = "0025"


def _client(table: str) -> tuple[sa.Column[int], sa.ForeignKeyConstraint]:
    return (
        sa.Column("client_id", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(["client_id"], ["clients.id"], name=f"fk_{table}_client_id"),
    )


def upgrade() -> None:
    op.create_table(
        "knowledge_questions",
        sa.Column("id", sa.BigInteger().with_variant(sa.Integer(), "sqlite"), nullable=False),
        *_client("knowledge_questions"),
        sa.Column("ref", sa.String(), nullable=False),
        sa.Column("question", sa.JSON(), nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_knowledge_questions"),
        sa.UniqueConstraint("client_id", "ref", name="uq_knowledge_questions_client_id_ref"),
    )
    op.create_table(
        "knowledge_runs",
        sa.Column("id", sa.String(), nullable=False),
        *_client("knowledge_runs"),
        sa.Column("number", sa.Integer(), nullable=False),
        sa.Column("status", sa.String(), nullable=False),
        sa.Column("error", sa.Text(), nullable=False),
        sa.Column("with_model", sa.Boolean(), nullable=False),
        sa.Column("basis", sa.JSON(), nullable=False),
        sa.Column("started_by", sa.String(), nullable=False),
        sa.Column("started_at", sa.DateTime(), nullable=False),
        sa.Column("alive_at", sa.DateTime(), nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_knowledge_runs"),
        sa.UniqueConstraint("client_id", "number", name="uq_knowledge_runs_client_id_number"),
    )
    op.create_table(
        "knowledge_results",
        sa.Column("run_id", sa.String(), nullable=False),
        sa.Column("place", sa.Integer(), nullable=False, autoincrement=False),
        sa.Column("question", sa.JSON(), nullable=False),
        sa.Column("graded", sa.JSON()),
        sa.PrimaryKeyConstraint("run_id", "place", name="pk_knowledge_results"),
        sa.ForeignKeyConstraint(
            ["run_id"], ["knowledge_runs.id"], name="fk_knowledge_results_run_id"
        ),
    )
