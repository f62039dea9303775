"""A server's memory over many turns, and the command's start-up."""

import subprocess
import sys
import time
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from statistics import median

import psutil

from bench.load.traffic import say
from bench.servers import ROOT, SIGNALBOX, Server, Stage
from bench.turn import Figures
from core.accounts.access import SYSTEM
from core.clients.templates import create_client

CLIENTS = 50
_READINGS = 10


def memory(stage: Stage, turns: int) -> Figures:
    """Console, API and worker in one process, read after each tenth of the turns."""
    for number in range(CLIENTS):
        create_client(stage.services, SYSTEM, f"client-{number}", "saas")
    figures: Figures = {"errors": 0}
    with Server(stage) as server, server.client() as http, ThreadPoolExecutor(8) as pool:

        def send(number: int) -> bool:
            return say(http, number, 4 * CLIENTS, f"client-{number % CLIENTS}")

        resident, step = [], turns // _READINGS
        for first in range(0, step * _READINGS, step):
            figures["errors"] += list(pool.map(send, range(first, first + step))).count(False)
            resident.append(psutil.Process(server.process.pid).memory_info().rss / 1e6)
            print(f"{first + step} turns: {resident[-1]:.0f} MB", file=sys.stderr)
    return figures | {"most_mb": max(resident), "last_over_first": resident[-1] / resident[0]}


def _seconds(command: Sequence[str]) -> float:
    began = time.perf_counter()
    subprocess.run(command, check=True, capture_output=True, cwd=ROOT)
    return time.perf_counter() - began


def start_up() -> Figures:
    helping, importing = [], []
    for _ in range(5):
        helping.append(_seconds([*SIGNALBOX, "--help"]))
        importing.append(_seconds([sys.executable, "-c", "import app"]))
    return {
        "help_ms": median(helping) * 1000,
        "import_server_ms": median(importing) * 1000,
        "help_over_import": median(helping) / median(importing),
    }
