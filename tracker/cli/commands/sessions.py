"""Sessions, notes, and what is secret."""

from datetime import date

from tracker.cli.arguments import ENTRY, SECRET, TEXT
from tracker.cli.language.params import Argument, Option, choice, literal
from tracker.cli.request import Request
from tracker.cli.verb import records
from tracker.domain.entry import Entry
from tracker.domain.errors import BadInput, Refusal
from tracker.domain.rules.draft import Command
from tracker.domain.rules.register import EndSession, Note, StartSession
from tracker.domain.rules.secrets import Conceal, Reveal
from tracker.reading.view import View, can_be_secret

_WHAT_CAN = "Only a note, a ruling, a `check`, a `roll` or a reminder can be secret."


def _day(typed: str) -> str:
    from tracker.cli.language.days import read_day

    return read_day(typed).isoformat()


@records(
    "session start --date 2026-10-02 The Kittiwake",
    Argument("step", choice(("start", "end"))),
    Argument("title", TEXT, takes="text", optional=True),
    Option(
        "--date day", literal("DAY", _day), 'Like 2026-10-02 or "2 Oct 2026". Today by default.'
    ),
)
def session(request: Request, step: str, title: str = "", day: str = "") -> Command:
    """Start or end a session.

    Starting one ends any that is open. Ending one prints the seal.
    """
    if step == "start":
        return StartSession(day or ("" if request.past else date.today().isoformat()), title)
    if title or day:
        raise BadInput("`session end` takes nothing more.", "Use `note` for closing words.")
    return EndSession()


@records("note --secret the duke did it", Argument("text", TEXT, takes="text"), SECRET)
def note(_: Request, text: str, secret: bool = False) -> Command:
    """Write something down."""
    return Note(text, secret)


def _seen_by_referee(request: Request, number: int) -> Entry:
    return View(request.console.journal, referee=True).entry(number)


@records("reveal 12", Argument("on", ENTRY))
def reveal(request: Request, on: int) -> Command:
    """Make a secret entry public."""
    entry = _seen_by_referee(request, on)
    if not entry.secret:
        raise Refusal(f"Entry {on} is not secret.", "`log` marks those that are.")
    return Reveal(on, entry.written)


@records("conceal 12", Argument("on", ENTRY))
def conceal(request: Request, on: int) -> Command:
    """Make an entry secret, in the past too."""
    entry = _seen_by_referee(request, on)
    if entry.secret and not View(request.console.journal).entry(on).hidden:
        raise Refusal(f"Entry {on} has a secret reminder, but the rest is public.", _WHAT_CAN)
    if entry.secret:
        raise Refusal(f"Entry {on} is already secret.", f"`why {on} --referee` shows it.")
    if not any(map(can_be_secret, View(request.console.journal, referee=True).versions(on))):
        raise Refusal(f"Entry {on} cannot be secret.", _WHAT_CAN)
    return Conceal(on)
