"""Moving every declared table's rows from one kind of database to the other."""

from collections.abc import Iterator, Sequence
from typing import Any

from sqlalchemy import (
    JSON,
    Column,
    Connection,
    Row,
    Table,
    Text,
    cast,
    column,
    delete,
    func,
    insert,
    select,
    table,
    type_coerce,
)
from sqlalchemy.types import TypeDecorator, TypeEngine

from core.storage.schema import declared_tables

_AT_ONCE = 500


def _plain_type(declared: Column[Any]) -> TypeEngine[Any]:
    """JSON travels as its text, which also keeps a JSON null apart from a NULL."""
    kind = declared.type
    if isinstance(kind, JSON):
        return Text()
    return kind.impl_instance if isinstance(kind, TypeDecorator) else kind


def _batches(source: Connection, declared: Table) -> Iterator[Sequence[Row[Any]]]:
    columns = [
        (cast if isinstance(one.type, JSON) else type_coerce)(one, _plain_type(one)).label(one.name)
        for one in declared.c
    ]
    return source.execute(select(*columns).execution_options(yield_per=_AT_ONCE)).partitions()


def _into_sqlite(source: Connection, target: Connection, declared: Table) -> None:
    plain = table(declared.name, *(column(one.name, _plain_type(one)) for one in declared.c))
    for rows in _batches(source, declared):
        target.execute(insert(plain), [row._asdict() for row in rows])


def _into_postgres(source: Connection, target: Connection, declared: Table) -> None:
    names = ", ".join(f'"{one.name}"' for one in declared.c)
    driver: Any = target.connection.driver_connection
    with driver.cursor() as cursor, cursor.copy(f"COPY {declared.name} ({names}) FROM STDIN") as to:
        for rows in _batches(source, declared):
            for row in rows:
                to.write_row(row)
    if (serial := declared.autoincrement_column) is not None:
        sequence = func.pg_get_serial_sequence(declared.name, serial.name)
        target.execute(select(func.setval(sequence, func.max(serial))))


def copy_tables(source: Connection, target: Connection) -> None:
    """Both have the current schema. The target's own rows go."""
    tables = declared_tables()
    for declared in reversed(tables):
        target.execute(delete(declared))
    copy = _into_postgres if target.dialect.name == "postgresql" else _into_sqlite
    for declared in tables:
        copy(source, target, declared)
