"""Documents and their chunks, uploads that wait for a worker, and unanswered questions."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def _client(table: str) -> tuple[sa.Column[int], sa.ForeignKeyConstraint]:
    return (
        sa.Column("client_id", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(["client_id"], ["clients.id"], name=f"fk_{table}_client_id"),
    )


def _documents() -> None:
    op.create_table(
        "documents",
        sa.Column("id", sa.String(), nullable=False),
        *_client("documents"),
        sa.Column("name", sa.String(), nullable=False),
        sa.Column("imported_by", sa.String(), nullable=False),
        sa.Column("imported_at", sa.DateTime(), nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_documents"),
        sa.UniqueConstraint("client_id", "name", name="uq_documents_client_id_name"),
    )
    with op.batch_alter_table("faq_entries") as entries:
        entries.add_column(sa.Column("document_id", sa.String()))
        entries.create_foreign_key(
            "fk_faq_entries_document_id", "documents", ["document_id"], ["id"]
        )
    op.create_index(
        "ix_faq_entries_document_id_client_id_id", "faq_entries", ["document_id", "client_id", "id"]
    )


def _uploads() -> None:
    op.create_table(
        "knowledge_uploads",
        sa.Column("id", sa.String(), nullable=False),
        *_client("knowledge_uploads"),
        sa.Column("name", sa.String(), nullable=False),
        sa.Column("status", sa.String(), nullable=False),
        sa.Column("attempts", sa.Integer(), nullable=False),
        sa.Column("share", sa.Float(), nullable=False),
        sa.Column("outcome", sa.Text(), nullable=False),
        sa.Column("started_by", sa.String(), nullable=False),
        sa.Column("alive_at", sa.DateTime(), nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_knowledge_uploads"),
    )
    op.create_index("ix_knowledge_uploads_client_id", "knowledge_uploads", ["client_id"])
    op.create_table(
        "knowledge_upload_files",
        sa.Column("upload_id", sa.String(), nullable=False),
        sa.Column("content", sa.LargeBinary(), nullable=False),
        sa.ForeignKeyConstraint(
            ["upload_id"], ["knowledge_uploads.id"], name="fk_knowledge_upload_files_upload_id"
        ),
        sa.PrimaryKeyConstraint("upload_id", name="pk_knowledge_upload_files"),
    )


def _gaps() -> None:
    op.create_table(
        "knowledge_gaps",
        sa.Column("turn_id", sa.String(), nullable=False),
        *_client("knowledge_gaps"),
        sa.Column("dismissed", sa.Boolean(), nullable=False),
        sa.ForeignKeyConstraint(["turn_id"], ["turns.id"], name="fk_knowledge_gaps_turn_id"),
        sa.PrimaryKeyConstraint("turn_id", name="pk_knowledge_gaps"),
    )
    op.create_index(
        "ix_knowledge_gaps_client_id_turn_id", "knowledge_gaps", ["client_id", "turn_id"]
    )
    op.execute(
        "INSERT INTO knowledge_gaps (turn_id, client_id, dismissed) "
        "SELECT DISTINCT turn_id, client_id, false FROM reviews WHERE cause = 'no_answer'"
    )


def upgrade() -> None:
    _documents()
    _uploads()
    _gaps()
