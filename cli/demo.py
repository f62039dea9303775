from typing import Annotated

import typer

from cli.terminal import AsJson, group, opened, opened_desk, report
from core.accounts.access import COMMAND_LINE

app = group("Add or remove the demo's invented clients.")


@app.command()
def add(as_json: AsJson = False) -> None:
    """Add them with three months of simulated visitors, also after a removal."""
    from core.demo.marks import list_demo
    from graphs.demo import load_demo

    with opened_desk() as desk:
        load_demo(desk, again=True)
        slugs = list(list_demo(desk.services, COMMAND_LINE))
    report(as_json, {"clients": slugs}, f"The demo's clients: {', '.join(slugs) or 'none'}.")


@app.command()
def remove(
    force: Annotated[
        bool,
        typer.Option("--force", help="Even with conversations that are not simulated."),
    ] = False,
    as_json: AsJson = False,
) -> None:
    """Delete them and all that they hold. `serve --demo` does not bring them back."""
    from graphs.demo import remove_demo

    with opened() as services:
        slugs = remove_demo(services, COMMAND_LINE, force=force)
    text = f"Removed {', '.join(slugs)}." if slugs else "There is no demo to remove."
    report(as_json, {"removed": slugs}, text)
