"""One command being carried out: who gave it, what its words mean, and what it may see."""

from pathlib import Path
from typing import Any

from tracker.campaign import Campaign
from tracker.cli.console import Console
from tracker.domain import values
from tracker.domain.caching import cached_property
from tracker.domain.errors import BadInput, quoted
from tracker.domain.name_resolver import NameResolver
from tracker.domain.state import State
from tracker.language.binding import Binding
from tracker.language.params import Argument, Param
from tracker.presentation.page import Line, Page
from tracker.presentation.reports.sessions import session_end
from tracker.reading.view import View
from tracker.secrecy.audience import REFEREE, TABLE, Audience
from tracker.secrecy.redact_errors import MalformedValue

_SETTINGS = ("author", "referee", "player", "format", "at", "output")
_HANDED_OUT = {"recap", "wiki", "--html", "--output"}
"""The verbs and options whose result is made to be passed on."""


class Request:
    """A parsed command, with its author, its audience and the view that it reads.

    A command that is being recorded is given a `resolver` for its names. Any other uses its view's.
    """

    def __init__(
        self, console: Console, binding: Binding, resolver: NameResolver | None = None
    ) -> None:
        self.console = console
        self.binding = binding
        self.line = binding.line
        self._resolver = resolver
        settings = {
            option.key: self._read(option) for option in binding.options if option.key in _SETTINGS
        }
        self._player: str | None = settings.get("player")
        if self._player is not None and "referee" in settings:
            raise BadInput("That is two audiences at once.", "Give --player or --referee.")
        self.referee = self._player is None and ("referee" in settings or self._inherits_referee())
        self.format: str = settings.get("format", "")
        self.output: Path | None = settings.get("output")
        self._author: str = settings.get("author", "")
        self._at: str | None = settings.get("at")

    def _inherits_referee(self) -> bool:
        """Whether an earlier --referee holds for this line.

        One given to `play` or `run` is for the screen only, and not for a recap, a wiki or a file.
        """
        if not self.console.referee or self.console.place == "shell":
            return self.console.referee
        given = [self.binding.signature.verb, *(option.name for option in self.binding.options)]
        return _HANDED_OUT.isdisjoint(given)

    def values(self) -> dict[str, Any]:
        """The value of each parameter that was given, by key."""
        self.binding = self.binding.knowing(self._whole_names)
        self.line = self.binding.line
        # With --output, --overwrite is about that file.
        aside = (*_SETTINGS, "overwrite") if self.output else _SETTINGS
        return {
            param.key: self._read(param) for param in self.binding.typed if param.key not in aside
        }

    def _whole_names(self, words: list[str]) -> list[int]:
        return self.resolver.whole_names(words)

    def _read(self, param: Param) -> Any:
        typed = self.binding.typed[param]
        if not param.value or (isinstance(param, Argument) and param.takes == "command"):
            return typed
        try:
            if isinstance(typed, list):
                return param.value.combine(self, [param.value.read(self, word) for word in typed])
            return param.value.read(self, typed)
        except BadInput as error:
            self.binding.advise_quotes(error)
            if param.value.offer:
                raise
            raise MalformedValue(error.cause, error.hint) from None

    @property
    def campaign(self) -> Campaign:
        return self.console.campaign

    @property
    def author(self) -> str:
        return self._author or self.console.author

    @property
    def audience(self) -> Audience:
        """Who reads the answer to what is recorded."""
        return REFEREE if self.referee else TABLE

    def latest(self) -> View:
        """The campaign as it is now, for this request's audience."""
        return self.campaign.view(audience=self.audience if self._player is None else self._player)

    @cached_property
    def view(self) -> View:
        """The campaign at `--at`, or else as it is."""
        return self.latest() if self._at is None else self.latest().at(self.point(self._at))

    @property
    def resolver(self) -> NameResolver:
        """Resolves names as of `--at`, the entry being fixed, or now."""
        return self._resolver or self.view.resolver

    @property
    def state(self) -> State:
        return self.resolver.state

    def point(self, typed: str) -> int:
        """The entry that ENTRY or session:N means."""
        if typed.lower().startswith("session:"):
            return session_end(self.latest(), typed.partition(":")[2])
        return 0 if typed == "0" else self.entry(typed, self.campaign.last)

    def entry(self, typed: str, last: int | None = None) -> int:
        if last is None:
            last = self.campaign.last if self._at is None else self.view.last
        if not last:
            raise BadInput("There is no entry yet.", "Record something first.")
        try:
            return last if typed.lower() == "last" else values.number(typed.lstrip("#"), 1, last)
        except BadInput:
            hint = f"Give a number from 1 to {last}, or `last`. `log` lists them."
            raise BadInput(f"There is no entry {quoted(typed)}.", hint) from None

    def show(self, page: Page, default: str = "table") -> None:
        self.console.show(page, self.format or default)

    def say_written(self, path: Path) -> None:
        self.console.say([Line(f"Wrote {path}.{self.edition()}")])

    def edition(self) -> str:
        """A sentence, after a space, on who may read what was written."""
        if self.referee or self._player is not None:
            return " It holds secrets."
        return " It holds only what the table knows." if self.console.referee else ""
