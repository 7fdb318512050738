"""The little English that sentences share."""

from collections.abc import Sequence


def possessive(name: str) -> str:
    return f"{name}'" if name[-1:] in "sS" else f"{name}'s"


def joined(parts: Sequence[str]) -> str:
    """Like "a, b and c"."""
    return " and ".join(filter(None, [", ".join(parts[:-1]), *parts[-1:]]))
