"""Research runs and their steps, source cache and health, and rate limits."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"

SERIAL = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def _reference(table: str, column: str, target: str) -> sa.ForeignKeyConstraint:
    return sa.ForeignKeyConstraint([column], [f"{target}.id"], name=f"fk_{table}_{column}")


def upgrade() -> None:
    op.add_column("reviews", sa.Column("run_id", sa.String()))
    op.add_column("reviews", sa.Column("decision_targets", sa.JSON()))

    op.create_table(
        "research_runs",
        sa.Column("id", sa.String(), nullable=False),
        sa.Column("client_id", sa.Integer(), nullable=False),
        sa.Column("request_id", sa.String()),
        sa.Column("question", sa.Text(), nullable=False),
        sa.Column("rules", sa.JSON(), nullable=False),
        sa.Column("status", sa.String(), nullable=False),
        sa.Column("started_by", sa.String(), nullable=False),
        sa.Column("lease", sa.String()),
        sa.Column("lease_until", sa.DateTime()),
        sa.Column("attempts", sa.Integer(), nullable=False),
        sa.Column("review_id", sa.String()),
        sa.Column("confidence", sa.Float()),
        sa.Column("assessment", sa.JSON()),
        sa.Column("report", sa.JSON()),
        sa.Column("tokens", sa.Integer(), nullable=False),
        sa.Column("error", sa.Text()),
        sa.Column("thread_id", sa.String()),
        sa.Column("created_at", sa.DateTime(), nullable=False),
        sa.Column("ended_at", sa.DateTime()),
        _reference("research_runs", "client_id", "clients"),
        _reference("research_runs", "review_id", "reviews"),
        sa.PrimaryKeyConstraint("id", name="pk_research_runs"),
        sa.UniqueConstraint(
            "client_id", "request_id", name="uq_research_runs_client_id_request_id"
        ),
    )
    op.create_index("ix_research_runs_status_id", "research_runs", ["status", "id"])
    op.create_index("ix_research_runs_thread_id", "research_runs", ["thread_id"])

    op.create_table(
        "research_steps",
        sa.Column("id", SERIAL, nullable=False),
        sa.Column("client_id", sa.Integer(), nullable=False),
        sa.Column("run_id", sa.String(), nullable=False),
        sa.Column("node", sa.String(), nullable=False),
        sa.Column("dimension", sa.String()),
        sa.Column("state", sa.String(), nullable=False),
        sa.Column("text", sa.Text(), nullable=False),
        sa.Column("created_at", sa.DateTime(), nullable=False),
        _reference("research_steps", "client_id", "clients"),
        _reference("research_steps", "run_id", "research_runs"),
        sa.PrimaryKeyConstraint("id", name="pk_research_steps"),
    )
    op.create_index("ix_research_steps_run_id", "research_steps", ["run_id"])

    op.create_table(
        "source_cache",
        sa.Column("client_id", sa.Integer(), nullable=False),
        sa.Column("key", sa.String(), nullable=False),
        sa.Column("query", sa.Text(), nullable=False),
        sa.Column("documents", sa.JSON(), nullable=False),
        sa.Column("created_at", sa.DateTime(), nullable=False),
        _reference("source_cache", "client_id", "clients"),
        sa.PrimaryKeyConstraint("client_id", "key", name="pk_source_cache"),
    )
    op.create_index("ix_source_cache_created_at", "source_cache", ["created_at"])

    op.create_table(
        "source_health",
        sa.Column("key", sa.String(), nullable=False),
        sa.Column("failures", sa.Integer(), nullable=False),
        sa.Column("probe_at", sa.DateTime()),
        sa.Column("quiet_until", sa.DateTime()),
        sa.Column("outcome", sa.String(), nullable=False),
        sa.Column("detail", sa.Text(), nullable=False),
        sa.Column("duration_ms", sa.Float(), nullable=False),
        sa.Column("checked_at", sa.DateTime(), nullable=False),
        sa.Column("answered_at", sa.DateTime()),
        sa.PrimaryKeyConstraint("key", name="pk_source_health"),
    )

    op.create_table(
        "paced_calls",
        sa.Column("id", sa.String(), nullable=False),
        sa.Column("service", sa.String(), nullable=False),
        sa.Column("ends_at", sa.DateTime(), nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_paced_calls"),
    )
    op.create_index("ix_paced_calls_service", "paced_calls", ["service"])
