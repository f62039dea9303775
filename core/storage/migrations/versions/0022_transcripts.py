"""Transcripts from before Signalbox, for a what-if to replay."""

import sqlalchemy as sa
from alembic import op

revision = "0022"
down_revision = "0021"


def upgrade() -> None:
    op.create_table(
        "imported_transcripts",
        sa.Column("id", sa.String(), nullable=False),
        sa.Column("client_id", sa.Integer(), nullable=False),
        sa.Column("ref", sa.String(), nullable=False),
        sa.Column("visitor_ref", sa.String(), nullable=False),
        sa.Column("lines", sa.JSON(), nullable=False),
        sa.Column("turns", sa.Integer(), nullable=False),
        sa.Column("imported_at", sa.DateTime(), nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_imported_transcripts"),
        sa.ForeignKeyConstraint(
            ["client_id"], ["clients.id"], name="fk_imported_transcripts_client_id"
        ),
        sa.UniqueConstraint("client_id", "ref", name="uq_imported_transcripts_client_id_ref"),
    )
