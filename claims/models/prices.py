"""List prices, and what some tokens cost at them. Money is counted in millionths of a dollar."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, fields, replace
from decimal import Decimal
from typing import Any

MICROS = 1_000_000  # in a dollar

# Factors on every rate, by what a reply's `usage` says of how it was served.
_IN_THE_US = Decimal("1.1")  # a workspace can be set to this, so any call may bear it
_SURCHARGES = {("inference_geo", "us"): _IN_THE_US, ("speed", "fast"): Decimal(2)}


@dataclass(frozen=True, slots=True)
class Usage:
    """Tokens, by the rate that they are billed at."""

    input: int = 0
    output: int = 0
    cache_read: int = 0
    cache_write_5m: int = 0
    cache_write_1h: int = 0

    @property
    def prompt(self) -> int:
        return self.input + self.cache_read + self.cache_write_5m + self.cache_write_1h

    @classmethod
    def from_api(cls, usage: Mapping[str, Any]) -> "Usage":
        """Read a response's `usage`. Writes with no stated lifetime are five-minute writes."""
        lifetimes = usage.get("cache_creation") or {}
        hour = _count(lifetimes, "ephemeral_1h_input_tokens")
        written = _count(usage, "cache_creation_input_tokens")
        return cls(
            input=_count(usage, "input_tokens"),
            output=_count(usage, "output_tokens"),
            cache_read=_count(usage, "cache_read_input_tokens"),
            cache_write_5m=max(written - hour, _count(lifetimes, "ephemeral_5m_input_tokens")),
            cache_write_1h=hour,
        )


@dataclass(frozen=True, slots=True)
class Price:
    """Dollars for a million tokens, which is also millionths of a dollar for one."""

    input: Decimal
    output: Decimal
    cache_read: Decimal
    cache_write_5m: Decimal
    cache_write_1h: Decimal
    batch_factor: Decimal = Decimal("0.5")
    long_above: Decimal = Decimal(0)  # prompt tokens; 0 if the model has one tier
    long_factor: Decimal = Decimal(1)  # on every token of a request with a longer prompt

    def cost(self, usage: Usage, *, batch: bool = False) -> int:
        """In millionths of a dollar, rounded up."""
        total = Decimal(sum(getattr(usage, f.name) * getattr(self, f.name) for f in fields(usage)))
        if self.long_above and usage.prompt > self.long_above:
            total *= self.long_factor
        return math.ceil(total * self.batch_factor if batch else total)

    def ceiling(self, prompt: int, output: int, *, batch: bool = False) -> int:
        """The most that so many tokens can cost, if nothing is cached for an hour."""
        ways = ("input", "cache_read", "cache_write_5m")
        dearest = self.times(_IN_THE_US)
        return max(dearest.cost(Usage(output=output, **{way: prompt}), batch=batch) for way in ways)

    def times(self, factor: Decimal) -> "Price":
        return replace(self, **{f.name: getattr(self, f.name) * factor for f in fields(Usage)})

    def to_json(self) -> dict[str, str]:
        return {field.name: str(getattr(self, field.name)) for field in fields(self)}

    @classmethod
    def from_json(cls, data: Mapping[str, str]) -> "Price":
        return cls(**{name: Decimal(value) for name, value in data.items()})


def surcharge(usage: Mapping[str, Any]) -> Decimal:
    """The factor on a model's prices for a response of Anthropic's with this `usage`."""
    factors = (by for (name, value), by in _SURCHARGES.items() if usage.get(name) == value)
    return math.prod(factors, start=Decimal(1))


def dollars(micros: int) -> str:
    """Cents, or as many digits as it takes for a small amount not to read as nothing."""
    digits = 2 if micros == 0 or micros >= MICROS // 10 else 4 if micros >= 100 else 6
    return f"${Decimal(micros) / MICROS:,.{digits}f}"


def _count(counts: Mapping[str, Any], name: str) -> int:
    return max(0, int(counts.get(name) or 0))


def _listed(rates: str) -> Price:
    return Price(*map(Decimal, rates.split()))


FREE = _listed("0 0 0 0 0")

# In the order of `Price`'s fields. docs/claude.md says where each row comes from.
LIST_PRICES = {
    "claude-haiku-5-5": _listed("0.10 0.50 0.01 0.125 0.20 0.5 100000 5"),
    "claude-haiku-4-5": _listed("1 5 0.10 1.25 2"),
    "claude-sonnet-5-6": _listed("2 10 0.10 2.50 4"),
    "claude-sonnet-5-5": _listed("2 10 0.10 2.50 4"),
    "claude-sonnet-5": _listed("2 10 0.20 2.50 4"),
    "claude-sonnet-4-6": _listed("3 15 0.30 3.75 6"),
    "claude-sonnet-4-5": _listed("3 15 0.30 3.75 6"),
    "claude-opus-5-6": _listed("4 20 0.20 5 8"),
    "claude-opus-5-5": _listed("4 20 0.20 5 8"),
    "claude-opus-5": _listed("5 25 0.50 6.25 10"),
    "claude-opus-4-8": _listed("5 25 0.50 6.25 10"),
    "claude-opus-4-7": _listed("5 25 0.50 6.25 10"),
    "claude-opus-4-6": _listed("5 25 0.50 6.25 10"),
    "claude-opus-4-5": _listed("5 25 0.50 6.25 10"),
    "claude-fable-5-2": _listed("8 40 0.20 10 16"),
    "claude-fable-5-1": _listed("10 50 0.25 12.50 20"),
    "claude-fable-5": _listed("10 50 1 12.50 20"),
}
