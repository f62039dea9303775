"""Tokens and cost per agent and model, the day's budget, and the prices behind them."""

from collections import defaultdict
from html import escape

import plotly.graph_objects as go
import streamlit as st

from core.accounts.access import Right
from core.usage import prices
from core.usage.metering import Statement, Usage, money, read_statement
from graphs.desk import get_desk
from pages.parts import actions, draw, pickers, session

_RANGES = {"7 days": 7, "30 days": 30, "Year": 365}


def _by_day(statement: Statement) -> go.Figure:
    agents: dict[str, list[Usage]] = defaultdict(list)
    for one in statement.usage:
        agents[one.agent].append(one)
    figure = go.Figure(
        [
            go.Bar(
                name=escape(agent),
                x=[str(one.day) for one in used],
                y=[one.input_tokens + one.output_tokens for one in used],
            )
            for agent, used in agents.items()
        ]
    )
    days = len({one.day for one in statement.usage})
    figure.update_xaxes(
        type="category",
        categoryorder="category ascending",
        range=[min(0, days - 7) - 0.5, days - 0.5],
    )
    figure.update_yaxes(title="Tokens")
    return figure.update_layout(barmode="stack", height=220, margin=draw.NO_MARGIN, showlegend=True)


def _usage(statement: Statement) -> None:
    draw.notice(statement.today.describe(), "warn" if statement.today.spent else "plain")
    if not statement.usage:
        draw.empty(
            "The chat model was not called", "Quoted answers and fixed replies cost nothing."
        )
        return
    draw.chart(_by_day(statement), "Tokens per day")
    draw.table(
        ["Agent", "Model", "Calls", "Tokens sent", "Received", "Cost"],
        [
            (
                one.agent,
                one.model,
                f"{one.calls:,}",
                f"{one.input_tokens:,}",
                f"{one.output_tokens:,}",
                "no price" if one.unpriced_calls == one.calls else money(one.cost),
            )
            for one in statement.by_agent
        ],
    )
    draw.muted(" ".join(["Playground chats and evaluations count too.", *statement.caveats]))


def _prices() -> None:
    services, actor, chat = session.services(), session.actor(), get_desk().chat
    st.subheader("Prices for a million tokens")
    if known := prices.list_prices(services, actor):
        draw.table(
            ["Model", "Sent", "Received"],
            [(p.model, f"{p.input:g}", f"{p.output:g}") for p in known],
        )
    if not (actor.may(Right.ADMINISTER) and actor.covers(None)):
        draw.muted("An admin sets them.")
        return
    with st.form("price", border=False), st.container(horizontal=True, vertical_alignment="bottom"):
        price = prices.Price(
            model=st.text_input("Model", chat.name if chat else "", width=260),
            input=st.number_input("Sent", 0.0, step=0.1, format="%g", width=160),
            output=st.number_input("Received", 0.0, step=0.1, format="%g", width=160),
        )
        saving = st.form_submit_button("Set price")
    if saving:
        with actions.changing("Saved. It holds from the next call."):
            prices.set_price(services, actor, price)


def page() -> None:
    with st.container(horizontal=True, vertical_alignment="bottom"):
        st.title("Cost")
        period = st.segmented_control("Period", list(_RANGES), default="30 days", required=True)
        slug = pickers.client().slug
    _usage(read_statement(session.services(), session.actor(), slug, _RANGES[period]))
    _prices()
