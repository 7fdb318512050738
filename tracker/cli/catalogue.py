"""Finding a verb by name. Its module in `commands` is imported only when it is needed."""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from difflib import get_close_matches
from importlib import import_module
from typing import Any

from tracker.domain.errors import BadInput, quoted
from tracker.language.params import Param
from tracker.language.signature import Signature
from tracker.language.verbs import FAMILIES
from tracker.language.words import Word

# The heading in the help, the module in `commands`, and its verbs.
_TABLE = [
    ("Starting", "starting", ["help", "init", "demo", "play", "run", "import"]),
    *((title, "recording", [verb.name for verb in verbs]) for title, verbs in FAMILIES.items()),
    ("Where things stand", "status", ["status", "disputes"]),
    ("The cast", "sheets", ["cast", "sheet"]),
    ("Looking back", "history", ["history", "sessions", "log", "search", "stats", "diff"]),
    ("Telling the story", "replay", ["replay", "recap"]),
    ("The campaign's wiki", "wiki", ["wiki"]),
    ("The players' page", "serving", ["serve"]),
    ("Correcting", "corrections", ["undo", "redo", "fix", "merge"]),
    ("Checking a number", "why", ["why", "expect", "odds"]),
    ("Auditing", "history", ["rulings", "rules", "audit"]),
    ("Keeping it safe", "files", ["backup", "export", "restore", "verify", "rebuild"]),
]
MODULES = {verb: module for _, module, verbs in _TABLE for verb in verbs}

_declared: dict[str, "Declaration"] = {}


class Declaration(ABC):
    """A verb, named by the first word of its example. `places` says where it may be given."""

    def __init__(
        self,
        example: str,
        help: str,
        params: Sequence[Param],
        places: tuple[str, ...],
        lenient: bool,
    ) -> None:
        self.verb = example.split()[0]
        self.example = example
        self.help = help
        self.params = params
        self.places = places
        self.signature = Signature(self.verb, params, lenient)
        if self.verb not in MODULES:
            raise LookupError(f"Add `{self.verb}` to the table in {__name__}.")
        _declared[self.verb] = self

    @property
    def summary(self) -> str:
        """The first sentence of the help."""
        return re.split(r"(?<=[.?])\s", self.help, maxsplit=1)[0]

    @abstractmethod
    def perform(self, console: Any, words: list[Word]) -> None:
        """Carry out the verb on a `Console`, with the words that followed it."""


def find(typed: str) -> Declaration:
    name = typed.lower()
    if name not in MODULES:
        near = " or ".join(f"`{verb}`" for verb in get_close_matches(name, MODULES, n=2))
        hint = f"Did you mean {near}?" if near else "`help all` lists the commands."
        raise BadInput(f"There is no command {quoted(typed)}.", hint)
    if name not in _declared:
        import_module(f"{__package__}.commands.{MODULES[name]}")
    return _declared[name]


def families() -> Iterator[tuple[str, list[Declaration]]]:
    """Every verb, under its heading."""
    return ((title, [find(verb) for verb in verbs]) for title, _, verbs in _TABLE)
