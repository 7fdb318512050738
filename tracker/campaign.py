"""`Campaign`, through which everything reads and records. Large verbs are imported when used."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import datetime
from functools import partial
from itertools import chain, pairwise
from os import PathLike
from random import SystemRandom
from time import sleep
from typing import TYPE_CHECKING, Self

from msgspec.structs import replace

from tracker.domain import values
from tracker.domain.dice import Roller
from tracker.domain.entry import Entry
from tracker.domain.errors import BadInput, Refusal, TrackerError
from tracker.domain.events import Event
from tracker.domain.events.entries import EntryFixed, EntryRecorded
from tracker.domain.name_resolver import CommandBuilder
from tracker.domain.rules.draft import Command
from tracker.domain.rules.register import Challenge
from tracker.journal.fold import Moment
from tracker.journal.journal import Journal, begin_campaign
from tracker.journal.location import campaign_name, new_store, open_store
from tracker.journal.log import Progress, unwatched
from tracker.journal.verify import Verified, spot_check, verify
from tracker.language.verbs import spell, spell_fix
from tracker.presentation.narration import account
from tracker.presentation.narration.names import Names
from tracker.presentation.reports.sessions import session_end
from tracker.reading.changes import Change, changes
from tracker.reading.view import View
from tracker.recording.recorder import Recorder, builder_of
from tracker.recording.rehearsal import Rehearsal
from tracker.recording.undo import plan_redo, plan_undo, to_be_taken, with_reason
from tracker.secrecy.audience import REFEREE, TABLE, Audience
from tracker.secrecy.leak_checks import VisibilityCache
from tracker.secrecy.readers import EntrySecrecy

if TYPE_CHECKING:
    from tracker.presentation.reports.moves import Move
    from tracker.recording.audit import Audit

__all__ = ["Campaign", "CommandBuilder", "Rehearsal"]

_POLL_SECONDS = 0.1


def roll_die(sides: int) -> int:
    return SystemRandom().randint(1, sides)


class Campaign:
    """An open campaign. Threads may share it, and other programs may record meanwhile.

    Whatever records gives the new entry's number, or raises a `TrackerError` and changes nothing.
    It takes an `author` in place of the campaign's, and the `audience` who will read a refusal.
    """

    def __init__(self, journal: Journal, author: str = "", roller: Roller = roll_die) -> None:
        self.name = journal.name
        self.label = journal.store.label
        self.author = author
        self.roller = roller
        self._journal = journal
        self._visibility_cache = VisibilityCache()
        self._script = ""
        self._step = 0
        self._rehearsal: Rehearsal | None = None

    @classmethod
    def open(
        cls, location: str | PathLike[str], author: str = "", progress: Progress = unwatched
    ) -> Self:
        """`location` is what `tracker -c` takes: a name, a path or a PostgreSQL address."""
        store = open_store(str(location))
        try:
            return cls(Journal(store, progress), author)
        except BaseException:
            store.close()
            raise

    @classmethod
    def begin(
        cls,
        location: str | PathLike[str],
        author: str,
        name: str = "",
        progress: Progress = unwatched,
    ) -> Self:
        """Make a new campaign. None is ever overwritten."""
        author = values.author(author)
        name = values.text(name) or campaign_name(str(location))
        # To the microsecond, so that two campaigns of one name never have the same first seal.
        time = datetime.now().astimezone().isoformat()
        with new_store(str(location)) as store:
            begin_campaign(store, name, author, time)
        return cls.open(location, author, progress)

    def close(self) -> None:
        self._journal.store.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *raised: object) -> None:
        self.close()

    # Reading

    @property
    def last(self) -> int:
        """The number of the latest entry, whoever recorded it."""
        return self._journal.refresh()

    def peek(self) -> tuple[int, str]:
        """The latest stored entry's number and seal. It folds nothing, so it is cheap to poll."""
        return self._journal.store.latest_seal()

    def view(self, at: int | str | None = None, audience: Audience | str = TABLE) -> View:
        """The campaign now, just after an entry, or as "session:N" left it.

        A name as the audience stands for that player.
        """
        last = self.last
        view = self._viewing(self._journal.at(), self._audience(audience))
        if isinstance(at, str):
            prefix, _, session = at.lower().partition(":")
            if prefix != "session":
                raise BadInput(
                    "`at` is an entry's number, or a session.", 'Give 12 or "session:3".'
                )
            at = session_end(view, session)
        if at is not None and not 0 <= at <= last:
            raise BadInput(f"There is no entry {at}.", f"They run up to {last}.")
        return view if at is None else view.at(at)

    def _viewing(self, present: Moment, audience: Audience) -> View:
        return View(self._journal, EntrySecrecy(present), present, audience, _spell)

    def _audience(self, audience: Audience | str) -> Audience:
        if isinstance(audience, Audience):
            return audience
        table = self._viewing(self._journal.at(), TABLE)
        player = table.state.cast[table.resolver.look_up(audience)]
        if player.kind != "player":
            raise BadInput(f"{player.name} is not a player.", "`cast` shows who is.")
        return Audience(player.id)

    def follow(
        self, after: int = 0, audience: Audience | str = TABLE, wait: bool = False
    ) -> Iterator[Change]:
        """What became of the story since entry `after`. With `wait`, it goes on for ever."""
        audience = self.view(after, audience).audience
        while True:
            if self.last > after:
                present = self._journal.at()
                yield from self._changes(after, present, audience)
                after = present.story.last
            if not wait:
                return
            sleep(_POLL_SECONDS)

    def _changes(self, after: int, present: Moment, audience: Audience) -> Iterator[Change]:
        then = self._viewing(self._journal.at(after), audience)
        now = self._viewing(present, audience)
        self._journal.flush()
        new = self._journal.log.notified(after, now.last)
        found = changes(then, now, present, new, _tell)
        # Only the last change moves the position on, so a reader who stops early misses none.
        for change, following in pairwise(chain(found, [None])):
            assert change
            yield change if following else change._replace(position=now.last)

    def precedents(self, entry: int, audience: Audience | str = TABLE) -> list[Entry]:
        """Up to three earlier rulings that still stand, close to a ruling or a forced entry."""
        from tracker.presentation.reports.precedents import precedents

        view = self.view(audience=audience)
        return precedents(view, view.entry(entry))

    def audit(self, at: int | None = None, rules: dict[str, str] | None = None) -> "Audit":
        """Decide every entry again, under the rules of its day or with these house rules."""
        from tracker.recording import audit

        last = self.view(at).last
        if rules:
            return audit.what_if(self._journal, last, rules)
        return audit.audit(self._journal, last)

    def verify(self, seal: str = "") -> Verified:
        """Prove that nothing stored was changed, and that some entry carries `seal`, if given."""
        self._journal.flush()
        return verify(self._journal.store, self._journal.log.progress, seal)

    def spot_check(self) -> TrackerError | None:
        """Look for damage in the latest session, and in one slice of the older entries."""
        self._journal.flush()
        state = self._journal.at().state
        session = state.sessions.find(state.scene.sessions)
        first = session.first if session else 0
        turn = session.number if session else 1
        return spot_check(self._journal.store, first, state.entry, turn)

    # Recording

    def record(
        self,
        command: Command | CommandBuilder,
        *,
        author: str = "",
        audience: Audience | str = TABLE,
    ) -> int | None:
        """Record a command. One that has nothing to do, like an idle `Auto`, gives None."""
        with self._journal.writing():
            return self._recorder(author, audience).record(self._builder(command))

    def challenge(self, player: int, on: int, text: str) -> int:
        """Record a player's own challenge to an entry that they can see, under their name."""
        with self._journal.writing():
            view = self.view(audience=Audience(player))
            character = view.state.cast.find(player)
            if not character or character.kind != "player":
                raise Refusal("Only a player can do that.")
            if not 1 <= on <= view.last or view.entry(on).hidden:
                raise BadInput(f"There is no entry {on} to challenge.")
            recorder = self._recorder(character.name, view.audience)
            number = recorder.record(self._builder(Challenge(on, text)), player=player)
            assert number
            return number

    def moves(self, audience: Audience | str) -> list["Move"]:
        """What a player may do now, for themselves and their followers, or what the referee may."""
        from tracker.recording.moves import offered

        return offered(self.view(audience=audience))

    def move(
        self,
        audience: Audience | str,
        id: str,
        dice: str = "",
        bonus: bool = False,
        penalty: bool = False,
    ) -> int:
        """Make one of an audience's `moves`. Without `dice` the tool rolls.

        A repeat of the same move records nothing, and gives the same entry.
        """
        from tracker.recording.moves import chosen_command, standing_entry_of_move

        with self._journal.writing():
            view = self.view(audience=audience)
            if repeated := standing_entry_of_move(view, id):
                return repeated
            command, key = chosen_command(view, id, dice, bonus, penalty)
            player = view.audience.player
            recorder = self._recorder(view.state.cast[player].name if player else "", view.audience)
            number = recorder.record(self._builder(command), player, key)
            assert number
            return number

    def undoable(self, to: int | None = None) -> list[int]:
        """The entries that `undo` would take back."""
        self._journal.refresh()
        return to_be_taken(self._journal.at().story, to)

    def undo(
        self,
        to: int | None = None,
        *,
        expected: list[int] | None = None,
        reason: str = "",
        author: str = "",
        line: str = "",
    ) -> int:
        """Take back the latest entry that stands or, with `to`, all after that one.

        Give what `undoable` said as `expected`, and it is refused if that has changed since.
        """
        with self._journal.writing():
            story = self._journal.live_state().story
            if expected is not None and expected != to_be_taken(story, to):
                raise Refusal("Someone recorded an entry meanwhile.", "Look, and undo again.")
            line = line or ("undo" if to is None else f"undo --to {to}")
            planned = with_reason(plan_undo(self._journal, to), reason)
            return self._recorder(author).correct(planned, line)

    def redo(self, *, reason: str = "", author: str = "", line: str = "redo") -> int:
        """Bring back what the latest undo took."""
        with self._journal.writing():
            planned = with_reason(plan_redo(self._journal), reason)
            return self._recorder(author).correct(planned, line)

    def fix(
        self,
        on: int,
        command: Command | CommandBuilder | str | None,
        *,
        insert: bool = False,
        reason: str = "",
        author: str = "",
        audience: Audience | str = TABLE,
        line: str = "",
    ) -> int:
        """Replace an entry or its dice (a string), insert after it, or with None strike it."""
        from tracker.recording.fix import plan_fix, require_fixable
        from tracker.recording.replacement import with_dice

        with self._journal.writing():
            recorder = self._recorder(author, audience)
            story = recorder.present.story
            if isinstance(command, str):
                require_fixable(story, on)
                command = with_dice(story.entry(on), command, recorder.view())
            builder = None if command is None else self._builder(command)
            planned = plan_fix(recorder, on, builder, insert, reason)
            how = " --insert" if insert else ""
            if not builder:
                how = " --strike"
            return recorder.correct(planned, line or f"fix {on} --yes{how}")

    def merge(
        self,
        duplicate: int | str,
        kept: int | str,
        *,
        reason: str = "",
        author: str = "",
        audience: Audience | str = TABLE,
    ) -> int:
        """Record a fix for a character who was entered twice: `kept` gets the other's entries."""
        from tracker.recording.merge import record_merge

        with self._journal.writing():
            return record_merge(self._recorder(author, audience), duplicate, kept, reason)

    @contextmanager
    def together(self, script: str = "") -> Iterator[None]:
        """Store all that is recorded inside the block, or none of it.

        `script` is a digest, by which `ran` finds this run later.
        """
        with self._journal.writing():
            self._script = script or self._script
            try:
                yield
            finally:
                self._script = "" if script else self._script

    @contextmanager
    def one_step(self) -> Iterator[None]:
        """As `together`, and one plain `undo` takes back all that is recorded inside."""
        with self._journal.writing():
            outer = self._step
            self._step = outer or self._journal.state.entry + 1
            try:
                yield
            finally:
                self._step = outer

    def ran(self, script: str) -> int | None:
        """The first entry of the latest run of a script that still stands."""
        story = self._journal.at().story
        runs = [first for first in story.state.scripts[script] if not story.is_undone(first)]
        return runs[-1] if runs else None

    @contextmanager
    def rehearsal(self) -> Iterator[Rehearsal]:
        """Take back all that is recorded inside the block. Read what you need before it ends."""
        with self._journal.rehearsing():
            self._rehearsal = Rehearsal(self._journal)
            try:
                yield self._rehearsal
            finally:
                self._rehearsal = None

    def _recorder(self, author: str, audience: Audience | str = TABLE) -> Recorder:
        author = author or self.author
        if not author:
            raise BadInput("Nobody is named as the author.", "Open the campaign with one.")
        audience = self._audience(audience)
        view: Callable[[], View] = partial(self.view, audience=audience)
        present = self._journal.live_state()
        return Recorder(
            present, author, self.roller, audience, view, self._append, self._visibility_cache
        )

    def _builder(self, command: Command | CommandBuilder) -> CommandBuilder:
        if not isinstance(command, Command):
            return command
        return builder_of(command, lambda one: _spell(one, self.view(audience=REFEREE), self.last))

    def _append(self, head: EntryRecorded, events: list[Event], applied: bool) -> None:
        if self._script:
            head = replace(head, script=self._script)
            self._script = ""
        if self._step:
            head = replace(head, step=self._step)
        self._journal.append(head, events, applied)
        if self._rehearsal:
            self._rehearsal.entries.append((head, events))


def _tell(view: View, entry: Entry) -> str:
    return account(entry, Names(view))


def _spell(command: Command | EntryFixed, view: View, place: int) -> str:
    if isinstance(command, EntryFixed):
        return spell_fix(command)
    return spell(command, Names(view, place))
