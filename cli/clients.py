from typing import Annotated

import typer

from cli.terminal import AsJson, Slug, group, opened, report, stages, table

client = group("Create and list clients.")
site = group("Add a client's sites, each of which can override its config.")


@client.command("create")
def create_client(
    slug: Slug,
    template: Annotated[str, typer.Option(help="saas or blank.")] = "blank",
    name: Annotated[str | None, typer.Option(help="What visitors call it. Default: SLUG.")] = None,
    as_json: AsJson = False,
) -> None:
    """Create a client, ready to chat."""
    from core.accounts.access import COMMAND_LINE
    from core.clients import templates

    with opened() as services:
        made = templates.create_client(services, COMMAND_LINE, slug, template, name)
    document = {"slug": made.slug, "name": made.name, "template": made.template}
    report(as_json, document, f"Created {made.slug} from the {made.template} template.")


@client.command("list")
def list_clients(as_json: AsJson = False) -> None:
    """List the clients."""
    from core.accounts.access import COMMAND_LINE
    from core.clients import registry

    with opened() as services:
        rows = [
            {"slug": one.slug, "name": one.name, "template": one.template, "archived": one.archived}
            for one in registry.list_clients(services, COMMAND_LINE)
        ]
    report(as_json, rows, table(rows, "No clients yet. Run `signalbox client create`."))


@client.command()
def encoder(
    slug: Slug,
    name: Annotated[str | None, typer.Argument(help="A model's hub name, or a folder.")] = None,
    as_json: AsJson = False,
) -> None:
    """Show or change a client's encoder. The old one serves until all is embedded again."""
    from core.accounts.access import COMMAND_LINE, Right
    from core.clients import encoders, registry

    with opened() as services:
        said = name and encoders.change_encoder(services, COMMAND_LINE, slug, name, stages)
        now = registry.get_client(services, COMMAND_LINE, Right.READ, slug).encoder
    report(as_json, {"encoder": now}, said or now)


@site.command("create")
def create_site(slug: Slug, site: str, as_json: AsJson = False) -> None:
    """Add a site to a client."""
    from core.accounts.access import COMMAND_LINE
    from core.clients import registry

    with opened() as services:
        registry.add_site(services, COMMAND_LINE, slug, site)
    report(as_json, {"client": slug, "site": site}, f"Added the site {site} to {slug}.")
