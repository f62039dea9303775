"""Finding out more about a visitor, in the background."""

from core.visitors.enrichment.cascade import enrich_visitor, seen_from

__all__ = ["enrich_visitor", "seen_from"]
