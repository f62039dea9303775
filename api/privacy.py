"""A visitor's requests to see their data, and to have it erased."""

from typing import Any

from fastapi import APIRouter

from api.dependencies import Caller, TheDesk
from core.privacy.erasing import Erasure, erase_visitor
from core.privacy.exporting import export_visitor

router = APIRouter(prefix="/clients/{slug}/visitors/{visitor_id:path}")


@router.get("/export")
def export_a_visitor(slug: str, visitor_id: str, desk: TheDesk, caller: Caller) -> dict[str, Any]:
    return export_visitor(desk.services, caller, slug, visitor_id)


@router.post("/erase")
def erase_a_visitor(slug: str, visitor_id: str, desk: TheDesk, caller: Caller) -> Erasure:
    return erase_visitor(desk.services, caller, slug, visitor_id, desk.checkpoints.delete_thread)
