"""One command being carried out: who gave it, what its words mean, and what it may see."""

from functools import cached_property
from typing import Any

from projections.page import Page
from projections.reports.sessions import find_session, span
from tracker.cli.console import Console
from tracker.cli.language.binding import Binding
from tracker.cli.language.params import Param
from tracker.domain import values
from tracker.domain.errors import BadInput, quoted
from tracker.domain.state import State
from tracker.reading.view import View
from tracker.recording.recorder import Recorder

_SETTINGS = ("author", "referee", "format", "at")


class Request:
    def __init__(self, console: Console, binding: Binding, past: State | None = None) -> None:
        self.console = console
        self.binding = binding
        self.line = binding.line
        self.past = past
        settings = {p.key: self._read(p) for p in self.binding.typed if p.key in _SETTINGS}
        self.referee: bool = settings.get("referee", console.referee)
        self.format: str = settings.get("format", "")
        self._author: str = settings.get("author", "")
        self._at: str | None = settings.get("at")

    def values(self) -> dict[str, Any]:
        """What was given, by parameter. What was left out takes the callback's default."""
        return {p.key: self._read(p) for p in self.binding.typed if p.key not in _SETTINGS}

    def _read(self, param: Param) -> Any:
        typed = self.binding.typed[param]
        if not param.value or getattr(param, "takes", "") == "command":
            return typed
        if isinstance(typed, list):
            return [param.value.read(self, word) for word in typed]
        return param.value.read(self, typed)

    @property
    def author(self) -> str:
        return self._author or self.console.author

    @property
    def recorder(self) -> Recorder:
        return Recorder(self.console.journal, self.author, self.console.roller)

    def latest(self) -> View:
        return View(self.console.journal, referee=self.referee)

    @cached_property
    def view(self) -> View:
        """The campaign at `--at`, or else as it is."""
        return self.latest() if self._at is None else self.latest().at(self.point(self._at))

    @property
    def state(self) -> State:
        """Where this command's names belong: at `--at`, at the entry being fixed, or now."""
        return self.past or (self.console.journal.state if self._at is None else self.view.state)

    def point(self, typed: str) -> int:
        """The entry that ENTRY or session:N means."""
        now = self.latest()
        if typed.lower().startswith("session:"):
            return span(now, find_session(now, values.number(typed[len("session:") :], low=1)))[1]
        return 0 if typed == "0" else self.entry(typed, now.last)

    def entry(self, typed: str, last: int | None = None) -> int:
        if last is None:
            last = self.console.journal.state.entry if self.past else self.state.entry
        if not last:
            raise BadInput("There is no entry yet.", "Record something first.")
        try:
            return last if typed.lower() == "last" else values.number(typed.lstrip("#"), 1, last)
        except BadInput:
            hint = f"Give a number from 1 to {last}, or `last`. `log` lists them."
            raise BadInput(f"There is no entry {quoted(typed)}.", hint) from None

    def look_up(self, typed: str, *, characters: bool = True, disputes: bool = False) -> int:
        """A name as it was at that point, or a present name of something that was there."""
        then, now = self.state, self.console.journal.state
        if then is now or then.named(typed) or not now.named(typed):
            try:
                return then.look_up(typed, characters=characters, disputes=disputes)
            except BadInput:
                if then is now or not _renamed(then, now, typed, characters, disputes):
                    raise
        found = now.look_up(typed, characters=characters, disputes=disputes)
        if not _holds(then, found):
            cause = f"{quoted(typed)} is not in the campaign at that point."
            raise BadInput(cause, "Choose a later entry.")
        return found

    def show(self, page: Page, default: str = "table") -> None:
        self.console.show(page, self.format or default)


def _holds(state: State, subject: int) -> bool:
    return bool(state.cast.find(subject) or state.disputes.find(subject))


def _renamed(then: State, now: State, typed: str, characters: bool, disputes: bool) -> bool:
    try:
        return _holds(then, now.look_up(typed, characters=characters, disputes=disputes))
    except BadInput:
        return False
