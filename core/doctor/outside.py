"""One small request to the chat model, to Langfuse and to each research source."""

import base64
import time
from concurrent.futures import ThreadPoolExecutor

from httpx2 import InvalidURL

from core.config.schema import Config
from core.deadline import Deadline
from core.doctor.findings import Finding
from core.errors import UnavailableError
from core.http import HttpError, request
from core.models.chat import ChatError, configured_model
from core.models.nli import load_nli
from core.settings import Settings
from core.sources.catalog import web_sources
from core.sources.fetch import TIMEOUT_SECONDS, fetch
from core.sources.records import LABELS, host_of
from core.sources.web import SourceError, WebSource
from core.tracing.exports import CLOUD, is_exporting

_KEY = "Set OPENAI_API_KEY to a key that this endpoint accepts for this model."
_MODEL_FIXES = {
    400: "Check SIGNALBOX_MODEL. The endpoint must stream chat completions.",
    401: _KEY,
    402: "Add credit to the key's account.",
    403: _KEY,
    404: "Check SIGNALBOX_MODEL, and that OPENAI_BASE_URL ends as its docs say, usually in /v1.",
    429: "Wait for the rate limit, or raise the key's quota.",
}


def _nli(settings: Settings) -> Finding:
    """Only ever a warning: rules check the replies meanwhile."""
    try:
        load_nli(settings.nli_model)
    except UnavailableError as error:
        fix = "Until it loads, rules alone check worded replies. See SIGNALBOX_NLI_MODEL."
        return Finding("NLI model", "warning", str(error), fix)
    return Finding("NLI model", "ok", f"{settings.nli_model} checks worded replies.")


def check_model(settings: Settings) -> list[Finding]:
    name = "chat model"
    if (chat := configured_model(settings)) is None:
        if settings.model:
            fix = "Set OPENAI_BASE_URL, OPENAI_API_KEY or both."
            return [Finding(name, "failed", "SIGNALBOX_MODEL is set, but no endpoint.", fix)]
        fix = "To have them worded, set SIGNALBOX_MODEL, and OPENAI_BASE_URL or OPENAI_API_KEY."
        return [Finding(name, "off", "None is set up, so answers are quoted.", fix)]
    began = time.monotonic()
    try:
        asked = [{"role": "user", "content": "Reply with the word OK."}]
        chat.complete(asked, Config().answers.timeout_seconds, partial=True)
    except ChatError as error:
        fix = _MODEL_FIXES.get(error.status or 0) or (
            "Check that the server runs, and that OPENAI_BASE_URL is its address, as in "
            "http://localhost:11434/v1. Give a slow model a longer `answers.timeout_seconds`."
        )
        return [Finding(name, "failed", str(error), fix)]
    answered = Finding(name, "ok", f"{chat.name} answered in {time.monotonic() - began:.1f} s.")
    return [answered, _nli(settings)]


def _langfuse(settings: Settings) -> Finding:
    keys = "LANGFUSE_PUBLIC_KEY and LANGFUSE_SECRET_KEY"
    if not (settings.langfuse_secret_key and is_exporting(settings)):
        if settings.langfuse_secret_key or settings.langfuse_public_key:
            return Finding("Langfuse", "failed", "Only one key is set.", f"Set both {keys}.")
        return Finding("Langfuse", "off", "Traces stay in Signalbox.", f"To copy them, set {keys}.")
    pair = f"{settings.langfuse_public_key}:{settings.langfuse_secret_key.get_secret_value()}"
    headers = {"Authorization": f"Basic {base64.b64encode(pair.encode()).decode()}"}
    url = f"{(settings.langfuse_base_url or CLOUD).rstrip('/')}/api/public/projects"
    address = "Check that it runs, and that LANGFUSE_BASE_URL is its address, without a path."
    try:
        reply = request("GET", url, headers, Deadline.after(TIMEOUT_SECONDS))
    except (HttpError, InvalidURL) as error:
        cause = str(error) if isinstance(error, HttpError) else "Its address is not a URL."
        return Finding("Langfuse", "failed", cause, address)
    if reply.status in {401, 403}:
        fix = f"Copy {keys} from the project's settings. LANGFUSE_BASE_URL must be its region's."
        return Finding("Langfuse", "failed", "It refused the keys.", fix)
    if reply.status != 200 or not reply.body.lstrip().startswith(b"{"):
        detail = f"It answered HTTP {reply.status}, without a project."
        return Finding("Langfuse", "failed", detail, address)
    return Finding("Langfuse", "ok", "It accepts the keys.")


def check_langfuse(settings: Settings) -> list[Finding]:
    return [_langfuse(settings)]


def _source(source: WebSource) -> Finding:
    """Only ever a warning: research goes on with the other sources."""
    try:
        fetch(source, ["python"], Deadline.after(TIMEOUT_SECONDS))
    except SourceError as error:
        fix = (
            f"Let this machine reach {host_of(source.url)}, set "
            f"SIGNALBOX_{source.name.upper()}_URL, or take it out of `research.sources`."
        )
        if error.outcome == "rate_limited":
            more = {"wikipedia": "SIGNALBOX_CONTACT", "github": "SIGNALBOX_GITHUB_TOKEN"}
            raising = f" {more[source.name]} raises the limit." if source.name in more else ""
            fix = f"Wait, or lower SIGNALBOX_{source.name.upper()}_PER_MINUTE.{raising}"
        elif source.name == "github" and source.settings.github_token and "401" in str(error):
            fix = "Renew SIGNALBOX_GITHUB_TOKEN, or unset it."
        return Finding(LABELS[source.name], "warning", str(error), fix)
    return Finding(LABELS[source.name], "ok", "It answered a search.")


def check_sources(settings: Settings) -> list[Finding]:
    sources = web_sources(settings).values()
    with ThreadPoolExecutor(len(sources)) as pool:
        return list(pool.map(_source, sources))
