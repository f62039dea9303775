"""What the charts over time share."""

import plotly.graph_objects as go

from core.tracing.performance import Performance
from pages.parts import draw


def periods(found: Performance) -> list[str]:
    pattern = "%H:00" if found.grain == "hour" else "%d %b"
    return [period.start.strftime(pattern) for period in found.periods]


def show(figure: go.Figure, description: str, height: int = 200) -> None:
    figure.update_xaxes(type="category", nticks=8, tickangle=0)
    figure.update_layout(
        height=height,
        margin=draw.NO_MARGIN,
        legend={"orientation": "h", "y": 1.02, "yanchor": "bottom", "traceorder": "normal"},
        hovermode="x unified",
        dragmode=False,
        showlegend=True,
    )
    draw.chart(figure, description)
