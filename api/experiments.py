"""A client's A/B tests."""

from typing import Literal

from fastapi import APIRouter, Response
from pydantic import BaseModel

from api.dependencies import Caller, TheDesk
from api.lists import OR_CSV, Page
from core.experiments import lifecycle, planning, results
from core.experiments.planning import Plan
from core.experiments.records import Design, Experiment
from core.experiments.results import Results
from core.experiments.visitor_table import export_visitors

router = APIRouter(prefix="/clients/{slug}/experiments")


class NewExperiment(BaseModel, extra="forbid"):
    key: str | None = None
    design: Design


class EditedDraft(BaseModel, extra="forbid"):
    design: Design
    version: int | None = None


class Share(BaseModel, extra="forbid"):
    percent: float


class Promotion(BaseModel, extra="forbid"):
    variant: str | None = None
    anyway: bool = False


@router.get("")
def list_experiments(slug: str, desk: TheDesk, caller: Caller) -> Page[Experiment]:
    return Page(items=results.list_experiments(desk.services, caller, slug))


@router.post("", status_code=201)
def create_experiment(slug: str, body: NewExperiment, desk: TheDesk, caller: Caller) -> Experiment:
    return lifecycle.create_experiment(desk.services, caller, slug, body.design, body.key)


@router.get("/{key}")
def get_experiment(slug: str, key: str, desk: TheDesk, caller: Caller) -> Experiment:
    return results.get_experiment(desk.services, caller, slug, key)


@router.put("/{key}")
def edit_experiment(
    slug: str, key: str, body: EditedDraft, desk: TheDesk, caller: Caller
) -> Experiment:
    """409 once it has started, or if `version` is not its latest."""
    return lifecycle.edit_experiment(desk.services, caller, slug, key, body.design, body.version)


@router.delete("/{key}", status_code=204)
def delete_experiment(slug: str, key: str, desk: TheDesk, caller: Caller) -> None:
    lifecycle.delete_experiment(desk.services, caller, slug, key)


@router.get("/{key}/plan")
def plan_experiment(
    slug: str,
    key: str,
    desk: TheDesk,
    caller: Caller,
    percent: float = 100,
    baseline: float | None = None,
    visitors_a_day: float | None = None,
) -> Plan:
    design = results.get_experiment(desk.services, caller, slug, key).design
    return planning.plan_experiment(
        desk.services,
        caller,
        slug,
        design,
        percent,
        baseline=baseline,
        visitors_a_day=visitors_a_day,
    )


@router.get("/{key}/results", response_model=Results, responses=OR_CSV)
def experiment_results(
    slug: str, key: str, desk: TheDesk, caller: Caller, format: Literal["json", "csv"] = "json"
) -> Results | Response:
    found = results.read_results(desk.services, caller, slug, key)
    return Response(found.csv(), media_type="text/csv") if format == "csv" else found


@router.get("/{key}/visitors", response_class=Response, responses=OR_CSV)
def experiment_visitors(slug: str, key: str, desk: TheDesk, caller: Caller) -> Response:
    return Response(export_visitors(desk.services, caller, slug, key), media_type="text/csv")


@router.post("/{key}/start")
def start_experiment(
    slug: str, key: str, desk: TheDesk, caller: Caller, body: Share | None = None
) -> Experiment:
    return lifecycle.start_experiment(
        desk.services, caller, slug, key, body.percent if body else 100
    )


@router.post("/{key}/ramp")
def ramp_experiment(slug: str, key: str, body: Share, desk: TheDesk, caller: Caller) -> Experiment:
    return lifecycle.ramp_experiment(desk.services, caller, slug, key, body.percent)


@router.post("/{key}/stop")
def stop_experiment(slug: str, key: str, desk: TheDesk, caller: Caller) -> Experiment:
    return lifecycle.stop_experiment(desk.services, caller, slug, key)


@router.post("/{key}/promote")
def promote_variant(
    slug: str, key: str, desk: TheDesk, caller: Caller, body: Promotion | None = None
) -> Experiment:
    """409 for a variant that has not won, or breaches a guardrail, unless `anyway` is set."""
    body = body or Promotion()
    return lifecycle.promote_variant(
        desk.services, caller, slug, key, body.variant, anyway=body.anyway
    )


@router.post("/{key}/rollback")
def roll_back_experiment(slug: str, key: str, desk: TheDesk, caller: Caller) -> Experiment:
    return lifecycle.roll_back_experiment(desk.services, caller, slug, key)
