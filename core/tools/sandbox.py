"""Runs untrusted Python in Monty, in a process of its own with no files, network or environment.

Monty is a subset of Python. It has functions, comprehensions, `match`, classes and much of the
standard library that computes, but no `yield`, method decorators, custom exception classes or
`input`, and `time.sleep` returns at once. A run that finds all workers busy waits its time limit.
"""

import ast
import threading
from dataclasses import dataclass

from pydantic_monty import (
    CollectString,
    Monty,
    MontyCrashedError,
    MontyError,
    MontyRuntimeError,
    MontySyntaxError,
    ResourceLimits,
)

from core.text import clipped

OUTPUT_CHARS = 4_000
WORKERS = 4
_PRINTED_BYTES = 100_000
_ERROR_CHARS = 300
_GRACE_SECONDS = 1

_workers = threading.BoundedSemaphore(WORKERS)


@dataclass(frozen=True)
class Ran:
    output: str
    """What was printed, then the value of the last expression."""
    error: str | None


def _ending_in_text(code: str) -> str:
    """The last value is written out inside the sandbox: a small one can have an endless repr."""
    try:
        statements = ast.parse(code).body
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        # Monty's parser has the last word on this code.
        statements = []
    if not statements or not isinstance(last := statements[-1], ast.Expr):
        return code
    lines = code.encode().splitlines(keepends=True)
    line, column = lines[last.lineno - 1], last.col_offset
    lines[last.lineno - 1] = line[:column] + b"_last = " + line[column:]
    shown = f"None if _last is None else f'{{_last!r}}'[:{OUTPUT_CHARS + 1}]"
    return f"{b''.join(lines).decode()}\n{shown}"


def _cause(error: MontyError, seconds: float, megabytes: int) -> str:
    too_slow = f"Stopped at the time limit of {seconds:g} s."
    if isinstance(error, MontyCrashedError):
        return too_slow if error.timed_out else "The sandbox crashed."
    said = str(error)
    if said.startswith("TimeoutError") and "limit exceeded" in said:
        return too_slow
    if said.startswith("MemoryError") and said.endswith(f"> {_PRINTED_BYTES} bytes"):
        return "Stopped at the output limit."
    if said.startswith("MemoryError"):
        return f"Stopped at the memory limit of {megabytes} MB."
    if isinstance(error, MontyRuntimeError | MontySyntaxError):
        line = "".join(f" (line {frame.line})" for frame in error.traceback()[-1:])
        return clipped(error.display("type-msg"), _ERROR_CHARS) + line
    return clipped(said, _ERROR_CHARS)


def run_code(code: str, *, seconds: float, megabytes: int) -> Ran:
    """Waits up to `seconds` for a free worker, then runs for up to `seconds`."""
    limits = ResourceLimits(max_feed_duration_secs=seconds, max_memory=megabytes << 20)
    printed, value, cause = CollectString(_PRINTED_BYTES), None, None
    if not _workers.acquire(timeout=seconds):
        return Ran("", "The sandbox is busy. Try again in a moment.")
    try:
        with (
            Monty(min_processes=0, request_timeout=seconds + _GRACE_SECONDS) as pool,
            # Sleep would not count towards the time limit.
            pool.checkout(limits=limits, os_policy={"sleep": "zero"}) as session,
        ):
            value = session.feed_run(_ending_in_text(code), print_callback=printed)
    except MontyError as error:
        cause = _cause(error, seconds, megabytes)
    finally:
        _workers.release()
    parts = (printed.output.rstrip("\n"), value if isinstance(value, str) else "")
    return Ran(clipped("\n".join(filter(None, parts)), OUTPUT_CHARS), cause)
