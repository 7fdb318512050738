"""A chance, in words."""

from fractions import Fraction


def percent(chance: Fraction | float) -> str:
    """Only what is certain reads as 0 or 100."""
    text = f"{float(chance):.1%}"
    return {"0.0%": "<0.1%", "100.0%": ">99.9%"}.get(text, text) if 0 < chance < 1 else text
