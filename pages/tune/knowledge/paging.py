"""Long lists, a page at a time."""

import math

import streamlit as st

SIZE = 20


def offset(total: int, key: str) -> int:
    """Draws the page numbers if there is more than one, and gives the chosen page's first row."""
    pages = math.ceil(total / SIZE)
    return SIZE * (st.pagination(pages, key=f"page-{key}") - 1) if pages > 1 else 0
