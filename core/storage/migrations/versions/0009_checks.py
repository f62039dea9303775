"""The random sample of automatic answers, and people's verdicts on it."""

import sqlalchemy as sa
from alembic import op

revision = "0009"
down_revision = "0008"


def upgrade() -> None:
    op.add_column("turns", sa.Column("sampled", sa.Boolean()))
    unsampled = sa.text("sampled IS NULL")
    op.create_index(
        "ix_turns_unsampled", "turns", ["id"], sqlite_where=unsampled, postgresql_where=unsampled
    )
    op.create_table(
        "checks",
        sa.Column("turn_id", sa.String(), nullable=False),
        sa.Column("client_id", sa.Integer(), nullable=False),
        sa.Column("simulated", sa.Boolean(), nullable=False),
        sa.Column("specialist", sa.String(), nullable=False),
        sa.Column("day", sa.Date(), nullable=False),
        sa.Column("expires_at", sa.DateTime(), nullable=False),
        sa.Column("share", sa.Float(), nullable=False),
        sa.Column("kept", sa.Float(), nullable=False),
        sa.Column("lot", sa.Float(), nullable=False),
        sa.Column("place", sa.Float(), nullable=False),
        sa.Column("status", sa.String(), nullable=False),
        sa.Column("holder", sa.String()),
        sa.Column("held_until", sa.DateTime()),
        sa.Column("skipped_by", sa.String()),
        sa.Column("judged_by", sa.String()),
        sa.Column("judged_at", sa.DateTime()),
        sa.Column("intent", sa.String()),
        sa.PrimaryKeyConstraint("turn_id", name="pk_checks"),
        sa.ForeignKeyConstraint(["turn_id"], ["turns.id"], name="fk_checks_turn_id"),
        sa.ForeignKeyConstraint(["client_id"], ["clients.id"], name="fk_checks_client_id"),
    )
    op.create_index("ix_checks_status_client_id", "checks", ["status", "client_id"])
    op.create_index("ix_checks_client_id_day", "checks", ["client_id", "day"])
