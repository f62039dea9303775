"""Spans' inputs, the sums over spans, and exports that were lost. The worker fills in the sums."""

import sqlalchemy as sa
from alembic import op

revision = "0012"
down_revision = "0011"


def _client(table: str) -> tuple[sa.Column[int], sa.ForeignKeyConstraint]:
    return (
        sa.Column("client_id", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(["client_id"], ["clients.id"], name=f"fk_{table}_client_id"),
    )


def upgrade() -> None:
    op.add_column("spans", sa.Column("input", sa.JSON()))
    op.add_column("spans", sa.Column("counted", sa.Boolean()))
    uncounted = sa.text("kind = 'run' AND counted IS NULL")
    op.create_index(
        "ix_spans_uncounted", "spans", ["row"], sqlite_where=uncounted, postgresql_where=uncounted
    )

    op.create_table(
        "trace_summaries",
        sa.Column("trace_id", sa.String(), nullable=False),
        *_client("trace_summaries"),
        sa.Column("kind", sa.String(), nullable=False),
        sa.Column("traffic", sa.String(), nullable=False),
        sa.Column("failed", sa.Boolean(), nullable=False),
        sa.Column("started_at", sa.DateTime(), nullable=False),
        sa.Column("working_ms", sa.Float(), nullable=False),
        sa.Column("waited_ms", sa.Float(), nullable=False),
        sa.Column("tokens", sa.Integer(), nullable=False),
        sa.Column("cost", sa.Float(), nullable=False),
        sa.PrimaryKeyConstraint("trace_id", name="pk_trace_summaries"),
    )
    filters = ["kind", "traffic", "failed", "working_ms"]
    op.create_index(
        "ix_trace_summaries_newest", "trace_summaries", ["trace_id", "client_id", *filters]
    )
    op.create_index(
        "ix_trace_summaries_of_client", "trace_summaries", ["client_id", "trace_id", *filters]
    )

    op.create_table(
        "trace_rollups",
        sa.Column("grain", sa.String(), nullable=False),
        sa.Column("kind", sa.String(), nullable=False),
        sa.Column("traffic", sa.String(), nullable=False),
        sa.Column("start", sa.DateTime(), nullable=False),
        *_client("trace_rollups"),
        sa.Column("versions", sa.String(), nullable=False),
        sa.Column("tally", sa.JSON(), nullable=False),
        sa.PrimaryKeyConstraint(
            "grain", "kind", "traffic", "start", "client_id", "versions", name="pk_trace_rollups"
        ),
    )

    op.create_table(
        "export_losses",
        sa.Column("id", sa.BigInteger().with_variant(sa.Integer(), "sqlite"), nullable=False),
        *_client("export_losses"),
        sa.Column("trace_id", sa.String(), nullable=False),
        sa.Column("outcome", sa.String(), nullable=False),
        sa.Column("reason", sa.String(), nullable=False),
        sa.Column("created_at", sa.DateTime(), nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_export_losses"),
    )
    op.create_index("ix_export_losses_trace_id", "export_losses", ["trace_id"])
    op.create_index("ix_export_losses_created_at", "export_losses", ["created_at"])
