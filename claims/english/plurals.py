"""A number with its noun: "1 claim", "2,048 claims"."""


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
