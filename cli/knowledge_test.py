"""Testing a client's knowledge with questions whose pages are known."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from cli.terminal import AsJson, Slug, opened_desk, progress, report, table, warn, write_file
from core.accounts.access import COMMAND_LINE
from core.errors import ConflictError, InvalidError, UnavailableError
from core.text import counted

if TYPE_CHECKING:
    from core.knowledge.testing.comparing import Standing


def _told(standing: "Standing") -> str:
    rows = [
        {
            "verdict": line.result.verdict,
            **({"was": line.before and line.before.verdict} if standing.previous else {}),
            "question": line.question.text,
            "expected": "|".join(line.question.pages) or None,
            "cited": next((one.page for one in line.result.cited), None),
        }
        for line in standing.lines
        if line.result and (line.change or line.result.verdict != "right")
    ]
    counts = ", ".join(
        f"{count:,} {verdict}"
        for verdict, count in standing.counts.items()
        if count or verdict != "incomplete"
    )
    said = f"{counted(len(standing.lines), 'question')}: {counts}."
    if standing.previous:
        said += " Since the run before, {better:,} better and {worse:,} worse.".format_map(
            standing.changes
        )
    return f"{table(rows, '')}\n\n{said}".lstrip()


def run_test(
    slug: Slug,
    file: Annotated[
        Path | None,
        typer.Argument(help="Questions to add first: CSV or Excel, with question and page."),
    ] = None,
    replace: Annotated[
        bool, typer.Option("--replace", help="Drop the stored questions that FILE lacks.")
    ] = False,
    local: Annotated[bool, typer.Option("--local", help="Never ask the chat model.")] = False,
    output: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write the results, as .csv or .xlsx.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Ask the client's test questions, and list those that are not answered rightly."""
    from core.knowledge.testing import files, runs
    from core.knowledge.testing.comparing import read_standing
    from core.knowledge.testing.questions import add_questions
    from graphs.routing.testing import play_run

    if replace and not file:
        raise InvalidError("--replace goes with a file of questions.")
    listed = files.read_questions(file) if file else []
    with opened_desk() as desk:
        whose = (desk.services, COMMAND_LINE, slug)
        if listed:
            warn(str(add_questions(*whose, listed, replace=replace)))
        run_id = runs.start_run(*whose, with_model=bool(desk.chat) and not local, queued=False)
        try:
            play_run(desk, run_id, progress("Asking"))
            if (left := runs.unfinished_run(*whose)) and left.error:
                raise UnavailableError(left.error)
        finally:
            runs.stop_run(*whose, run_id)
        standing = read_standing(*whose)
    if not standing.last or standing.last.id != run_id:
        raise ConflictError("The run was stopped in the console, or another took its place.")
    report(as_json, standing.as_json(), _told(standing))
    if output:
        excel = output.suffix.lower() == ".xlsx"
        write_file(output, files.write_results(standing.lines, "xlsx" if excel else "csv"))
