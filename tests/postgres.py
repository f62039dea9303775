"""A throwaway PostgreSQL server on loopback."""

import os
import shutil
import subprocess
import tempfile
from contextlib import contextmanager
from itertools import count
from pathlib import Path

import psycopg

from tests.needs import missing
from tests.server import free_port


class Postgres:
    def __init__(self, port):
        self._base = f"postgresql://signalbox@127.0.0.1:{port}"
        self._numbers = count()

    def create(self, name, template="template1"):
        with psycopg.connect(f"{self._base}/postgres", autocommit=True) as db:
            db.execute(f"CREATE DATABASE {name} TEMPLATE {template}")
        return f"{self._base}/{name}"

    def copy(self, template):
        return self.create(f"test_{next(self._numbers)}", template)


@contextmanager
def running_postgres():
    folders = [os.environ["PATH"], *map(str, Path("/usr/lib/postgresql").glob("*/bin"))]
    pg_ctl = shutil.which("pg_ctl", path=os.pathsep.join(folders))
    if pg_ctl is None:
        missing("a PostgreSQL server (pg_ctl)")
    # PostgreSQL refuses to run as root.
    user = "nobody" if hasattr(os, "geteuid") and os.geteuid() == 0 else None
    with tempfile.TemporaryDirectory() as folder:
        if user:
            shutil.chown(folder, user)

        def control(*arguments):
            command = [pg_ctl, "--silent", "-D", f"{folder}/data", *arguments]
            subprocess.run(command, check=True, user=user, cwd=folder)

        port = free_port()
        control("initdb", "-o", "-U signalbox -A trust -E UTF8 --locale=C --no-sync")
        options = f"-h 127.0.0.1 -p {port} -k {folder} -c fsync=off"
        control("start", "-l", f"{folder}/log", "-o", options)
        try:
            yield Postgres(port)
        finally:
            control("stop", "-m", "immediate")
