"""Experiments, their history, and the arm that each visitor was exposed to."""

import sqlalchemy as sa
from alembic import op

revision = "0014"
down_revision = "0013"

SERIAL = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def _points(table: str, column: str, target: str) -> sa.ForeignKeyConstraint:
    return sa.ForeignKeyConstraint([column], [f"{target}.id"], name=f"fk_{table}_{column}")


def upgrade() -> None:
    op.add_column("clients", sa.Column("experiments_mark", sa.String()))
    op.create_table(
        "experiments",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("client_id", sa.Integer(), nullable=False),
        sa.Column("key", sa.String(), nullable=False),
        sa.Column("design", sa.JSON(), nullable=False),
        sa.Column("status", sa.String(), nullable=False),
        sa.Column("coverage", sa.Float(), nullable=False),
        sa.Column("simulated", sa.Boolean(), nullable=False),
        sa.Column("version", sa.Integer(), nullable=False),
        sa.Column("baseline", sa.JSON(), nullable=False),
        sa.Column("planned_visitors", sa.Integer()),
        sa.Column("promoted", sa.String()),
        sa.Column("replaced", sa.JSON(), nullable=False),
        sa.Column("created_at", sa.DateTime(), nullable=False),
        sa.Column("started_at", sa.DateTime()),
        sa.Column("ended_at", sa.DateTime()),
        sa.PrimaryKeyConstraint("id", name="pk_experiments"),
        sa.UniqueConstraint("client_id", "key", name="uq_experiments_client_id_key"),
        _points("experiments", "client_id", "clients"),
    )
    op.create_table(
        "exposures",
        sa.Column("visitor", sa.BigInteger(), nullable=False),
        sa.Column("experiment_id", sa.Integer(), nullable=False),
        sa.Column("client_id", sa.Integer(), nullable=False),
        sa.Column("arm", sa.Integer(), nullable=False),
        sa.Column("exposed_at", sa.BigInteger(), nullable=False),
        sa.PrimaryKeyConstraint("visitor", "experiment_id", name="pk_exposures"),
        _points("exposures", "experiment_id", "experiments"),
        _points("exposures", "client_id", "clients"),
    )
    op.create_index("ix_exposures_experiment_id", "exposures", ["experiment_id"])
    op.create_table(
        "experiment_steps",
        sa.Column("id", SERIAL, nullable=False),
        sa.Column("experiment_id", sa.Integer(), nullable=False),
        sa.Column("client_id", sa.Integer(), nullable=False),
        sa.Column("actor", sa.String(), nullable=False),
        sa.Column("action", sa.String(), nullable=False),
        sa.Column("detail", sa.Text(), nullable=False),
        sa.Column("created_at", sa.DateTime(), nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_experiment_steps"),
        _points("experiment_steps", "experiment_id", "experiments"),
        _points("experiment_steps", "client_id", "clients"),
    )
    op.create_index("ix_experiment_steps_experiment_id", "experiment_steps", ["experiment_id"])
