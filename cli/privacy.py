import json
from typing import Annotated

import typer

from cli.terminal import AsJson, Slug, group, opened, report, warn
from core.accounts.access import COMMAND_LINE
from core.errors import InvalidError
from core.text import printable

app = group("Export or erase all that is stored about one visitor.")

VisitorId = Annotated[
    str, typer.Argument(metavar="VISITOR_ID", help="As shown beside their conversations.")
]


@app.command()
def export(slug: Slug, visitor_id: VisitorId, as_json: AsJson = False) -> None:
    """Print their data as JSON."""
    from core.privacy.exporting import export_visitor

    with opened() as services:
        document = export_visitor(services, COMMAND_LINE, slug, visitor_id)
    report(as_json, document, json.dumps(document, indent=2, ensure_ascii=False))


@app.command()
def erase(
    slug: Slug,
    visitor_id: VisitorId,
    yes: Annotated[bool, typer.Option("--yes", help="Without it, only say what goes.")] = False,
    as_json: AsJson = False,
) -> None:
    """Delete their conversations, profile and every copy of their words, for good."""
    from core.privacy.erasing import erase_visitor, preview_erasure
    from graphs.checkpoints import open_checkpoints

    with opened() as services:
        if not yes:
            warn(*preview_erasure(services, COMMAND_LINE, slug, visitor_id).lines(done=False))
            raise InvalidError("Nothing was erased. It cannot be undone, so add --yes.")
        with open_checkpoints(services) as store:
            done = erase_visitor(services, COMMAND_LINE, slug, visitor_id, store.delete_thread)
    report(as_json, done.model_dump(), "\n".join(map(printable, done.lines(done=True))))
