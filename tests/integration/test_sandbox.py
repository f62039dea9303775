import os
import signal
import socket
from concurrent.futures import ThreadPoolExecutor

import pytest
from pydantic_monty import MontySession

from core.tools.sandbox import OUTPUT_CHARS, WORKERS, Ran, run_code


def run(code, seconds=10):
    return run_code(code, seconds=seconds, megabytes=16)


def test_a_program_gives_what_it_printed_and_its_last_value():
    code = "import math\nprint('é', math.gcd(12, 18))\né = 2; [n * é\n for n in range(3)]  # done"
    assert run(code) == Ran("é 6\n[0, 2, 4]", None)


def test_an_exception_is_given_with_its_line_and_the_output_before_it():
    assert run("print('a')\n1 / 0") == Ran("a", "ZeroDivisionError: division by zero (line 2)")
    assert run("x = (").error.startswith("SyntaxError")


@pytest.mark.parametrize(
    ("code", "seconds", "cause"),
    [
        ("while True: pass", 0.2, "time limit of 0.2 s"),
        ("import time\nwhile True: time.sleep(5)", 0.2, "time limit"),
        ("x = []\nwhile True: x.append('a' * 99999 + str(len(x)))", 10, "memory limit of 16 MB"),
        ("x = ['a' * 999]\nfor _ in range(60): x = [x, x]\nx", 10, "memory limit"),
        ("while True: print('a' * 999)", 0.5, "output limit"),
        ("def f(): f()\nf()", 10, "RecursionError"),
    ],
)
def test_a_runaway_program_is_stopped(code, seconds, cause):
    ran = run(code, seconds)
    assert cause in ran.error
    assert len(ran.output) <= OUTPUT_CHARS


def test_a_file_cannot_be_read_or_written(tmp_path):
    path = tmp_path / "note.txt"
    path.write_text("private")
    for code in (f"open({str(path)!r}).read()", f"open({str(path)!r}, 'w').write('x')"):
        ran = run(code)
        assert (ran.output, ran.error.split(":")[0]) == ("", "PermissionError")
    assert path.read_text() == "private"


def test_the_environment_cannot_be_read(monkeypatch):
    monkeypatch.setenv("SANDBOX_NOTE", "private")
    for code in ("os.getenv('SANDBOX_NOTE')", "os.environ['SANDBOX_NOTE']"):
        ran = run(f"import os\n{code}")
        assert ran.output == ""
        assert "not supported" in ran.error


def test_a_server_cannot_be_reached():
    with socket.create_server(("127.0.0.1", 0)) as server:
        server.setblocking(False)
        assert run(f"import socket\nsocket.create_connection({server.getsockname()})").error
        with pytest.raises(BlockingIOError):
            server.accept()


def test_runs_share_nothing_and_take_turns_on_the_workers():
    run("kept = 1")
    assert run("kept").error.startswith("NameError")
    with ThreadPoolExecutor(2 * WORKERS) as pool:
        results = pool.map(run, [f"{n} * 2" for n in range(2 * WORKERS)])
    assert [ran.output for ran in results] == [str(n * 2) for n in range(2 * WORKERS)]


@pytest.mark.parametrize("killed", [False, True])
def test_no_worker_outlives_its_run_and_a_crash_is_a_result(monkeypatch, killed):
    feed, workers = MontySession.feed_run, []

    def watched(session, *arguments, **options):
        workers.append(session.worker_pid)
        if killed:
            os.kill(session.worker_pid, signal.SIGKILL)
        return feed(session, *arguments, **options)

    monkeypatch.setattr(MontySession, "feed_run", watched)
    assert run("1") == (Ran("", "The sandbox crashed.") if killed else Ran("1", None))
    with pytest.raises(ProcessLookupError):
        os.kill(workers[0], 0)
