"""Accounts lists, cached companies and the health of the enrichment tiers."""

import sqlalchemy as sa
from alembic import op

revision = "0016"
down_revision = "0015"


def _create(name: str, key: str, *columns: sa.schema.SchemaItem) -> None:
    op.create_table(
        name,
        sa.Column("client_id", sa.Integer(), nullable=False),
        sa.Column(key, sa.String(), nullable=False),
        *columns,
        sa.PrimaryKeyConstraint("client_id", key, name=f"pk_{name}"),
        sa.ForeignKeyConstraint(["client_id"], ["clients.id"], name=f"fk_{name}_client_id"),
    )


def upgrade() -> None:
    op.add_column("visitors", sa.Column("address", sa.String()))
    op.create_index("ix_conversations_visitor_id", "conversations", ["visitor_id"])
    _create(
        "known_accounts",
        "domain",
        sa.Column("name_key", sa.String(), nullable=False),
        sa.Column("facts", sa.JSON(), nullable=False),
    )
    op.create_index(
        "ix_known_accounts_client_id_name_key", "known_accounts", ["client_id", "name_key"]
    )
    _create(
        "cached_companies",
        "domain",
        sa.Column("facts", sa.JSON(), nullable=False),
        sa.Column("created_at", sa.DateTime(), nullable=False),
    )
    _create(
        "enrichment_tiers",
        "tier",
        sa.Column("asked", sa.Integer(), nullable=False),
        sa.Column("hits", sa.Integer(), nullable=False),
        sa.Column("failures", sa.Integer(), nullable=False),
        sa.Column("total_ms", sa.Float(), nullable=False),
        sa.Column("streak", sa.Integer(), nullable=False),
        sa.Column("retry_at", sa.DateTime()),
        sa.Column("error", sa.Text()),
    )
