import time
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from cli.terminal import AsJson, group, opened, opened_desk, report, table
from core import clock
from core.accounts.access import COMMAND_LINE
from core.errors import ConflictError
from core.text import printable

if TYPE_CHECKING:
    from core.research.runs import Run
    from graphs.desk import Desk

app = group("Turn a question into a cited report.")

RunId = Annotated[str, typer.Argument(metavar="RUN", help="The run's id.")]
_POLL_SECONDS = 0.1


def _listed(text: str | None) -> list[str]:
    return [part.strip() for part in (text or "").split(",") if part.strip()]


def _work_on(desk: "Desk", run_id: str, seen: int = 0) -> "Run":
    """Shows the steps on standard error, whether this process or a server does the work."""
    from core.research import runs
    from graphs.research.runs import advance

    with ThreadPoolExecutor(1) as pool:
        working = pool.submit(advance, desk, run_id)
        try:
            while True:
                run, steps = runs.follow_run(desk.services, COMMAND_LINE, run_id, seen)
                for step in steps:
                    seen = step.id
                    typer.echo(printable(f"{step.dimension or step.node}: {step.text}"), err=True)
                if run.status not in runs.WORKING:
                    break
                if working.done():
                    working.result()
                    working = pool.submit(advance, desk, run_id)
                time.sleep(_POLL_SECONDS)
        except KeyboardInterrupt:
            runs.cancel_run(desk.services, COMMAND_LINE, run_id)
            typer.echo("The run was cancelled.", err=True)
            raise
    return runs.get_run(desk.services, COMMAND_LINE, run_id)


def _in_words(run: "Run") -> str:
    from core.research.rendering import render

    if run.report:
        return render(run.report, "markdown").rstrip()
    lines = [f"Run {run.id}: {run.status}. {run.error or ''}".rstrip()]
    if run.status == "waiting" and (known := run.assessment):
        lines += known.reasons
        for dimension in known.dimensions:
            lines += ["", f"{dimension.id}  {dimension.title}", *dimension.problems]
            own = (one for one in known.findings if one.dimension == dimension.id)
            lines += [f"  {one.id}  “{one.quote}” ({one.reference.id})" for one in own]
        lines += ["", *(f"{c.first} against {c.second}: {c.detail}" for c in known.conflicts)]
        lines.append(f"Decide in the Inbox, or with: signalbox research decide {run.id} approve")
    return "\n".join(map(printable, lines))


def _show(run: "Run", as_json: bool) -> None:
    from core.research.public import RunBody

    report(as_json, RunBody.whole(run).model_dump(mode="json"), _in_words(run))


def _show_outcome(run: "Run", as_json: bool) -> None:
    _show(run, as_json)
    if run.status in {"failed", "cancelled"}:
        raise typer.Exit(1)


@app.command()
def run(
    question: str,
    client: Annotated[str, typer.Option(metavar="SLUG", help="The client that asks.")],
    sources: Annotated[
        str | None, typer.Option(help="With commas between, as in knowledge,wikipedia.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Research a question, and wait until the report is done or a person is needed."""
    from core.research.runs import start_run

    chosen = None if sources is None else _listed(sources)
    with opened() as services:
        # Reserved, so that it runs here, with the model and addresses of this environment.
        until = clock.now() + timedelta(minutes=1)
        started = start_run(services, COMMAND_LINE, client, question, chosen, reserve_until=until)
    typer.echo(f"Run {started.id}", err=True)
    with opened_desk() as desk:
        _show_outcome(_work_on(desk, started.id), as_json)


@app.command()
def decide(
    run_id: RunId,
    decision: Literal["approve", "respond", "edit", "strike", "rework", "reject"],
    text: Annotated[
        str | None, typer.Option(help="Guidance, your recommendation, instructions or a note.")
    ] = None,
    findings: Annotated[str | None, typer.Option(help="Ids to strike, with commas.")] = None,
    dimensions: Annotated[str | None, typer.Option(help="Ids to send back, with commas.")] = None,
    as_json: AsJson = False,
) -> None:
    """Decide a waiting run's review, and wait for what comes of it."""
    from core.research.runs import follow_run
    from core.reviews.inbox import record_decision
    from core.reviews.records import Decision

    chosen = Decision(
        type=decision, text=text, findings=_listed(findings), dimensions=_listed(dimensions)
    )
    with opened_desk() as desk:
        waiting, steps = follow_run(desk.services, COMMAND_LINE, run_id)
        if waiting.review_id is None:
            raise ConflictError(f"This run waits for no review: it is {waiting.status}.")
        record_decision(desk.services, COMMAND_LINE, waiting.review_id, chosen, None)
        _show_outcome(_work_on(desk, waiting.id, steps[-1].id), as_json)


@app.command()
def resume(run_id: RunId, as_json: AsJson = False) -> None:
    """Go on with a run that was cut off. A running server does this by itself."""
    from core.research.runs import get_run

    with opened_desk() as desk:
        _show_outcome(_work_on(desk, get_run(desk.services, COMMAND_LINE, run_id).id), as_json)


@app.command()
def show(run_id: RunId, as_json: AsJson = False) -> None:
    """Show where a run stands, and what it found."""
    from core.research.runs import get_run

    with opened() as services:
        _show(get_run(services, COMMAND_LINE, run_id), as_json)


@app.command("report")
def print_report(
    run_id: RunId,
    kind: Annotated[Literal["markdown", "html", "json"], typer.Option("--format")] = "markdown",
    as_json: AsJson = False,
) -> None:
    """Print a finished run's report."""
    from core.research.rendering import render
    from core.research.runs import get_report

    with opened() as services:
        written = get_report(services, COMMAND_LINE, run_id)
    typer.echo(render(written, "json" if as_json else kind).rstrip())


@app.command("list")
def list_runs(
    client: Annotated[str | None, typer.Option(metavar="SLUG")] = None, as_json: AsJson = False
) -> None:
    """List the latest 100 runs."""
    from core.research import runs
    from core.research.public import RunItem

    with opened() as services:
        found = runs.list_runs(services, COMMAND_LINE, client)
    items = [RunItem.of(one).model_dump(mode="json") for one in found]
    shown = ("run_id", "client", "status", "confidence", "question")
    report(as_json, items, table([{k: one[k] for k in shown} for one in items], "No runs yet."))


@app.command()
def cancel(run_id: RunId, as_json: AsJson = False) -> None:
    """Cancel a run that is queued, running or waiting."""
    from core.research.runs import cancel_run

    with opened() as services:
        _show(cancel_run(services, COMMAND_LINE, run_id), as_json)


@app.command("sources")
def source_health(as_json: AsJson = False) -> None:
    """Show each outside source's health, as its latest search left it."""
    from core.sources.health import list_health

    with opened() as services:
        items = [one.model_dump(mode="json") for one in list_health(services, COMMAND_LINE)]
    shown = ("name", "host", "limit", "state", "detail")
    report(as_json, items, table([{k: one[k] for k in shown} for one in items], ""))
