"""Streamlit pages. None sits directly here: Streamlit would serve it without sign-in."""
