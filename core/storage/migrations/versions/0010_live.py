"""Takeovers, visitors' presence, and the search index. The worker indexes what is already there."""

import sqlalchemy as sa
from alembic import op
from sqlalchemy.dialects.postgresql import TSVECTOR

revision = "0010"
down_revision = "0009"

SERIAL = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def _reference(table: str, column: str, target: str) -> sa.ForeignKeyConstraint:
    return sa.ForeignKeyConstraint([column], [f"{target}.id"], name=f"fk_{table}_{column}")


def _index_where(name: str, table: str, column: str, where: str, *, unique: bool = False) -> None:
    only = sa.text(where)
    op.create_index(name, table, [column], unique=unique, sqlite_where=only, postgresql_where=only)


def _takeovers() -> None:
    op.add_column("conversations", sa.Column("held_by", sa.String()))
    op.add_column("conversations", sa.Column("held_until", sa.DateTime()))
    op.add_column("conversations", sa.Column("unanswered_from", SERIAL))
    _index_where("ix_conversations_held", "conversations", "held_by", "held_by IS NOT NULL")
    op.add_column("messages", sa.Column("author", sa.String()))
    op.add_column("messages", sa.Column("idempotency_key", sa.String()))
    keyed = "idempotency_key IS NOT NULL"
    _index_where("ix_messages_keyed", "messages", "idempotency_key", keyed, unique=True)
    op.create_table(
        "takeovers",
        sa.Column("id", sa.String(), nullable=False),
        sa.Column("client_id", sa.Integer(), nullable=False),
        sa.Column("conversation_id", sa.String(), nullable=False),
        sa.Column("operator", sa.String(), nullable=False),
        sa.Column("review_id", sa.String()),
        sa.Column("spoke", sa.Boolean(), nullable=False),
        sa.Column("started_at", sa.DateTime(), nullable=False),
        sa.Column("ended_at", sa.DateTime()),
        sa.Column("ending", sa.String()),
        sa.PrimaryKeyConstraint("id", name="pk_takeovers"),
        _reference("takeovers", "client_id", "clients"),
        _reference("takeovers", "conversation_id", "conversations"),
    )
    op.create_index("ix_takeovers_conversation_id", "takeovers", ["conversation_id"])


def _search() -> None:
    op.add_column("messages", sa.Column("searchable", sa.Boolean()))
    _index_where("ix_messages_unindexed", "messages", "id", "searchable IS NULL")
    op.add_column("visitors", sa.Column("words", sa.Text()))
    _index_where("ix_visitors_unindexed", "visitors", "id", "words IS NULL")
    op.create_table(
        "conversation_facets",
        sa.Column("conversation_id", sa.String(), nullable=False),
        sa.Column("kind", sa.String(), nullable=False),
        sa.Column("value", sa.String(), nullable=False),
        sa.Column("client_id", sa.Integer(), nullable=False),
        sa.PrimaryKeyConstraint("conversation_id", "kind", "value", name="pk_conversation_facets"),
        _reference("conversation_facets", "client_id", "clients"),
        _reference("conversation_facets", "conversation_id", "conversations"),
    )
    op.create_index(
        "ix_conversation_facets_kind_value_client_id_conversation_id",
        "conversation_facets",
        ["kind", "value", "client_id", "conversation_id"],
    )
    if op.get_bind().dialect.name == "sqlite":
        op.execute("CREATE VIRTUAL TABLE message_words USING fts5(words, tokenize='ascii')")
    else:
        op.create_table(
            "message_words",
            sa.Column(
                "rowid", SERIAL, sa.ForeignKey("messages.id", ondelete="CASCADE"), primary_key=True
            ),
            sa.Column("words", TSVECTOR(), nullable=False),
        )
        op.create_index("ix_message_words", "message_words", ["words"], postgresql_using="gin")


def upgrade() -> None:
    _takeovers()
    op.add_column("conversations", sa.Column("reported", sa.String()))
    op.add_column("conversations", sa.Column("reported_at", sa.DateTime()))
    _search()
