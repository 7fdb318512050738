"""Sessions and notes."""

from datetime import date

from tracker.cli.arguments import POSITIVE, SECRET, TEXT
from tracker.cli.recording import records
from tracker.cli.request import Request
from tracker.domain.errors import BadInput
from tracker.domain.rules.draft import Command
from tracker.domain.rules.register import EndSession, Note, StartNumberedSession, StartSession
from tracker.language.params import Argument, Option, choice, literal


def _day(typed: str) -> str:
    from tracker.language.days import read_day

    return read_day(typed).isoformat()


@records(
    "session start --date 2026-10-02 The Kittiwake",
    Argument("step", choice(("start", "end"))),
    Argument("title", TEXT, takes="text", optional=True),
    Option(
        "--date day", literal("DAY", _day), 'Like 2026-10-02 or "2 Oct 2026". Today by default.'
    ),
    Option("--number", POSITIVE, "Any number above the last. The next by default."),
)
def session(
    request: Request, step: str, title: str = "", day: str = "", number: int = 0
) -> Command:
    """Start or end a session.

    Starting one ends any that is open. Ending one prints the seal.
    """
    if step == "start":
        day = day or ("" if request.resolver.in_the_past else date.today().isoformat())
        return (
            StartNumberedSession(day, title, number=number) if number else StartSession(day, title)
        )
    if title or day or number:
        raise BadInput("`session end` takes nothing more.", "Use `note` for closing words.")
    return EndSession()


@records("note --secret the duke did it", Argument("text", TEXT, takes="text"), SECRET)
def note(_: Request, text: str, secret: bool = False) -> Command:
    """Write something down."""
    return Note(text, secret)
