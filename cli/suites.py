from pathlib import Path
from typing import Annotated

import typer

from cli.terminal import AsJson, Slug, group, opened, opened_desk, report, table
from core.accounts.access import COMMAND_LINE
from core.errors import InvalidError, NotFoundError
from core.text import counted, printable

app = group("Keep the conversations that `eval` plays.")


def evaluate(
    slug: Annotated[str | None, typer.Argument(metavar="[SLUG]", help="Default: all.")] = None,
    client: Annotated[str | None, typer.Option(help="The same as SLUG.")] = None,
    specialist: Annotated[str | None, typer.Option(help="Only this one's suite.")] = None,
    local: Annotated[bool, typer.Option("--local", help="Never ask the chat model.")] = False,
    as_json: AsJson = False,
) -> None:
    """Play the specialists' suites, and exit with 1 if a conversation has regressed."""
    from core.clients.registry import list_clients
    from graphs.routing import rehearsal

    slug = slug or client
    if specialist and not slug:
        raise InvalidError("A specialist belongs to a client. Name the client too.")
    with opened_desk() as desk:
        every = (one.slug for one in list_clients(desk.services, COMMAND_LINE) if not one.archived)
        chat = None if local else desk.chat
        graded = {
            one: list(rehearsal.evaluate(desk, COMMAND_LINE, one, chat, specialist))
            for one in ([slug] if slug else every)
        }
    agents = [{"client": one} | row for one in graded for row in rehearsal.tally(graded[one])]
    if not agents:
        raise InvalidError("There is no suite to play. Start one with `signalbox suite add`.")
    cases = [{"client": one} | case.model_dump() for one in graded for case in graded[one]]
    notes = [
        printable(f"{c['client']}, {c['specialist']}, “{c['name']}”: {c['grade']}. {c['fault']}")
        for c in cases
        if c["grade"] in {"regressed", "fixed"}
    ]
    regressions = sum(case["grade"] == "regressed" for case in cases)
    document = {"regressions": regressions, "agents": agents, "conversations": cases}
    report(as_json, document, "\n".join([table(agents, ""), *notes]))
    raise typer.Exit(bool(regressions))


@app.command()
def add(
    slug: Slug,
    conversation_id: str,
    specialist: Annotated[str | None, typer.Option(help="Default: the first to serve it.")] = None,
    as_json: AsJson = False,
) -> None:
    """Add a real conversation, expecting it to be routed as it was."""
    from core.suites.storing import add_conversation

    with opened() as services:
        joined = add_conversation(services, COMMAND_LINE, slug, conversation_id, specialist)
    report(as_json, {"specialist": joined}, f"Added it to the suite of {joined}.")


@app.command()
def show(slug: Slug, specialist: str, as_json: AsJson = False) -> None:
    """Print a suite's YAML."""
    from core.suites.storing import list_suites

    with opened() as services:
        stored = list_suites(services, COMMAND_LINE, slug)
    if specialist not in stored:
        raise NotFoundError(f"{slug} has no suite for {specialist!r}.")
    report(as_json, {"source": stored[specialist]}, stored[specialist].rstrip())


@app.command("import")
def import_suite(slug: Slug, specialist: str, file: Path, as_json: AsJson = False) -> None:
    """Replace a suite with a YAML file. An empty one removes it."""
    from core.csv_files import decode
    from core.input_files import read_bytes
    from core.suites.storing import save_suite

    source = decode(file.name, read_bytes(file), "YAML")
    with opened() as services:
        size = save_suite(services, COMMAND_LINE, slug, specialist, source)
    text = f"The suite of {specialist} has {counted(size, 'conversation')}."
    report(as_json, {"conversations": size}, text)
