"""Recording a command as an entry."""

from collections.abc import Callable
from copy import deepcopy
from datetime import datetime
from functools import lru_cache, partial
from time import time
from typing import NamedTuple

from msgspec import Raw
from msgspec.structs import replace

from tracker.domain import limits, values
from tracker.domain.dice import Roller
from tracker.domain.errors import BadInput, RuleRefusal, TrackerError
from tracker.domain.events import Event, subjects
from tracker.domain.events.base import can_be_secret
from tracker.domain.events.entries import NOTHING, EntryRecorded
from tracker.domain.events.secrets import VisibilityChanged
from tracker.domain.ids import NOW
from tracker.domain.name_resolver import CommandBuilder, NameResolver
from tracker.domain.rules import check, decide
from tracker.domain.rules.disclosures import DisclosureCommand
from tracker.domain.rules.draft import EDITION, Command
from tracker.domain.state import State
from tracker.domain.tables import encode
from tracker.journal.fold import Moment
from tracker.journal.store import StorageError
from tracker.reading.view import View
from tracker.secrecy.audience import TABLE, Audience
from tracker.secrecy.disclosure_checks import DisclosureChecks
from tracker.secrecy.identities import KnownIdentities
from tracker.secrecy.leak_checks import LeakChecks, VisibilityCache
from tracker.secrecy.redact_errors import redact_error

Written = tuple[EntryRecorded, list[Event]]


class Correction(NamedTuple):
    """The events of an undo, redo or fix, and the characters and disputes concerned."""

    events: list[Event]
    about: list[int]


def now() -> str:
    """The local time, for an entry's head. It is for people to read: order never depends on it."""
    return _local_time(int(time()))


@lru_cache(maxsize=1)
def _local_time(second: int) -> str:
    return datetime.fromtimestamp(second).astimezone().isoformat()


class Recorder:
    """Records one entry for one author, while the journal is held for writing.

    `view` gives the present as it is known to the `audience` who will read any refusal.
    """

    def __init__(
        self,
        present: Moment,
        author: str,
        roller: Roller,
        audience: Audience,
        view: Callable[[], View],
        append: Callable[[EntryRecorded, list[Event], bool], None],
        visibility_cache: VisibilityCache,
    ) -> None:
        self.present = present
        self.author = values.author(author)
        self.roller = roller
        self.audience = audience
        self.view = view
        self._append = append
        self._visibility_cache = visibility_cache

    def record(self, builder: CommandBuilder, player: int = 0, move: str = "") -> int | None:
        """Decide and append a command. One with no events, like an idle `auto`, is no entry.

        `player` gave it from their page, and `move` is its key if it was offered as a move.
        """
        state = self.present.state
        head, events = self.decide(state, builder, state.entry + 1, by_player=bool(player))
        if player or move:
            head = replace(head, player=player, move=move)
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
        builder: CommandBuilder,
        number: int,
        place: int | None = None,
        amend: Callable[[Command], Command] | None = None,
        by_player: bool = False,
        edition: int = EDITION,
    ) -> Written:
        """Decide a new command, apply its events to `state`, and return its head and events.

        `state` is the present one or, for a fix, the one at `place`. A refusal leaves it unchanged,
        and is reworded for the audience.
        """
        guard = DisclosureChecks(self.present)
        command = None
        try:
            command, line = builder(self.resolver(state))
            command = guard.prepared(amend(command) if amend else command)
            if isinstance(command, DisclosureCommand):
                leak_checks = self.leak_checks(state, [])
                if leak_checks:
                    leak_checks.refuse_revealing(command)
            events = decide(state, command, number, self.roller, place, edition)
            remark = guard.is_secret_remark(events)
            # A player's words are not checked, since a refusal would confirm a secret name.
            if not by_player and (leak_checks := self.leak_checks(state, events)):
                private = remark or (command.holds_secret() and can_be_secret(*events))
                leak_checks.refuse_in(command, events, place or NOW, private)
            secret = remark or command.holds_secret()
            head = self.head(number, line, subjects(events), command, secret)
            return replace(head, edition=edition), events
        except TrackerError as error:
            state.discard()
            if isinstance(error, StorageError):
                raise
            if not self.audience.referee:
                error = redact_error(error, command, number, builder, self.view(), state)
            if isinstance(error, RuleRefusal) and not by_player:
                error = self._with_precedent(error)
            raise error from None
        except BaseException:
            state.discard()
            raise

    def _with_precedent(self, refusal: RuleRefusal) -> RuleRefusal:
        """The refusal, citing any entry that forced the same one."""
        from tracker.presentation.reports.precedents import citation

        if not (cited := citation(self.view(), refusal)):
            return refusal
        citing = RuleRefusal(refusal.cause, f"{refusal.hint} {cited}", refusal.rule)
        citing.secret = refusal.secret
        return citing

    def leak_checks(self, state: State, events: list[Event]) -> LeakChecks | None:
        """The checks for a state that has these events applied, or None if nobody is hidden."""
        changes = [event for event in events if type(event) is VisibilityChanged]
        if not (changes or KnownIdentities.are_in_use(self.present.state)):
            return None
        present = self.present
        if state is present.state:
            identities, parts = self._visibility_cache.get(present, events)
        else:
            identities = KnownIdentities(present.supposing(changes).story)
            parts = None
        return LeakChecks(present, identities, parts, self.audience.referee)

    def resolver(self, state: State) -> NameResolver:
        if not (self.audience.referee and KnownIdentities.are_in_use(self.present.state)):
            return self._resolver(state, self.view)
        table = partial(self._resolver, state, lambda: self.view().seen_by(TABLE))
        return self._resolver(state, self.view, table)

    def _resolver(
        self,
        state: State,
        view: Callable[[], View],
        table: Callable[[], NameResolver] | None = None,
    ) -> NameResolver:
        def then() -> State:
            return view().known(state) if KnownIdentities.are_in_use(self.present.state) else state

        now = None if state is self.present.state else lambda: view().state
        return NameResolver(state, then, now, state, table)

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
        return EntryRecorded(
            number, now(), self.author, line, stored, about, secret, edition=EDITION
        )

    def correct(self, planned: Correction, line: str) -> int:
        """Append an undo, redo or fix."""
        head = self.head(self.present.state.entry + 1, line, planned.about)
        self._append(head, planned.events, False)
        return head.number


def builder_of(command: Command, spell: Callable[[Command], str]) -> CommandBuilder:
    """Check a command, and return a builder of copies of it.

    Deciding writes the dice into a command, and the caller's own must not change.
    """
    own = deepcopy(command)
    check(own)
    return lambda resolver: (deepcopy(own), spell(own))
