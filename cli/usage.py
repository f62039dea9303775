from typing import Annotated

import typer

from cli.terminal import AsJson, Slug, group, opened, report, table
from core.accounts.access import COMMAND_LINE

price = group("Set what a million tokens of each model cost.")


def usage(
    slug: Slug, days: Annotated[int, typer.Option(min=1, max=3660)] = 30, as_json: AsJson = False
) -> None:
    """Show tokens and cost per agent and model, and today's budget."""
    from core.usage.metering import money, read_statement

    with opened() as services:
        found = read_statement(services, COMMAND_LINE, slug, days)
    rows = [
        one.model_dump(include={"agent", "model", "calls", "input_tokens", "output_tokens"})
        | {"cost": money(one.cost)}
        for one in found.by_agent
    ]
    lines = [table(rows, "No chat model was called."), found.today.describe(), *found.caveats]
    report(as_json, found.model_dump(mode="json"), "\n".join(lines))


@price.command("set")
def set_price(
    model: str,
    sent: Annotated[float, typer.Option("--input", help="For a million tokens sent.")],
    received: Annotated[float, typer.Option("--output", help="For a million received.")],
    as_json: AsJson = False,
) -> None:
    """It holds from the next call."""
    from core.usage import prices

    new = prices.Price(model=model, input=sent, output=received)
    with opened() as services:
        prices.set_price(services, COMMAND_LINE, new)
    report(as_json, new.model_dump(), f"{model} costs {sent:g} in and {received:g} out.")


@price.command("list")
def list_prices(as_json: AsJson = False) -> None:
    """Show every price."""
    from core.usage import prices

    with opened() as services:
        rows = [one.model_dump() for one in prices.list_prices(services, COMMAND_LINE)]
    report(as_json, rows, table(rows, "No model has a price."))
