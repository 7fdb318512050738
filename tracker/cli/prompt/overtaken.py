"""Noticing that play moved on while a line was typed, so that it now means something else.

Only a line that leaves something out can: its actor, what a bare roll is for, or the number of
the `last` entry.
"""

from contextlib import suppress

from tracker.cli import catalogue
from tracker.cli.console import Console
from tracker.cli.prompt.shorthand import is_bare_roll, owed_command, written_out
from tracker.cli.recording import Recording
from tracker.cli.request import Request
from tracker.domain.errors import TrackerError
from tracker.domain.rules.draft import Command
from tracker.domain.turns import turns
from tracker.language.binding import Binding
from tracker.language.words import read_line
from tracker.presentation.narration.names import Names
from tracker.reading.view import View
from tracker.secrecy.audience import REFEREE


def change_of_meaning(console: Console, line: str, then: View, now: View) -> str:
    """What to tell the referee who began a line `then`, or "" if it still means what it did."""
    meant = _command(console, line, now)
    on_the_last = getattr(meant, "on", 0) == now.last
    if on_the_last and "last" in (word.text.lower() for word in written_out(line, now)):
        return f"While you typed, `last` became #{now.last}."
    if not meant or meant == _command(console, line, then):
        return ""
    if is_bare_roll(read_line(line)):
        return f"While you typed, what is owed changed. It would be `{owed_command(now, line)}`."
    was_up = turns(then.state).up
    up = turns(now.state).up
    if not up or up == was_up:
        return ""
    names = Names(now)
    instead = f", not {names(was_up)}" if was_up else ""
    return f"While you typed, the turn moved on: {names(up)} is up{instead}."


def _command(console: Console, line: str, view: View) -> Command | None:
    """What a line would record at that point, if anything."""
    with suppress(TrackerError):
        words = written_out(line, view)
        if words and isinstance(verb := catalogue.find(words[0].text), Recording):
            binding = Binding(verb.signature, words[1:])
            binding.complete()
            # The referee may type a true name, even on a shared screen.
            return verb.build(Request(console, binding, view.seen_by(REFEREE).resolver))
    return None
