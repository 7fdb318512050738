"""Each rule module enters its own commands and kinds of dispute as it is imported."""

from functools import cache
from importlib import import_module


@cache
def load_every_rule() -> None:
    """For when a command or kind is not among those at hand. Most commands need only a few."""
    from pkgutil import iter_modules

    for module in iter_modules(import_module(__package__).__path__):
        import_module(f"{__package__}.{module.name}")
