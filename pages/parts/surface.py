"""HTML that is drawn on the server and worked from the keyboard, as one Streamlit element.

Each of Streamlit's own widgets costs the browser time on every run, and its shortcuts fire behind a
dialog. surface.js describes the attributes that it acts on.
"""

from collections.abc import Callable, Mapping
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

import streamlit as st
from pydantic import BaseModel

if TYPE_CHECKING:
    from streamlit.components.v2.types import ComponentRenderer


class Action(BaseModel):
    name: str
    number: str
    """Sent back as `done`, which lets the browser send the next."""
    value: str = ""
    fields: dict[str, str] = {}
    ticked: list[str] = []
    subject: str = ""
    version: int | None = None
    """Of the subject, as it was on screen."""


@cache
def component(script: Path) -> "ComponentRenderer":
    return st.components.v2.component(
        script.stem, js=script.read_text("utf-8"), isolate_styles=False
    )


def surface(
    key: str,
    regions: Mapping[str, str],
    on_action: Callable[[Action], None],
    on_presence: Callable[[], None] = lambda: None,
    **data: Any,
) -> None:
    """A region is replaced only when its HTML changes, so typing elsewhere goes on undisturbed."""

    def act() -> None:
        if sent := st.session_state[key].get("action"):
            on_action(Action.model_validate(sent))

    component(Path(__file__).with_name("surface.js"))(
        key=key,
        data={"regions": regions, **data},
        on_action_change=act,
        on_presence_change=on_presence,
    )
