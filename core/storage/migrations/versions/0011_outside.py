"""Interrupts that outside apps have posted."""

import sqlalchemy as sa
from alembic import op

revision = "0011"
down_revision = "0010"


def upgrade() -> None:
    op.create_table(
        "posted_interrupts",
        sa.Column("client_id", sa.Integer(), nullable=False),
        sa.Column("repeat_key", sa.String(), nullable=False),
        sa.Column("review_id", sa.String(), nullable=False),
        sa.PrimaryKeyConstraint("client_id", "repeat_key", name="pk_posted_interrupts"),
        sa.ForeignKeyConstraint(
            ["client_id"], ["clients.id"], name="fk_posted_interrupts_client_id"
        ),
        sa.ForeignKeyConstraint(
            ["review_id"], ["reviews.id"], name="fk_posted_interrupts_review_id"
        ),
    )
