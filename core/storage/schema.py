"""The metadata that every subject's tables join, and the column types that they share."""

from datetime import UTC, datetime
from importlib import import_module
from pathlib import Path

from sqlalchemy import (
    BigInteger,
    Column,
    DateTime,
    Dialect,
    ForeignKey,
    Index,
    Integer,
    MetaData,
    Table,
    TypeDecorator,
    text,
)

metadata = MetaData(
    naming_convention={
        "ix": "ix_%(table_name)s_%(column_0_N_name)s",
        "uq": "uq_%(table_name)s_%(column_0_N_name)s",
        "fk": "fk_%(table_name)s_%(column_0_name)s",
        "pk": "pk_%(table_name)s",
    }
)

# SQLite numbers rows by itself only for a key declared exactly INTEGER, which has 64 bits there.
Serial = BigInteger().with_variant(Integer, "sqlite")


class Moment(TypeDecorator[datetime]):
    """An aware datetime, stored as UTC on both databases."""

    impl = DateTime
    cache_ok = True

    def process_bind_param(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return value and value.astimezone(UTC).replace(tzinfo=None)

    def process_result_value(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return value and value.replace(tzinfo=UTC)


def declared_tables() -> list[Table]:
    """Of every subject, each after those that it refers to."""
    for module in Path(__file__).parent.parent.glob("*/tables.py"):
        import_module(f"core.{module.parent.name}.tables")
    return metadata.sorted_tables


def client_column(*, nullable: bool = False, index: bool = False) -> Column[int]:
    return Column("client_id", Integer, ForeignKey("clients.id"), nullable=nullable, index=index)


def partial_index(name: str, column: str, where: str, *, unique: bool = False) -> Index:
    only = text(where)
    return Index(name, column, unique=unique, sqlite_where=only, postgresql_where=only)
