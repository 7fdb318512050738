"""A verb that records an entry, its answer, and the backup that follows the end of a session."""

import sys
from collections.abc import Iterable, Iterator

from tracker import copies
from tracker.campaign import CommandBuilder
from tracker.cli.console import Console
from tracker.cli.request import Request
from tracker.cli.verb import CliVerb
from tracker.domain.entry import Entry
from tracker.domain.errors import BadInput, TrackerError
from tracker.domain.events.base import names_given
from tracker.domain.events.register import SessionEnded
from tracker.domain.name_resolver import NameResolver
from tracker.domain.rehearsing import rehearse
from tracker.domain.rules.draft import Command
from tracker.language import verb as language
from tracker.language.binding import Binding
from tracker.language.params import Param
from tracker.language.words import Word, read_line
from tracker.presentation.page import Line, plain
from tracker.presentation.reports.answers import answer
from tracker.reading.view import View


class Recording(CliVerb):
    """A verb that builds a command, which becomes one entry."""

    extra_params: tuple[Param, ...] = ()

    def __init__(self, declared: language.Verb) -> None:
        super().__init__(declared.example, declared.help, declared.params + self.extra_params)
        self._declared = declared

    def build(self, request: Request) -> Command:
        return self._declared.command(request, request.values())

    def builder(self, console: Console, binding: Binding) -> CommandBuilder:
        """A function that builds the command and its line from the names that it is given.

        The campaign calls it under its lock, so that no name changes before the command is decided.
        """

        def read(resolver: NameResolver) -> tuple[Command, str]:
            request = Request(console, binding, resolver)
            return self.build(request), request.line

        return read

    def allowed(self, console: Console, view: View, words: list[Word]) -> Command | None:
        """The command if the rules allow these words, as far as the view can tell."""
        try:
            binding = Binding(self.signature, words)
            binding.complete()
            command = self.build(Request(console, binding, view.resolver))
            return command if rehearse(view.state, command) else None
        except TrackerError:
            return None

    def _advise(self, request: Request, error: BadInput) -> None:
        """If the words would work in another order, put that order in the error's hint."""
        console = request.console
        view = request.latest()
        binding = request.binding
        try:
            self.build(Request(console, binding, view.resolver))
        except TrackerError:
            for words in binding.reorderings():
                if command := self.allowed(console, view, words):
                    meant = Binding(self.signature, words).line
                    hidden = any(map(view.scores_hidden, command.characters()))
                    if request.referee or not (hidden or console.may_hold_secret(read_line(meant))):
                        error.hint = f"Did you mean `{meant}`?"
                    return

    def carry_out(self, request: Request) -> None:
        console = request.console
        campaign = request.campaign
        notice_lost_entries(console, begins_play=self.verb == "session")
        builder = self.builder(console, request.binding)
        try:
            number = campaign.record(builder, author=request.author, audience=request.audience)
        except BadInput as error:
            self._advise(request, error)
            raise
        if console.answering and number:
            view = request.latest()
            entry = view.entry(number)
            warnings = *twin_warnings(view, entry), *after_recording(console, [entry])
            console.say([*answer(view, entry), *warnings])
        elif console.answering:
            console.say([Line("Nothing is owed, so nothing was recorded.")])


def notice_lost_entries(console: Console, begins_play: bool = False) -> None:
    """Before anything is recorded from a shell, see whether the campaign is behind its backups.

    The prompt does so when it opens, and from then on has a `Lookout`.
    """
    if console.place != "shell":
        return
    if begins_play or copies.has_longer_backup(console.locate(), console.campaign.last):
        from tracker.cli.lost import check_backups

        check_backups(console, begins_play)


def twin_warnings(view: View, entry: Entry) -> Iterator[Line]:
    """A warning for each new name that is very like another."""
    for who, name in names_given(entry.events):
        if view.state.cast.find(who) and (twins := view.state.near_twins(who)):
            like = f"{name} is very like {plain(twins[:3])}."
            yield Line(f"{like} If they are one character, `undo` or `merge`.", " ", "quiet")


def after_recording(console: Console, recorded: Iterable[Entry]) -> Iterator[Line]:
    """If these entries end a session, check the campaign for damage, and back it up if sound.

    Damage that is found this early can still be mended from a backup.
    """
    if not any(entry.holds(SessionEnded) for entry in recorded):
        return
    if damage := console.campaign.spot_check():
        copies.point_to_backup(damage, console.location)
        yield Line(f"The campaign is damaged. {damage.cause} {damage.hint}", tone="alert")
    else:
        yield from back_up(console)


def back_up(console: Console) -> Iterator[Line]:
    """Make the automatic backup, and say where. A failure is only a warning."""
    try:
        if made := copies.automatic_backup(console.locate()):
            if made.instead:
                print(
                    f"Warning: this backup is beside the campaign. {made.instead}", file=sys.stderr
                )
            yield Line(f"Backed up in {made.path.parent}.", " ", "quiet")
    except TrackerError as error:
        copies.point_to_backup(error, console.location)
        _warn(f"{error.cause} {error.hint}")
    except OSError as error:
        _warn(f"{error.filename}: {error.strerror}.")


def _warn(why: str) -> None:
    print(f"Warning: your entries are recorded, but the backup failed. {why}", file=sys.stderr)
