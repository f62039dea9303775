"""The chat model writes the code. Any output in the reply comes from really running it."""

import re

from core import limits
from core.agents.brief import Brief
from core.agents.claims.actions import acts_on_an_account
from core.agents.grounding import UNSHOWN_ACTION
from core.agents.state import Report
from core.agents.streaming import CheckedStream
from core.agents.toolbox import Toolbox
from core.models.chat import ChatError

_PYTHON = re.compile(r"```(?:python3?|py)?[ \t]*\n(.*?)```|```.*?```", re.DOTALL | re.IGNORECASE)


def _program(reply: str) -> str | None:
    return next(filter(None, _PYTHON.findall(reply)), None)


def _lies(brief: Brief, reply: str) -> bool:
    """Code has no sources, so only what it claims to have done can be checked."""
    return acts_on_an_account(reply, brief.voice.language)


def work(brief: Brief) -> Report:
    if brief.chat is None:
        return Report(status="failed", why="It needs a chat model.", say=["needs_model"])
    tools, messages = Toolbox(brief), brief.prompt(history_chars=limits.MESSAGE_CHARS)
    stream = CheckedStream(lambda so_far: not _lies(brief, so_far), brief.on_text)
    reply = brief.ask(messages, stream).text
    if _lies(brief, reply):
        return Report(status="failed", why=f"The worded reply {UNSHOWN_ACTION}.", say=["failed"])
    stream.finish()
    if (program := _program(reply)) is None or "run_code" not in tools.names:
        say = ["code_not_run"] if "```" in reply else []
        return Report(status="done", why="", text=reply, say=say)

    ran = tools.run_code(program)
    if ran.error:
        messages.append({"role": "assistant", "content": reply})
        messages.append({"role": "user", "content": f"That failed: {ran.error}\nCorrect it."})
        try:
            second = brief.ask(messages).text
        except ChatError:
            second = ""
        if not _lies(brief, second) and (program := _program(second)):
            reply, ran = second, tools.run_code(program)
    if ran.error:
        outcome = brief.voice.say("code_failed", error=ran.error)
    else:
        outcome = brief.voice.say("code_output" if ran.output else "code_ran", output=ran.output)
    return Report(status="done", why="", text=f"{reply}\n\n{outcome}")
