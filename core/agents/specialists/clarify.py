"""Asks what is meant. It has no tools, and spends no tokens."""

from core.agents.brief import Brief
from core.agents.state import Report


def work(brief: Brief) -> Report:
    offers_topics = brief.route.action == "clarify" and bool(brief.route.options)
    say = ["clarify" if offers_topics else "rephrase"]
    return Report(status="needs_input", why="", say=say, clarifies=True)
