"""What an error of Anthropic's SDK means."""

import re

import anthropic
import httpx2

from claims.llm import failures
from claims.llm.errors import ModelError
from claims.llm.failures import CallError
from claims.llm.providers.anthropic.key import api_key, key_variable

API = "Anthropic's API"
# A stream that breaks raises the transport's errors, and a garbled body the parser's.
SDK_ERRORS = (anthropic.AnthropicError, httpx2.HTTPError, httpx2.InvalidURL, ValueError)

_ACCOUNT = {
    401: "Anthropic did not accept the key in {variable}",
    402: "The Anthropic account has a billing problem",
    403: "The key in {variable} is not allowed to do this",
    404: "Anthropic does not know this model or address",
}
# These come as HTTP 400, like a fault of one request, but no other request would pass either.
_OUT_OF_MONEY = re.compile(r"credit balance|(usage|spend(ing)?) limit|billing", re.IGNORECASE)


def explain(error: Exception) -> CallError:
    if isinstance(error, anthropic.APIStatusError):
        return _by_status(error)
    cause = error.__cause__ or error
    if isinstance(cause, httpx2.UnsupportedProtocol | httpx2.InvalidURL):
        wrong = ModelError("ANTHROPIC_BASE_URL is not a web address.")
        return CallError(wrong, "no address", free=True)
    if isinstance(error, anthropic.APIConnectionError | httpx2.HTTPError):
        return failures.by_transport(API, cause)
    message = "The reply was not one of the Messages API. Check ANTHROPIC_BASE_URL."
    return CallError(ModelError(message), "unreadable", free=False)


def without_key(message: object) -> str:
    return failures.without_key(message, api_key())


def is_about_money(said: str) -> bool:
    return _OUT_OF_MONEY.search(said) is not None


def _by_status(error: anthropic.APIStatusError) -> CallError:
    status, said = error.status_code, without_key(error.api_message)
    if status < 300:  # an error event in a stream that had begun
        return failures.broken(API, said)
    if cause := _ACCOUNT.get(402 if status == 400 and is_about_money(said) else status):
        message = cause.format(variable=key_variable()) + failures.in_brackets(status, said)
        return CallError(ModelError(message), f"HTTP {status}", free=True)
    return failures.by_status(API, status, said, error.response.headers)
