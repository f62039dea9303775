"""Commands for webhooks and the delivery log."""

from typing import Annotated, Literal

import typer

from cli.terminal import AsJson, group, opened, report, table
from core.accounts.access import COMMAND_LINE
from core.errors import UnavailableError

app = group("Send events to Slack or to your own programs.")

Name = Annotated[str, typer.Argument(metavar="NAME", help="The webhook's name.")]


@app.command()
def add(
    name: Name,
    url: Annotated[
        str, typer.Argument(metavar="URL", help="Where to post. - reads it from standard input.")
    ],
    events: Annotated[
        list[str] | None,
        typer.Option(
            "--event",
            help="review.overdue (the default), review.decided or lead.created. Repeat for more.",
        ),
    ] = None,
    client: Annotated[str | None, typer.Option(help="Only this client's events.")] = None,
    as_json: AsJson = False,
) -> None:
    """Add a webhook, and print its signing secret once."""
    from core.deliveries.webhooks import add_webhook

    address = typer.get_text_stream("stdin").readline() if url == "-" else url
    with opened() as services:
        secret = add_webhook(
            services, COMMAND_LINE, name, address, events or ["review.overdue"], client
        )
    text = f"Added {name}. Its signing secret is not shown again:\n{secret}"
    report(as_json, {"name": name, "secret": secret}, text)


@app.command("list")
def list_all(as_json: AsJson = False) -> None:
    """List the webhooks, with only the host of each address."""
    from core.deliveries.webhooks import list_webhooks

    with opened() as services:
        rows = [
            {"name": one.name, "host": one.host, "client": one.client, "events": one.events}
            for one in list_webhooks(services, COMMAND_LINE)
        ]
    shown = [
        row | {"client": row["client"] or "all", "events": ", ".join(row["events"] or [])}
        for row in rows
    ]
    report(as_json, rows, table(shown, "No webhooks yet. Run `signalbox webhook add`."))


@app.command()
def remove(name: Name, as_json: AsJson = False) -> None:
    """Remove a webhook, and give up what still waits for it."""
    from core.deliveries.webhooks import remove_webhook

    with opened() as services:
        remove_webhook(services, COMMAND_LINE, name)
    report(as_json, {"removed": name}, f"Removed {name}.")


@app.command("test")
def send_test(name: Name, as_json: AsJson = False) -> None:
    """Send a test event now."""
    from core.deliveries.history import try_webhook

    with opened() as services:
        if error := try_webhook(services, COMMAND_LINE, name):
            raise UnavailableError(f"The test did not reach {name}. {error}")
    report(as_json, {"delivered": name}, f"{name} accepted the test.")


@app.command()
def log(
    status: Annotated[Literal["pending", "sent", "failed"] | None, typer.Option()] = None,
    limit: Annotated[int, typer.Option(min=1, max=10_000)] = 50,
    as_json: AsJson = False,
) -> None:
    """List the newest deliveries, by webhook, email and WhatsApp."""
    from core.deliveries.history import list_deliveries

    fields = {"id", "created_at", "client", "recipient", "event", "status", "attempts", "error"}
    with opened() as services:
        found = list_deliveries(services, COMMAND_LINE, status, limit=limit)
    rows = [one.model_dump(mode="json", include=fields) for one in found]
    report(as_json, rows, table(rows, "No deliveries."))


@app.command()
def retry(
    delivery_id: Annotated[str | None, typer.Argument(metavar="[ID]")] = None,
    as_json: AsJson = False,
) -> None:
    """Have the server try a failed delivery again, or all of them."""
    from core.deliveries.history import retry_deliveries

    with opened() as services:
        count = retry_deliveries(services, COMMAND_LINE, delivery_id)
    report(as_json, {"retried": count}, f"Queued {count} again.")
