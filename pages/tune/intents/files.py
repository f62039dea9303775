"""Examples in from a file, and out to one."""

import tempfile
from dataclasses import replace
from pathlib import Path

import streamlit as st

from core.errors import SignalboxError
from core.intents import examples, files
from core.intents.examples import Imported
from core.intents.files import Format
from core.text import counted
from pages.parts import actions, draw
from pages.tune.intents.view import View

_FORMATS: dict[Format, str] = {"xlsx": "Excel", "csv": "CSV", "yaml": "Rasa NLU YAML"}


def tell(done: Imported) -> None:
    said = f"Added {counted(done.added, 'example')}"
    said += f", and skipped {counted(done.duplicates, 'duplicate')}." if done.duplicates else "."
    lines = [f"{said} Train to use them." if done.added else said, *done.warnings]
    actions.leave_notice("examples", "\n".join(lines), "warn" if done.warnings else "good")


@st.dialog("Import examples")
def import_dialog(view: View) -> None:
    draw.muted("CSV or Excel with the columns text and intent, or Rasa NLU YAML.")
    upload = st.file_uploader("File", ["csv", "tsv", "txt", "xlsx", "yml", "yaml"])
    golden = st.checkbox("Mark them all as golden")
    anew = st.checkbox(f"Replace the {counted(len(view.examples), 'stored example')}")
    if st.button("Import", type="primary", disabled=upload is None, key="import-file") and upload:
        with actions.reporting(), tempfile.TemporaryDirectory() as folder:
            # Messages name the file, and its ending decides the format.
            path = Path(folder, Path(upload.name).name[-60:])
            path.write_bytes(upload.getvalue())
            rows = [replace(one, golden=one.golden or golden) for one in files.read_examples(path)]
            tell(examples.import_examples(view.services, view.actor, view.slug, rows, replace=anew))
            st.rerun()


@st.dialog("Export examples")
def export_dialog(view: View) -> None:
    kind = st.radio("Format", list(_FORMATS), format_func=_FORMATS.__getitem__)
    try:
        content = files.write_examples([one.example for one in view.examples], kind)
    except SignalboxError as error:
        draw.notice(str(error), "bad")
    else:
        name = f"{view.slug}-intents.{kind}"
        st.download_button("Download", content, name, type="primary", on_click="ignore")
