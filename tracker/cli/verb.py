"""A command of the language, and the three sorts of them: recording, view and action."""

from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Any

from projections.page import Line, Page, plain
from projections.reports.answers import answer
from tracker.campaign import Campaign, Wording
from tracker.cli import arguments, catalogue
from tracker.cli.console import Console
from tracker.cli.language.binding import Binding
from tracker.cli.language.declaration import Declaration
from tracker.cli.language.params import Option, Param, choice, literal
from tracker.cli.language.words import Word
from tracker.cli.output import outfile
from tracker.cli.request import Request
from tracker.domain.entry import Entry
from tracker.domain.errors import BadInput, Fault, TrackerError
from tracker.domain.events.characters import CharacterAdded, CharacterRenamed
from tracker.domain.events.register import SessionEnded
from tracker.domain.odds import rehearse
from tracker.domain.rules.draft import Command
from tracker.reading.setting import Setting
from tracker.reading.view import View

FORMATS = ("table", "markdown", "csv", "json")
FORMAT = Option("--format", choice(FORMATS), "How to print it.")
FORCE = Option("--force", arguments.REASON, "Go ahead against the rules, as a ruling.")
_OUTPUT = Option("--output", arguments.FILE, "Write it to a file, in the format of its ending.")
_AT = Option("--at", literal("ENTRY|session:N", str), "As the table saw it at that point.")
_HELP = Option("--help", None, "Show this help.")
_REFEREE = Option("--referee", None, "Show secrets.")
_PLAYER = Option("--player", literal("NAME", str), "As that player sees it.")
_AUTHOR = Option("--author", arguments.AUTHOR, "Who records it.", hidden=True)


class Verb(Declaration):
    """Whatever can be given in a format can be written to a file."""

    def __init__(
        self,
        callback: Callable[..., Any],
        example: str,
        params: tuple[Param, ...],
        places: tuple[str, ...] = ("shell", "prompt", "script"),
        lenient: bool = False,
    ) -> None:
        self.act = callback
        self._only_for_output = FORMAT in params and arguments.OVERWRITE not in params
        output = [_OUTPUT] * (FORMAT in params) + [arguments.OVERWRITE] * self._only_for_output
        params = (*params, *output, _REFEREE, _AUTHOR, _HELP)
        super().__init__(example, params, callback.__doc__, places, lenient)
        catalogue.declare(self, callback.__module__)

    def perform(self, console: Console, words: list[Word]) -> None:
        binding = Binding(self.signature, words)
        if _HELP in binding.typed:
            console.write(self.help_page() + "\n")
            return
        console.allow(self.verb, self.places)
        binding.complete()
        request = Request(console, binding)
        overwrite = arguments.OVERWRITE in binding.typed
        if request.output and str(request.output) != "-":
            self._write(request, request.output, overwrite)
        elif overwrite and self._only_for_output:
            raise BadInput("There is no file to overwrite.", "Add --output FILE.")
        else:
            self.carry_out(request)

    def _write(self, request: Request, path: Path, overwrite: bool) -> None:
        console, fault = request.console, None
        console.allow(f"{self.verb} --output", ("shell", "prompt"))
        if clash := [p.key for p in request.binding.typed if p.key in ("html", "step")]:
            raise BadInput(f"--output does not go with --{clash[0]}.", "Leave one out.")
        request.format = request.format or outfile.format_for(path)
        with outfile.output_file(console, path, overwrite) as draft, console.keeping() as kept:
            try:
                self.carry_out(request)
            except Fault as found:
                # An audit that finds a fault has its report all the same.
                if not kept.tell():
                    raise
                fault = found
            draft.write_bytes(outfile.encoded(kept.getvalue(), request.format))
        console.say([Line(f"Wrote {path}." + " It holds secrets." * request.referee)])
        if fault:
            raise fault

    def carry_out(self, request: Request) -> None:
        self.act(request, **request.values())


class Recording(Verb):
    """Its callback builds a command, which becomes one entry."""

    def build(self, request: Request) -> Command:
        given = request.values()
        force, to = given.pop("force", ""), given.pop("to", [])
        command: Command = self.act(request, **given)
        command.force, command.to = force, list(dict.fromkeys(to))
        return command

    def wording(self, console: Console, binding: Binding) -> Wording:
        """Names are read under the lock, so that they mean what they do when it is decided."""

        def read(setting: Setting) -> tuple[Command, str]:
            request = Request(console, binding, setting)
            return self.build(request), request.line

        return read

    def allowed(self, console: Console, view: View, words: list[Word]) -> str:
        """The command's line, if it could be recorded with these words, for all the view knows."""
        try:
            binding = Binding(self.signature, words)
            binding.complete()
            request = Request(console, binding, view.setting)
            events = rehearse(view.state, self.build(request))
        except TrackerError:
            return ""
        return request.binding.line if events else ""

    def _advise(self, request: Request, error: BadInput) -> None:
        """If the words were only swapped, say so."""
        console, view, binding = request.console, request.latest(), request.binding
        try:
            self.build(Request(console, binding, view.setting))
        except TrackerError:
            meant = next(
                filter(None, (self.allowed(console, view, w) for w in binding.reorderings())), ""
            )
            if meant and not console.may_hold_secret(meant):
                error.hint = f"Did you mean `{meant}`?"

    def carry_out(self, request: Request) -> None:
        console, campaign = request.console, request.campaign
        wording = self.wording(console, request.binding)
        try:
            number = campaign.record(wording, author=request.author, audience=request.audience)
        except BadInput as error:
            self._advise(request, error)
            raise
        if console.answering and number:
            view = request.latest()
            entry = view.entry(number)
            warnings = *twin_warnings(view, entry), *damage_warnings(campaign, [entry])
            console.say([*answer(view, entry), *warnings])
        elif console.answering:
            console.say([Line("Nothing is owed, so nothing was recorded.")])


def twin_warnings(view: View, entry: Entry) -> Iterator[Line]:
    """A word on each new name that is very like another."""
    for event in entry.events:
        if isinstance(event, CharacterAdded | CharacterRenamed):
            who = view.state.cast.find(event.who)
            if who and (twins := view.state.near_twins(who.id)):
                like = f"{who.name} is very like {plain(twins[:3])}."
                yield Line(f"{like} If they are one character, `undo` or `merge`.", " ", "quiet")


def damage_warnings(campaign: Campaign, recorded: Iterable[Entry]) -> Iterator[Line]:
    """The end of a session is the time to notice damage, while a backup can still mend it."""
    ended = any(type(event) is SessionEnded for entry in recorded for event in entry.events)
    if ended and (damage := campaign.spot_check()):
        yield Line(f"The campaign is damaged. {damage.cause} {damage.hint}", tone="alert")


class Viewing(Verb):
    """Its callback returns a page, unless it has shown what it had in some other way."""

    def carry_out(self, request: Request) -> None:
        page: Page | None = self.act(request, **request.values())
        if page:
            request.show(page)


def records(example: str, *params: Param) -> Callable[[Callable[..., Command]], Recording]:
    telling = [arguments.TO] * (arguments.SECRET in params)
    return lambda build: Recording(build, example, (*params, *telling, FORCE))


def shows(
    example: str, *params: Param, lenient: bool = False
) -> Callable[[Callable[..., Page | None]], Viewing]:
    return lambda show: Viewing(show, example, (*params, FORMAT, _AT, _PLAYER), lenient=lenient)


def action(
    example: str, *params: Param, places: tuple[str, ...] = ("shell", "prompt", "script")
) -> Callable[[Callable[..., None]], Verb]:
    return lambda act: Verb(act, example, params, places)
