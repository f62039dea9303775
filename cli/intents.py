from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from cli.terminal import AsJson, Slug, group, opened, progress, report, table

app = group("Teach a client its intents, and try them.")


@app.command("import")
def import_examples(
    slug: Slug,
    file: Path,
    replace: Annotated[bool, typer.Option("--replace", help="Drop the stored ones.")] = False,
    as_json: AsJson = False,
) -> None:
    """Add examples from a CSV with the columns text and intent. `oos` marks out of scope."""
    from core.accounts.access import COMMAND_LINE
    from core.intents import examples

    rows = examples.read_examples(file)
    with opened() as services:
        done = examples.import_examples(services, COMMAND_LINE, slug, rows, replace=replace)
    text = (
        f"Added {done.added} examples and skipped {done.duplicates} duplicates. "
        f"{slug} has {done.examples} examples of {done.intents} intents.\n"
        f"To use them, run: signalbox intents train {slug} --promote"
    )
    report(as_json, asdict(done), text)


@app.command()
def train(
    slug: Slug,
    promote: Annotated[bool, typer.Option("--promote", help="Replace the live model.")] = False,
    as_json: AsJson = False,
) -> None:
    """Train on the stored examples. A client's first model goes live."""
    from core.accounts.access import COMMAND_LINE
    from core.intents import training

    with opened() as services:
        done = training.train(
            services, COMMAND_LINE, slug, promote=promote, progress=progress("Embedding")
        )
    lines = [
        f"Trained version {done.version} on {done.examples} examples of {done.intents} intents."
    ]
    if done.cross_validated_accuracy is not None:
        lines.append(f"Cross-validated accuracy: {done.cross_validated_accuracy:.1%}.")
    lines.append("It is live." if done.live else "It is not live. To use it, add --promote.")
    report(as_json, asdict(done), "\n".join(lines))


@app.command()
def classify(slug: Slug, file: Path, as_json: AsJson = False) -> None:
    """Classify each row of a CSV with the column text. Nothing is stored."""
    from core.accounts.access import COMMAND_LINE
    from core.intents.classifier import classify_texts
    from core.table_files import read_texts

    texts = read_texts(file)
    with opened() as services:
        verdicts = classify_texts(services, COMMAND_LINE, slug, texts, progress("Classifying"))
    if any(verdict.layer is None for verdict in verdicts):
        typer.echo(f"{slug} has only rules. Run `signalbox intents train {slug}`.", err=True)
    rows = [verdict.model_dump() for verdict in verdicts]
    report(as_json, rows, table(rows, ""))
