import streamlit as st

from core.accounts import passwords, people
from core.errors import InvalidError
from pages.parts import actions, session


def page() -> None:
    st.title("Account")
    with st.form("password", width=480):
        st.subheader("Change your password")
        current = st.text_input("Current password", type="password")
        new = st.text_input(
            "New password",
            type="password",
            autocomplete="new-password",
            placeholder=f"At least {passwords.SHORTEST} characters",
        )
        again = st.text_input("Type it again", type="password", autocomplete="new-password")
        st.caption("You will be signed out everywhere, and can sign in with the new one.")
        if st.form_submit_button("Change password", type="primary"):
            with actions.changing("Password changed."):
                if new != again:
                    raise InvalidError("The two new passwords differ.")
                people.change_own_password(session.services(), session.actor(), current, new)
                st.session_state["password-changed"] = True
