"""Find the tool calls in a script. Newer models call their tools from JavaScript.

In `await tools.exec_command({cmd: "git push"})` the command is a literal, and can be read. One
that the script computes cannot, and is left out.
"""

import re

_STRING = r""""((?:[^"\\\n]|\\.)*+)"|'((?:[^'\\\n]|\\.)*+)'|`((?:(?!\$\{)[^`\\]|\\.)*+)`"""
_FIELD = re.compile(
    rf"""\b(cmd|command|workdir|step|status)["']?\s{{0,9}}:\s{{0,9}}(?:{_STRING})(?!\s{{0,9}}\+)""",
    re.S,
)
_PROCESS = re.compile(r"""write_stdin\(\s*\{\s*["']?session_id["']?\s*:\s*(\d+)""")
_ESCAPE = re.compile(r"\\(u[0-9a-fA-F]{4}|x[0-9a-fA-F]{2}|.)", re.DOTALL)
_ESCAPED = {"n": "\n", "t": "\t", "r": "\r", "\n": ""}


def literals(script: str, *fields: str) -> list[str]:
    """The string that is given for each of these fields, in order."""
    return [
        _joined(_ESCAPE.sub(_unescaped, "".join(quoted)))
        for name, *quoted in _FIELD.findall(script)
        if name in fields
    ]


def commands_in(script: str) -> list[str]:
    runs = "tools.exec_command" in script or "tools.shell_command" in script
    return literals(script, "cmd", "command") if runs else []


def steps_in(script: str) -> list[tuple[str, str]]:
    plan = script.partition("tools.update_plan")[2]
    return list(zip(literals(plan, "step"), literals(plan, "status"), strict=False))


def polled_in(script: str) -> str:
    """The running command that the script asks for more of."""
    return f"session {match[1]}" if (match := _PROCESS.search(script)) else ""


def _unescaped(match: re.Match[str]) -> str:
    escape = match[1]
    return chr(int(escape[1:], 16)) if len(escape) > 1 else _ESCAPED.get(escape, escape)


def _joined(text: str) -> str:
    """JavaScript escapes an emoji as two halves."""
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
