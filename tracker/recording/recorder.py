"""Recording a command as an entry."""

from collections.abc import Callable
from copy import deepcopy
from datetime import datetime
from functools import lru_cache
from time import time
from typing import TYPE_CHECKING

from msgspec import Raw

from tracker.domain import limits, values
from tracker.domain.dice import Roller
from tracker.domain.errors import BadInput, TrackerError
from tracker.domain.events import Event, subjects
from tracker.domain.events.entries import NOTHING, EntryRecorded
from tracker.domain.events.secrets import VeilChanged
from tracker.domain.name_resolver import Setting, Wording
from tracker.domain.rules import check, decide
from tracker.domain.rules.disclosures import Disclosure
from tracker.domain.rules.draft import EDITION, Command
from tracker.domain.state import State
from tracker.domain.tables import encode
from tracker.journal.journal import Journal
from tracker.journal.store import StorageError
from tracker.reading.view import View
from tracker.secrecy.audience import Audience
from tracker.secrecy.disclosure_checks import Guard
from tracker.secrecy.identities import NOW, Guises
from tracker.secrecy.readers import is_idle
from tracker.secrecy.visibility_cache import Lookout

if TYPE_CHECKING:
    from tracker.recording.restoring import Correction
    from tracker.secrecy.leak_checks import Giveaways

Written = tuple[EntryRecorded, list[Event]]


def now() -> str:
    """For people to read. Order never depends on it."""
    return _local_time(int(time()))


@lru_cache(maxsize=1)
def _local_time(second: int) -> str:
    return datetime.fromtimestamp(second).astimezone().isoformat()


class Recorder:
    """Records for one author. All of it is for use while the journal is held for writing.

    `view` gives the present as it is known to the `audience` who will read any refusal.
    """

    def __init__(
        self,
        journal: Journal,
        author: str,
        roller: Roller,
        audience: Audience,
        view: Callable[[], View],
        append: Callable[[EntryRecorded, list[Event], bool], None],
        lookout: Lookout,
    ) -> None:
        self.journal = journal
        self.author = values.author(author)
        self.roller = roller
        self.audience = audience
        self.view = view
        self._append = append
        self._lookout = lookout

    def record(self, wording: Wording, by_player: bool = False) -> int | None:
        """Decide and append a command. One with no events, like an idle `auto`, is no entry."""
        state = self.journal.state
        head, events = self.decide(state, wording, state.entry + 1, by_player=by_player)
        if not events:
            return None
        try:
            self._append(head, events, True)
        except BaseException:
            state.discard()
            raise
        return head.number

    def decide(
        self,
        state: State,
        wording: Wording,
        number: int,
        place: int | None = None,
        amend: Callable[[Command], Command] | None = None,
        by_player: bool = False,
    ) -> Written:
        """A new command's head and events, applied to the present state or to one at a place."""
        guard = Guard(self.journal.glance())
        state.keep()
        command = None
        try:
            command, line = wording(self.setting(state))
            command = guard.prepared(amend(command) if amend else command)
            if isinstance(command, Disclosure) and (giveaways := self.giveaways(state, [])):
                giveaways.refuse_revealing(command)
            events = decide(state, command, number, self.roller, place)
            remark = guard.is_secret_remark(events)
            # Whether a player's words spell a secret is not for them to find out.
            if not by_player and (giveaways := self.giveaways(state, events)):
                private = remark or (command.holds_secret() and is_idle(*events))
                giveaways.refuse_in(command, events, place or NOW, private)
            secret = remark or command.holds_secret()
            return self.head(number, line, subjects(events), command, secret), events
        except TrackerError as error:
            state.discard()
            raise self._sayable(error, command, wording, state) from None
        except BaseException:
            state.discard()
            raise

    def giveaways(self, state: State, events: list[Event]) -> "Giveaways | None":
        """The checks for a campaign with veils, once these events are applied to that state."""
        veils = [event for event in events if type(event) is VeilChanged]
        if not (veils or Guises.are_in_use(self.journal.state)):
            return None
        from tracker.secrecy.leak_checks import Giveaways

        present = self.journal.glance()
        if state is present.state:
            return Giveaways(present, self._lookout.guises(present, events))
        return Giveaways(present, Guises(present.supposing(veils).story))

    def _sayable(
        self, error: TrackerError, command: Command | None, wording: Wording, state: State
    ) -> TrackerError:
        from tracker.secrecy.redact_errors import sayable

        if self.audience.referee or isinstance(error, StorageError):
            return error
        return sayable(error, command, wording, self.view(), state)

    def setting(self, state: State) -> Setting:
        in_the_past = state is not self.journal.state
        now = (lambda: self.view().state) if in_the_past else None

        def then() -> State:
            return self.view().known(state) if Guises.are_in_use(self.journal.state) else state

        return Setting(state, then, now, truth=state)

    def head(
        self,
        number: int,
        line: str,
        about: list[int],
        command: Command | None = None,
        secret: bool = False,
    ) -> EntryRecorded:
        if len(line) > 2 * limits.LINE:
            raise BadInput("That command is too long.", "Split it up.")
        stored = Raw(encode(command)) if command else NOTHING
        return EntryRecorded(number, now(), self.author, line, stored, about, secret, "", EDITION)

    def correct(self, planned: "Correction", line: str) -> int:
        """Append an undo, redo or fix."""
        head = self.head(self.journal.state.entry + 1, line, planned.about)
        self._append(head, planned.events, False)
        return head.number


def wording_of(command: Command, spell: Callable[[Command], str]) -> Wording:
    """Deciding writes the dice into a command, so the caller's own is left alone."""
    own = deepcopy(command)
    check(own)
    return lambda setting: (deepcopy(own), spell(own))
