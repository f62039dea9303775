"""Tokens and cost per agent and per client."""

from collections import defaultdict
from collections.abc import Callable, Sequence

import streamlit as st

from core.text import counted
from core.tracing.performance import AgentSpend, Performance
from core.tracing.tallies import Spend
from core.usage.metering import money
from pages.parts import draw


def _table(heading: str, rows: Sequence[AgentSpend], name: Callable[[AgentSpend], str]) -> None:
    sums: dict[str, Spend] = defaultdict(Spend)
    for one in rows:
        sums[name(one)].add(one)
    draw.table(
        [heading, "Calls", "Tokens", "Cost"],
        [
            (
                key,
                f"{one.calls:,}",
                f"{one.tokens:,}",
                "no price" if one.unpriced_calls == one.calls else money(one.cost),
            )
            for key, one in sorted(sums.items(), key=lambda one: (-one[1].cost, -one[1].tokens))
        ],
    )


def show(found: Performance) -> None:
    if not found.spend:
        draw.empty("The chat model was not called", "Quoted and fixed replies cost nothing.")
        return
    agents, clients = st.columns(2, gap="medium")
    with agents:
        _table("Agent", found.spend, lambda one: one.agent)
    with clients:
        _table("Client", found.spend, lambda one: one.client)
    if unpriced := sum(one.unpriced_calls for one in found.spend):
        draw.muted(f"The cost leaves out {counted(unpriced, 'call')} that had no price.")
    draw.muted("Choose a client for its own agents. The Cost page also counts evaluations.")
