"""Which clients are the demo's."""

import sqlalchemy as sa
from alembic import op

revision = "0023"
down_revision = "0022"


def upgrade() -> None:
    op.create_table(
        "demo_clients",
        sa.Column("slug", sa.String(), nullable=False),
        sa.Column("number", sa.Integer()),
        sa.Column("stage", sa.String(), nullable=False),
        sa.PrimaryKeyConstraint("slug", name="pk_demo_clients"),
    )
    # An earlier demo is known by its names, and by visitors that only it can have.
    op.execute(
        "INSERT INTO demo_clients (slug, number, stage) SELECT slug, id, 'ready' FROM clients "
        "WHERE slug IN ('demo-saas', 'demo-library') "
        "AND id IN (SELECT client_id FROM conversations WHERE channel = 'demo')"
    )
