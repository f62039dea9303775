"""Where each document came from, and what an upload may replace."""

import sqlalchemy as sa
from alembic import op

revision = "0024"
down_revision = "0023"


def _text(name: str) -> sa.Column[str]:
    return sa.Column(name, sa.String(), nullable=False, server_default="")


def _flag(name: str) -> sa.Column[bool]:
    return sa.Column(name, sa.Boolean(), nullable=False, server_default=sa.false())


def upgrade() -> None:
    folder = sa.Column("folder", sa.String())
    for column in (folder, _text("path"), _text("base_url"), _flag("with_folder")):
        op.add_column("documents", column)
    op.execute("UPDATE documents SET path = name")
    for column in (_text("base_url"), _flag("replaces")):
        op.add_column("knowledge_uploads", column)
    # Whoever sent one that still waits was told that it would.
    op.execute("UPDATE knowledge_uploads SET replaces = true")
