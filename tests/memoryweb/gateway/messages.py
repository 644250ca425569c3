"""Messages of the API, for testing the gateway's parts without an upstream."""

import json

from memoryweb.gateway.conversation import read_conversation

MARK = {"type": "ephemeral"}


def text(words, **fields):
    return {"type": "text", "text": words, **fields}


def user(*blocks):
    return {"role": "user", "content": [text(b) if isinstance(b, str) else b for b in blocks]}


def assistant(*blocks):
    return user(*blocks) | {"role": "assistant"}


def tool_use(name, call_id="t1", **inputs):
    return {"type": "tool_use", "id": call_id, "name": name, "input": inputs}


def tool_result(content, call_id="t1", **fields):
    return {"type": "tool_result", "tool_use_id": call_id, "content": content, **fields}


def ran(command, output):
    return [assistant(tool_use("Bash", command=command)), user(tool_result(output))]


def conversation(*messages, tenant="ana", **body):
    return read_conversation(json.dumps({"messages": messages, **body}).encode(), tenant)
