"""The layer as a YAML file, out and in."""

import streamlit as st

from core.config import files
from pages.parts import actions, draw, session
from pages.tune.settings_form import Target

_WAYS = {
    False: ("Replace the layer", "What the file leaves out is inherited again."),
    True: ("Add to the layer", "What the file leaves out stays as it is."),
}


def _import(target: Target, key: str) -> None:
    chosen = st.session_state[key]
    with actions.leaving_notice("import", "Nothing was imported."):
        files.import_layer(
            session.services(),
            session.actor(),
            target.slug,
            target.site,
            chosen.name,
            chosen.getvalue(),
            merge=st.session_state["import-merges"],
            to_draft=True,
        )
        st.session_state["tab"] = "Review"


def show(target: Target) -> None:
    exporting, importing = st.columns(2, gap="large")
    with exporting:
        st.subheader("Export")
        draw.muted("What this layer sets, as published. Keep it, or import it into another client.")
        content = files.export_layer(session.services(), session.actor(), target.slug, target.site)
        name = "-".join(filter(None, [target.slug or "global", target.site, "config.yaml"]))
        st.download_button("Download YAML", content, name, "application/yaml", on_click="ignore")
        with st.expander("What the file holds"):
            st.code(content, language=None, wrap_lines=True)
    with importing:
        st.subheader("Import")
        draw.muted("It goes to your draft, where you review it before it is published.")
        key = f"import-{target.slot(())}"
        chosen = st.file_uploader("YAML file", key=key, max_upload_size=1)
        st.radio(
            "How",
            list(_WAYS),
            format_func=lambda merges: _WAYS[merges][0],
            captions=[caption for _, caption in _WAYS.values()],
            key="import-merges",
        )
        st.button(
            "Import", type="primary", disabled=not chosen, on_click=_import, args=(target, key)
        )
        actions.show_notice("import")
