"""Visitors' profiles, and the tiers that enrich them."""

from typing import Literal

from fastapi import APIRouter
from pydantic import BaseModel

from api.dependencies import Caller, TheDesk
from api.lists import Page
from core.visitors.editing import edit_profile, read_profile
from core.visitors.enrichment.health import TierHealth, list_tiers
from core.visitors.facts import Profile

router = APIRouter()


class NewFacts(BaseModel, extra="forbid"):
    facts: dict[str, str]
    source: Literal["page", "operator"] = "page"


@router.get("/clients/{slug}/visitors/{visitor_id:path}/profile")
def profile(slug: str, visitor_id: str, desk: TheDesk, caller: Caller) -> Profile:
    return read_profile(desk.services, caller, slug, visitor_id)


@router.post("/clients/{slug}/visitors/{visitor_id:path}/profile")
def add_facts(slug: str, visitor_id: str, body: NewFacts, desk: TheDesk, caller: Caller) -> Profile:
    return edit_profile(desk.services, caller, slug, visitor_id, body.facts, body.source)


@router.get("/clients/{slug}/enrichment")
def enrichment(slug: str, desk: TheDesk, caller: Caller) -> Page[TierHealth]:
    return Page(items=list_tiers(desk.services, caller, slug), next=None)
