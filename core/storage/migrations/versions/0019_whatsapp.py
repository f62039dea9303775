"""WhatsApp numbers, their customers, and the messages sent to them in order."""

import sqlalchemy as sa
from alembic import op

revision = "0019"
down_revision = "0018"

_SERIAL = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def _refers(table: str, column: str, target: str) -> sa.ForeignKeyConstraint:
    return sa.ForeignKeyConstraint([column], [f"{target}.id"], name=f"fk_{table}_{column}")


def _index(table: str, *columns: str) -> None:
    op.create_index(f"ix_{table}_{'_'.join(columns)}", table, list(columns))


def upgrade() -> None:
    op.add_column("deliveries", sa.Column("position", sa.BigInteger()))
    op.create_table(
        "whatsapp_numbers",
        sa.Column("id", sa.String(), nullable=False),
        sa.Column("client_id", sa.Integer(), nullable=False),
        sa.Column("token", sa.Text(), nullable=False),
        sa.Column("app_secret", sa.String(), nullable=False),
        sa.Column("verify_digest", sa.String(), nullable=False),
        sa.Column("connected_at", sa.DateTime(), nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_whatsapp_numbers"),
        sa.UniqueConstraint("client_id", name="uq_whatsapp_numbers_client_id"),
        _refers("whatsapp_numbers", "client_id", "clients"),
    )
    op.create_table(
        "whatsapp_contacts",
        sa.Column("id", _SERIAL, nullable=False),
        sa.Column("client_id", sa.Integer(), nullable=False),
        sa.Column("ref", sa.String(), nullable=False),
        sa.Column("phone", sa.String()),
        sa.Column("user_id", sa.String()),
        sa.Column("name", sa.String()),
        sa.Column("wrote_at", sa.DateTime(), nullable=False),
        sa.Column("heard_at", sa.DateTime(), nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_whatsapp_contacts"),
        sa.UniqueConstraint("client_id", "ref", name="uq_whatsapp_contacts_client_id_ref"),
        _refers("whatsapp_contacts", "client_id", "clients"),
    )
    _index("whatsapp_contacts", "client_id", "phone")
    _index("whatsapp_contacts", "client_id", "user_id")
    op.create_table(
        "whatsapp_parts",
        sa.Column("delivery_id", sa.String(), nullable=False),
        sa.Column("client_id", sa.Integer(), nullable=False),
        sa.Column("conversation_id", sa.String(), nullable=False),
        sa.Column("message_id", _SERIAL, nullable=False),
        sa.Column("wamid", sa.String()),
        sa.Column("receipt", sa.String()),
        sa.PrimaryKeyConstraint("delivery_id", name="pk_whatsapp_parts"),
        _refers("whatsapp_parts", "delivery_id", "deliveries"),
        _refers("whatsapp_parts", "client_id", "clients"),
        _refers("whatsapp_parts", "conversation_id", "conversations"),
        _refers("whatsapp_parts", "message_id", "messages"),
    )
    _index("whatsapp_parts", "conversation_id")
    _index("whatsapp_parts", "wamid")
