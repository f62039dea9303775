"""Drafts of config, and a note on each published version."""

import sqlalchemy as sa
from alembic import op

revision = "0015"
down_revision = "0014"


def upgrade() -> None:
    op.add_column(
        "config_versions", sa.Column("note", sa.String(), nullable=False, server_default="")
    )
    op.create_table(
        "config_drafts",
        sa.Column("scope", sa.String(), nullable=False),
        sa.Column("author", sa.String(), nullable=False),
        sa.Column("client_id", sa.Integer(), nullable=True),
        sa.Column("edits", sa.JSON(), nullable=False),
        sa.Column("note", sa.String(), nullable=False),
        sa.Column("updated_at", sa.DateTime(), nullable=False),
        sa.PrimaryKeyConstraint("scope", "author", name="pk_config_drafts"),
        sa.ForeignKeyConstraint(["client_id"], ["clients.id"], name="fk_config_drafts_client_id"),
    )
