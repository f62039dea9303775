"""Runs the command in a process of its own, forked from one that has done the imports.

They are most of what a start costs.
"""

import gc
import multiprocessing
import os
import runpy
import sys
from types import ModuleType

_MODULES = """
    alembic.command api.app api.serving cli.main core.models.encoder graphs.demo graphs.worker
    openai.resources.chat openpyxl pandas plotly.graph_objects scipy.linalg scipy.optimize
    scipy.special streamlit.web.cli uvicorn
"""
_context = multiprocessing.get_context("forkserver")
_context.set_forkserver_preload(_MODULES.split())


def _run(arguments, env, cwd, streams):
    gc.freeze()  # Or a collection would copy every page that it shares with its parent.
    os.environ.clear()
    os.environ.update(env)
    os.chdir(cwd)
    # Its standard input was closed by multiprocessing.
    sys.stdin = streams[0].open()
    for number, path in enumerate(streams[1:], 1):
        os.dup2(os.open(path, os.O_WRONLY | os.O_APPEND | os.O_CREAT), number)
    sys.argv = arguments
    runpy.run_path(arguments[0], run_name="__main__")


class Forked:
    """As much of Popen as the tests use. `streams` are the paths of input, output and errors."""

    def __init__(self, arguments, env, cwd, streams):
        self._process = _context.Process(target=_run, args=(arguments, env, cwd, streams))
        # The child would run `__main__` again, and AppTest leaves a Streamlit page there.
        main, sys.modules["__main__"] = sys.modules["__main__"], ModuleType("__main__")
        try:
            self._process.start()
        finally:
            sys.modules["__main__"] = main
        self.kill = self._process.kill

    def poll(self):
        return self._process.exitcode

    def wait(self):
        self._process.join()
        return self.poll()
