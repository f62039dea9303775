from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from cli.terminal import AsJson, Slug, group, opened, progress, report, table

app = group("Import a client's FAQ, and search it.")


@app.command("import")
def import_faq(
    slug: Slug,
    files: Annotated[list[Path], typer.Argument(metavar="PATH...")],
    replace: Annotated[bool, typer.Option("--replace", help="Drop the stored FAQ.")] = False,
    as_json: AsJson = False,
) -> None:
    """Add entries from CSVs with the columns question and answer; id, source, link if you like."""
    from core.accounts.access import COMMAND_LINE
    from core.knowledge import entries

    rows = entries.read_entries(files)
    with opened() as services:
        done = entries.import_entries(
            services, COMMAND_LINE, slug, rows, replace=replace, progress=progress("Embedding")
        )
    text = f"Added {done.added} entries and updated {done.updated}. {slug} has {done.entries}."
    report(as_json, asdict(done), text)


@app.command()
def search(
    slug: Slug,
    file: Path,
    limit: Annotated[int, typer.Option(min=1, max=100, help="Hits per row.")] = 5,
    as_json: AsJson = False,
) -> None:
    """Search for each row of a CSV with the column text."""
    from core.accounts.access import COMMAND_LINE
    from core.knowledge.search import search_texts
    from core.table_files import read_texts

    texts = read_texts(file)
    with opened() as services:
        found = search_texts(services, COMMAND_LINE, slug, texts, limit)
    hits = [[hit.model_dump(include={"id", "title", "score"}) for hit in one] for one in found]
    searches = list(zip(texts, hits, strict=True))
    rows = [{"text": text} | hit for text, its_hits in searches for hit in its_hits]
    document = [{"text": text, "hits": its_hits} for text, its_hits in searches]
    report(as_json, document, table(rows, f"{slug} has no FAQ yet."))
