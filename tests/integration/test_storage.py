import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import text

from core.errors import UnavailableError
from core.services import Services
from core.storage.schema import metadata
from tests.needs import on_both_databases

pytestmark = on_both_databases


def test_the_migrations_build_exactly_the_tables_that_the_code_declares(services):
    with services.db.read() as db:
        differences = compare_metadata(MigrationContext.configure(db), metadata)
    undeclared = ("checkpoint", "message_words")
    assert [one for one in differences if not any(name in str(one) for name in undeclared)] == []


def test_a_database_from_a_newer_release_is_refused(services, app_settings):
    with services.db.write() as db:
        db.execute(text("UPDATE alembic_version SET version_num = '9999'"))
    with pytest.raises(UnavailableError, match="newer Signalbox"):
        Services(app_settings)
