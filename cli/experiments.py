"""Commands for A/B tests."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

import typer

from cli.terminal import AsJson, Slug, group, opened, report, table, warn, write_file
from core.accounts.access import COMMAND_LINE
from core.errors import InvalidError
from core.text import printable

if TYPE_CHECKING:
    from core.experiments.judging import Analysis
    from core.experiments.metrics import Metric
    from core.experiments.records import Experiment

app = group("Test changes of config on a share of the visitors.")

Key = Annotated[str, typer.Argument(metavar="KEY", help="The experiment's key.")]
Percent = Annotated[float, typer.Option(help="The share of new visitors that it takes in.")]


def _arms(analysis: "Analysis", metric: "Metric", units: str) -> str:
    from core.experiments.metrics import change, p_value
    from core.experiments.sentences import span_of

    rows = [
        {
            "variant": arm.name,
            units: f"{arm.units:,}",
            "mean": metric.show(arm.mean),
            "lift": change(found.lift) if found and found.lift is not None else "",
            "interval": span_of(found, metric) if found else "",
            "sequential": p_value(found.p_sequential) if found else "",
            "fixed horizon": p_value(found.p_fixed) if found else "",
            "verdict": found.verdict if found else "control",
        }
        for arm, found in zip(analysis.arms, [None, *analysis.comparisons], strict=True)
    ]
    return table(rows, "")


def _change(
    as_json: bool, said: str, act: "Callable[..., Experiment]", *given: Any, **more: Any
) -> None:
    with opened() as services:
        found = act(services, COMMAND_LINE, *given, **more)
    text = said.format(key=found.key, percent=f"{100 * found.coverage:g}%", variant=found.promoted)
    report(as_json, found.model_dump(mode="json"), printable(text))


@app.command()
def analyze(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="CSV or Excel.")],
    unit: Annotated[str, typer.Option(metavar="COL", help="Who was assigned, such as a visitor.")],
    variant: Annotated[str, typer.Option(metavar="COL", help="The arm.")],
    metric: Annotated[str, typer.Option(metavar="COL", help="True or false, 0 or 1, or a number.")],
    control: Annotated[str, typer.Option(metavar="NAME", help="The arm to compare with.")],
    per: Annotated[str, typer.Option(metavar="COL", help="Counts to divide the metric by.")] = "",
    split: Annotated[str, typer.Option(help="If not even, as in control=90,b=10.")] = "",
    lower_is_better: Annotated[bool, typer.Option("--lower-is-better")] = False,
    empty_is_zero: Annotated[bool, typer.Option("--empty-is-zero")] = False,
    decimal: Annotated[
        Literal[".", ","] | None, typer.Option(help="The decimal mark, if it cannot be told.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Judge an experiment from a table with one or more rows for each unit."""
    from core.experiments import files, sentences

    question = files.Question(
        unit, variant, metric, control, split, lower_is_better, empty_is_zero, decimal, per
    )
    found = files.analyze_file(file, question)
    warn(*found.notes)
    lines = [
        printable(found.summary),
        "",
        _arms(found, files.metric_of(question, found.is_rate), "units"),
    ]
    lines += [] if found.mismatch else ["", sentences.ratio_check(found)]
    report(as_json, found.model_dump(mode="json"), "\n".join(lines))


def _variants(assignments: list[str], split: str) -> list[dict[str, Any]]:
    from core.config import paths

    settings: dict[str, dict[str, Any]] = {}
    for typed in assignments:
        target, equals, value = typed.partition("=")
        name, colon, dotted = target.partition(":")
        name, dotted = (name, dotted) if colon else ("B", name)
        if not equals:
            raise InvalidError(f"--set has {typed[:60]!r}. Write it as [VARIANT:]PATH=VALUE.")
        path = paths.parse(dotted.strip())
        settings.setdefault(name.strip(), {})[paths.dotted(path)] = paths.read_value(path, value)
    variants = [("Control", {}), *(settings or {"B": {}}).items()]
    weights = split.split("/") if split else ["1"] * len(variants)
    if len(weights) != len(variants):
        raise InvalidError(f"--split needs {len(variants)} weights, the control's first.")
    return [
        {"name": name, "settings": values, "weight": weight}
        for (name, values), weight in zip(variants, weights, strict=True)
    ]


@app.command()
def create(
    slug: Slug,
    key: Key,
    assignments: Annotated[
        list[str] | None,
        typer.Option(
            "--set",
            metavar="[VARIANT:]PATH=VALUE",
            help="Repeat for more. The variant is B unless named. None makes an A/A test.",
        ),
    ] = None,
    metric: Annotated[str, typer.Option(help="The primary metric.")] = "conversion",
    effect: Annotated[float, typer.Option(help="The smallest change to find: 0.2 is 20%.")] = 0.2,
    split: Annotated[str, typer.Option(help="As in 50/25/25, the control first.")] = "",
    site: Annotated[str | None, typer.Option("--site", help="Only this site's visitors.")] = None,
    name: Annotated[str | None, typer.Option()] = None,
    hypothesis: Annotated[str, typer.Option()] = "",
    as_json: AsJson = False,
) -> None:
    """Save a draft."""
    from core.experiments import designing, lifecycle

    about = {"name": name or key, "hypothesis": hypothesis, "site": site}
    measure = {"metric": metric, "effect": effect, "variants": _variants(assignments or [], split)}
    said = "Saved {key} as a draft. `signalbox experiment plan` says how long it will take."
    _change(
        as_json,
        said,
        lifecycle.create_experiment,
        slug,
        designing.read_design(about | measure),
        key,
    )


@app.command()
def plan(
    slug: Slug,
    key: Key,
    percent: Percent = 100,
    baseline: Annotated[float | None, typer.Option(help="In place of the recent rate.")] = None,
    visitors_a_day: Annotated[float | None, typer.Option()] = None,
    as_json: AsJson = False,
) -> None:
    """Say how many visitors and days it needs at this client's traffic."""
    from core.experiments import planning, results

    with opened() as services:
        design = results.get_experiment(services, COMMAND_LINE, slug, key).design
        found = planning.plan_experiment(
            services,
            COMMAND_LINE,
            slug,
            design,
            percent,
            baseline=baseline,
            visitors_a_day=visitors_a_day,
        )
    report(as_json, found.model_dump(mode="json"), found.summary)


@app.command()
def start(slug: Slug, key: Key, percent: Percent = 100, as_json: AsJson = False) -> None:
    """Start a draft. Its variants and primary metric are then fixed."""
    from core.experiments.lifecycle import start_experiment

    _change(as_json, "{key} runs on {percent} of visitors.", start_experiment, slug, key, percent)


@app.command()
def ramp(
    slug: Slug,
    key: Key,
    percent: Annotated[float, typer.Argument(metavar="PERCENT")],
    as_json: AsJson = False,
) -> None:
    """Change the share of new visitors that it takes in. Nobody changes arm."""
    from core.experiments.lifecycle import ramp_experiment

    _change(as_json, "{key} runs on {percent} of visitors.", ramp_experiment, slug, key, percent)


@app.command()
def stop(slug: Slug, key: Key, as_json: AsJson = False) -> None:
    """Give everybody the published config again, and leave the decision open."""
    from core.experiments.lifecycle import stop_experiment

    _change(as_json, "Stopped {key}.", stop_experiment, slug, key)


@app.command()
def promote(
    slug: Slug,
    key: Key,
    variant: Annotated[str | None, typer.Argument(metavar="[VARIANT]")] = None,
    anyway: Annotated[
        bool, typer.Option("--anyway", help="Even if it is no clean winner.")
    ] = False,
    as_json: AsJson = False,
) -> None:
    """End it and publish a variant, by default the winner."""
    from core.experiments.lifecycle import promote_variant

    said = "Published {variant} of {key}."
    _change(as_json, said, promote_variant, slug, key, variant, anyway=anyway)


@app.command()
def rollback(slug: Slug, key: Key, as_json: AsJson = False) -> None:
    """Decide for the control. After a promotion, restore what that replaced."""
    from core.experiments.lifecycle import roll_back_experiment

    _change(as_json, "Rolled {key} back.", roll_back_experiment, slug, key)


@app.command()
def delete(slug: Slug, key: Key, as_json: AsJson = False) -> None:
    """Delete a draft."""
    from core.experiments.lifecycle import delete_experiment

    with opened() as services:
        delete_experiment(services, COMMAND_LINE, slug, key)
    report(as_json, {"deleted": key}, f"Deleted {key}.")


@app.command("list")
def list_all(slug: Slug, as_json: AsJson = False) -> None:
    """List a client's experiments."""
    from core.experiments.results import list_experiments

    with opened() as services:
        found = list_experiments(services, COMMAND_LINE, slug)
    rows = [
        {
            "key": one.key,
            "status": one.status + ", simulated" * one.simulated,
            "visitors": f"{one.coverage:.0%}" if one.status == "running" else None,
            "metric": one.design.metric,
            "name": one.design.name,
        }
        for one in found
    ]
    text = table(rows, "No experiments yet. Run `signalbox experiment create`.")
    report(as_json, [one.model_dump(mode="json") for one in found], text)


@app.command()
def export(
    slug: Slug,
    key: Key,
    file: Annotated[Path, typer.Argument(metavar="FILE", help="The CSV to write.")],
    as_json: AsJson = False,
) -> None:
    """Write each visitor's sums, from which `analyze` gives the same figures."""
    from core.experiments.visitor_table import export_visitors

    with opened() as services:
        content = export_visitors(services, COMMAND_LINE, slug, key)
    write_file(file, content)
    report(as_json, {"file": str(file)}, printable(f"Wrote {file}."))


@app.command()
def show(slug: Slug, key: Key, as_json: AsJson = False) -> None:
    """Show the verdict, the guardrails and the sample-ratio check."""
    from core.experiments import results, sentences
    from core.experiments.metrics import METRICS

    with opened() as services:
        found = results.read_results(services, COMMAND_LINE, slug, key, history=as_json)
    lines = ["These figures are of simulated demo traffic."] * found.experiment.simulated
    lines.append(printable(found.summary))
    if found.visitors:
        measured = {found.experiment.design.metric: found.primary} | found.guardrails
        for name, analysis in measured.items():
            role = "guardrail" if name in found.guardrails else "primary"
            lines += [
                "",
                f"{METRICS[name].title} ({role})",
                _arms(analysis, METRICS[name], "visitors"),
            ]
        lines += ["", sentences.ratio_check(found.primary)]
    report(as_json, found.model_dump(mode="json"), "\n".join(lines))
