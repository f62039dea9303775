from bench import postgres
from tests.needs import missing


def running_postgres():
    if postgres.find_pg_ctl() is None:
        missing("a PostgreSQL server (pg_ctl)")
    return postgres.running_postgres(fsync=False)
