from typing import Annotated

import typer

from cli.terminal import AsJson, Slug, group, opened, report, table
from core.accounts.access import COMMAND_LINE
from core.errors import InvalidError

app = group("See a client's specialists, and their prompts.")


@app.command("list")
def list_specialists(slug: Slug, as_json: AsJson = False) -> None:
    """Show those that a message can reach. Change them with `config set specialists.NAME.…`."""
    from core.agents.inspecting import list_team

    with opened() as services:
        rows = list_team(services, COMMAND_LINE, slug)
    shown = [{k: ", ".join(v) if isinstance(v, list) else v for k, v in r.items()} for r in rows]
    report(as_json, rows, table(shown, ""))


@app.command()
def prompt(
    slug: Slug,
    specialist: Annotated[str, typer.Argument(help="Or single_prompt.")],
    site: str | None = None,
    count: Annotated[bool, typer.Option("--count", help="Have the chat model count.")] = False,
    as_json: AsJson = False,
) -> None:
    """Show a specialist's assembled prompt, with its token count."""
    from core.agents.inspecting import assemble
    from core.models.chat import configured_model

    with opened() as services:
        chat = configured_model(services.settings) if count else None
        if count and chat is None:
            raise InvalidError("No chat model is set up. An admin sets SIGNALBOX_MODEL.")
        found = assemble(services, COMMAND_LINE, slug, specialist, site, chat)
    report(as_json, found.model_dump(), f"{found.text}\n\n{found.describe()}")


def leads(slug: Slug, as_json: AsJson = False) -> None:
    """List the visitors who asked for a demo or left an address, newest first."""
    from core.leads.listing import list_leads

    with opened() as services:
        found = list_leads(services, COMMAND_LINE, slug)
    rows = [lead.row() for lead in found]
    report(as_json, [lead.model_dump(mode="json") for lead in found], table(rows, "No leads yet."))
