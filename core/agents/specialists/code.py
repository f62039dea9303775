"""The chat model writes the code. Any output in the reply comes from really running it."""

import re

from core import limits
from core.agents.brief import Brief
from core.agents.state import Report
from core.agents.toolbox import Toolbox
from core.models.chat import ChatError

_PYTHON = re.compile(r"```(?:python3?|py)?[ \t]*\n(.*?)```|```.*?```", re.DOTALL | re.IGNORECASE)


def _program(reply: str) -> str | None:
    return next(filter(None, _PYTHON.findall(reply)), None)


def work(brief: Brief) -> Report:
    if brief.chat is None:
        return Report(status="failed", why="It needs a chat model.", say=["needs_model"])
    tools, messages = Toolbox(brief), brief.prompt(history_chars=limits.MESSAGE_CHARS)
    reply = brief.ask(messages, brief.on_text).text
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
        if program := _program(second):
            reply, ran = second, tools.run_code(program)
    if ran.error:
        outcome = brief.voice.say("code_failed", error=ran.error)
    else:
        outcome = brief.voice.say("code_output" if ran.output else "code_ran", output=ran.output)
    return Report(status="done", why="", text=f"{reply}\n\n{outcome}")
