"""The widget's site keys, rate limits and opening questions' clicks."""

import sqlalchemy as sa
from alembic import op

revision = "0013"
down_revision = "0012"


def _points_to(table: str, column: str, target: str) -> sa.ForeignKeyConstraint:
    return sa.ForeignKeyConstraint([column], [f"{target}.id"], name=f"fk_{table}_{column}")


def upgrade() -> None:
    op.create_table(
        "widget_sites",
        sa.Column("site_id", sa.Integer(), nullable=False),
        sa.Column("client_id", sa.Integer(), nullable=False),
        sa.Column("key", sa.String(), nullable=False),
        sa.Column("secret", sa.String(), nullable=False),
        sa.Column("origins", sa.JSON(), nullable=False),
        sa.Column("simulated", sa.Boolean(), nullable=False),
        sa.PrimaryKeyConstraint("site_id", name="pk_widget_sites"),
        sa.UniqueConstraint("key", name="uq_widget_sites_key"),
        _points_to("widget_sites", "site_id", "sites"),
        _points_to("widget_sites", "client_id", "clients"),
    )
    op.create_table(
        "widget_allowances",
        sa.Column("bucket", sa.String(), nullable=False),
        sa.Column("full_at", sa.Float(), nullable=False),
        sa.PrimaryKeyConstraint("bucket", name="pk_widget_allowances"),
    )
    op.create_index("ix_widget_allowances_full_at", "widget_allowances", ["full_at"])
    op.create_table(
        "opener_days",
        sa.Column("site_id", sa.Integer(), nullable=False),
        sa.Column("question", sa.String(), nullable=False),
        sa.Column("day", sa.Integer(), nullable=False),
        sa.Column("client_id", sa.Integer(), nullable=False),
        sa.Column("shown", sa.Integer(), nullable=False),
        sa.Column("clicked", sa.Integer(), nullable=False),
        sa.PrimaryKeyConstraint("site_id", "question", "day", name="pk_opener_days"),
        _points_to("opener_days", "site_id", "sites"),
        _points_to("opener_days", "client_id", "clients"),
    )
    op.create_table(
        "opener_showings",
        sa.Column("id", sa.String(), nullable=False),
        sa.Column("client_id", sa.Integer(), nullable=False),
        sa.Column("day", sa.Integer(), nullable=False),
        sa.Column("clicked", sa.Boolean(), nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_opener_showings"),
        _points_to("opener_showings", "client_id", "clients"),
    )
    op.create_index("ix_opener_showings_day", "opener_showings", ["day"])
