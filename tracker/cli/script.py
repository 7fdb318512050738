"""Running a script in one transaction. Its answers are printed only once it is stored."""

import re
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from hashlib import sha256
from itertools import takewhile

from tracker.cli.output.terminal import answer_text
from tracker.cli.prompt.masker import PromptMasker
from tracker.cli.recording import after_recording
from tracker.cli.request import Request
from tracker.copies import StorageError
from tracker.domain import limits
from tracker.domain.entry import Entry
from tracker.domain.errors import BadInput, LeakRefusal, Refusal, TrackerError
from tracker.domain.events.register import SessionEnded
from tracker.domain.names import normalise
from tracker.language.textfile import command_lines, numbered_matches
from tracker.language.words import QUOTES, looks_secret, read_line
from tracker.presentation.narration.names import Names
from tracker.presentation.narration.script import ONLY_AFTER, carried_from
from tracker.presentation.page import Block, Line, entries
from tracker.presentation.reports.answers import happened, outlook, seals

_ORIGIN = "# The other copy's entry"
_DIRECTIVE = re.compile(
    rf"^(?:{_ORIGIN} \d+, sealed (?P<origin>[0-9a-f]{{16}})(?=\n *[^#\s])"
    rf"|# .*{ONLY_AFTER} (?P<after>[0-9]{{1,12}})(?:, sealed (?P<seal>[0-9a-f]{{16}}))?)$",
    re.MULTILINE,
)
"""The comments that `run` heeds, in a script that the tracker wrote.

An origin counts only if a command follows it. Above a comment, its entry is not carried.
"""

_RELEASE_3_TAIL = re.compile(r"^# Another copy's entries, up to the seal ([0-9a-f]{32})$", re.M)


def origin_comment(entry: Entry) -> str:
    """A script's comment that marks the next line as carrying this entry of another copy."""
    return f"{_ORIGIN} {entry.number}, sealed {entry.head.seal[:16]}"


@contextmanager
def as_in_a_script(request: Request) -> Iterator[None]:
    """Within the block, commands take the request's author and audience, and output is held."""
    console = request.console
    before = console.place, console.author, console.referee
    console.place = "script"
    console.author = request.author
    console.referee = request.referee
    console.held = []
    try:
        yield
    finally:
        console.place, console.author, console.referee = before


class Script:
    def __init__(self, request: Request, label: str, text: str) -> None:
        self.request = request
        self.console = request.console
        self.label = label
        self.text = text

    def digest(self) -> str:
        """A hash of the commands, by which a script is known if it is run again.

        It ignores comments, and the changes that an editor makes to case, quotes and dashes.
        A tail is known by the seal of an entry that it carries.
        """
        if heading := _RELEASE_3_TAIL.search(self.text):
            return heading[1]
        for directive in _DIRECTIVE.finditer(self.text):
            if directive["origin"]:
                return carried_from(directive["origin"])
        lines = (normalise(line[: limits.LINE]) for _, line in command_lines(self.text))
        commands = "".join(f"{line}\n" for line in lines if line and not line.startswith("#"))
        # A word processor also restyles quotes, and makes one dash of two.
        plain = re.sub(f"[{QUOTES}]", "", re.sub("--+", "-", commands))
        return sha256(plain.encode(errors="replace")).hexdigest()[:32]

    def run(self, dry_run: bool = False, again: bool = False, quiet: bool = False) -> list[Block]:
        """Record it, and back the campaign up if it ended a session. Gives the closing words."""
        start, last = self.record(dry_run, again, quiet)
        if dry_run:
            would = entries(last - start)
            return [Line(f"This dry run recorded nothing. The script would record {would}.")]
        if last == start:
            return [Line(f"Ran {self.label}. It had nothing to record.")]
        done = f"Recorded {entries(last - start)} from {self.label}. `undo --to {start}` takes"
        view = self.request.latest()
        endings = takewhile(lambda entry: entry.number > start, view.holding(SessionEnded))
        return [Line(f"{done} that back."), *outlook(view), *after_recording(self.console, endings)]

    def record(
        self, dry_run: bool = False, again: bool = False, quiet: bool = False
    ) -> tuple[int, int]:
        """Record it and print what it had to say. Gives the last entry before it and after."""
        campaign = self.console.campaign
        digest = self.digest()
        with campaign.rehearsal() if dry_run else nullcontext(), campaign.together(digest):
            start = campaign.last
            with as_in_a_script(self.request):
                self._perform(None if again else campaign.ran(digest))
            last = campaign.last
            answers = self._answers(start, quiet)
            # A rehearsal must be read now, but printing may wait on a pager, with the lock held.
            told = list(answers) if dry_run else answers
        for text in told:
            self.console.write(text)
        return start, last

    def _require_position(self, directive: re.Match[str], repeat: Refusal | None) -> None:
        """Refuse unless the campaign stands at the entry and seal that a directive names."""
        view = self.console.campaign.view()
        after = int(directive["after"])
        if after != view.last:
            cause = f"{self.label} was written to follow entry {after}, and not entry {view.last}."
        elif not view.seal(after).startswith(directive["seal"] or ""):
            cause = f"{self.label} was written for another copy of the campaign."
        else:
            return
        hint = "Write it again. Or check each outcome and entry number, and delete that comment."
        raise repeat or Refusal(cause, hint)

    def _perform(self, earlier_run: int | None) -> None:
        console = self.console
        start = console.campaign.last
        repeat = None
        if earlier_run:
            cause = f"{self.label} was already run, from entry {earlier_run}."
            repeat = Refusal(cause, "Add --again to record it once more.")
        total = self.text.count("\n") + 1
        directives = deque(numbered_matches(_DIRECTIVE, self.text))
        for number, line in command_lines(self.text):
            origin = ""
            while directives and directives[0][0] < number:
                at, directive = directives.popleft()
                if directive["after"]:
                    self._require_position(directive, repeat)
                elif at == number - 1:
                    origin = carried_from(directive["origin"])
            try:
                if words := read_line(line):
                    with console.campaign.together(origin) if origin else nullcontext():
                        console.perform(words)
            except StorageError:
                raise
            except TrackerError as error:
                if not console.referee and (error.secret or self._may_give_away(line)):
                    PromptMasker(console.campaign.view()).censor(error, line)
                elif console.referee or not isinstance(error, LeakRefusal):
                    error.line = line.strip()[:200]
                if isinstance(error, BadInput) and "#" in line.split():
                    error.hint = f"{error.hint} A comment needs a line of its own.".strip()
                error.where = f"{self.label}:{number}: "
                error.hint = f"{error.hint} Nothing in the script was recorded.".strip()
                raise repeat or error from None
            if repeat and console.campaign.last > start:
                raise repeat
            console.progress(number, total)

    def _may_give_away(self, line: str) -> bool:
        """Whether a line may hold a secret, so that an error must not repeat it."""
        table = self.console.campaign.view()
        return looks_secret(line) or (table.has_masks and PromptMasker(table).shown(line) != line)

    def _answers(self, start: int, quiet: bool) -> Iterator[str]:
        """The script's output: a line for each entry, with what its views printed in between."""
        console = self.console
        view = self.request.latest()
        names = Names(view)
        held = deque(console.held)
        recorded = () if quiet else view.recorded(start + 1, view.last)
        for entry in recorded:
            while held and held[0][0] < entry.number:
                yield held.popleft()[1]
            yield answer_text([happened(view, entry, names), *seals(view, entry)])
        yield from (text for _, text in held)
