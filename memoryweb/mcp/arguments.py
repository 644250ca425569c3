"""Give a tool the fields of a request as its arguments, so that the two cannot drift apart."""

from collections.abc import Callable
from dataclasses import MISSING, fields
from functools import wraps
from inspect import Parameter, Signature
from typing import Annotated, Any, TypeVar

from pydantic import Field

Request = TypeVar("Request")

_WIDER = {"cursor": str | int | None}  # agents send a cursor that is all digits as a number


def taking(
    request: type[Request], **defaults: object
) -> Callable[[Callable[[Request], str]], Callable[..., str]]:
    """`request` is a dataclass whose fields each have a `help`."""
    parameters = [
        Parameter(
            one.name,
            Parameter.POSITIONAL_OR_KEYWORD,
            default=defaults.get(
                one.name, Parameter.empty if one.default is MISSING else one.default
            ),
            annotation=Annotated[
                _WIDER.get(one.name, one.type), Field(description=one.metadata["help"])
            ],
        )
        for one in fields(request)  # type: ignore[arg-type]
    ]
    signature = Signature(parameters, return_annotation=str)

    def decorate(tool: Callable[[Request], str]) -> Callable[..., str]:
        @wraps(tool)
        def call(*args: Any, **kwargs: Any) -> str:
            given = signature.bind(*args, **kwargs)
            given.apply_defaults()
            if isinstance(cursor := given.arguments.get("cursor"), int):
                given.arguments["cursor"] = str(cursor)
            return tool(request(**given.arguments))

        call.__signature__ = signature  # type: ignore[attr-defined]
        return call

    return decorate
