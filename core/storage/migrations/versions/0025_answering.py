"""An encoder for the knowledge alone, and what lets an index and the gaps read only news."""

import sqlalchemy as sa
from alembic import op

revision = "0025"
down_revision = "0024"

_SAP = '\n    - {say: "Does it integrate with SAP?", specialist: technical'
_ACCEPTED = "}\n    - {say: Ask a person, action: escalate}"


def _number(name: str) -> sa.Column[int]:
    return sa.Column(name, sa.Integer(), nullable=False, server_default="0")


def upgrade() -> None:
    default = "Xenova/all-MiniLM-L6-v2"
    encoder = sa.Column("knowledge_encoder", sa.String(), nullable=False, server_default=default)
    op.add_column("clients", encoder)
    op.execute("UPDATE clients SET knowledge_encoder = encoder")
    # Stored turns were searched in another way, so a what-if must search for them again.
    op.execute(
        "UPDATE clients SET knowledge_version = knowledge_version + 1 WHERE knowledge_version > 0"
    )
    # The saas template's own test, in which the visitor now has to accept the offer of a person.
    reworded = sa.text("UPDATE suites SET source = replace(source, :was, :now)")
    op.execute(reworded.bindparams(was=_SAP + ", action: escalate}", now=_SAP + _ACCEPTED))
    op.add_column("faq_entries", _number("revision"))
    op.create_index("ix_faq_entries_client_id_revision", "faq_entries", ["client_id", "revision"])
    op.add_column("knowledge_gaps", _number("knowledge_version"))
    op.add_column("knowledge_gaps", sa.Column("review_id", sa.String()))
