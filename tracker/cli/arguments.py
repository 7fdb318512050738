"""The kinds of word that commands take."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any

from msgspec import Struct

from tracker.cli.request import Request
from tracker.copies import at_home
from tracker.domain import values
from tracker.domain.dice import Effect, Roll
from tracker.domain.errors import BadInput, Refusal
from tracker.domain.events import Event
from tracker.domain.names import choose, tidy
from tracker.domain.records import Dispute
from tracker.domain.rules.draft import no_dispute
from tracker.domain.state import State
from tracker.language.params import Argument, Option, Value, literal
from tracker.presentation.reports.focus import Filter
from tracker.presentation.reports.log import kinds_of_event


class Subject(Struct, frozen=True):
    """A character, a dispute, or a dispute and one of its platforms."""

    id: int
    platform: int = 0


def _path(typed: str) -> Path:
    if not typed:
        raise BadInput("The file's name is empty.", "Give a path.")
    return at_home(typed)


def _current(request: Request) -> Dispute:
    if dispute := request.state.current:
        return dispute
    raise no_dispute(request.state)


def find_platform(dispute: Dispute, typed: str) -> int:
    names = {platform.id: platform.name for platform in dispute.platforms.values()}
    return choose(typed, names, f"platform in {dispute.name}")


def _clue(request: Request, typed: str) -> int:
    dispute = _current(request)
    if not dispute.clues:
        raise Refusal(f"{dispute.name} has no clues.", "In a trial, enter one with `clue`.")
    return choose(typed, {key: clue.name for key, clue in dispute.clues.items()}, "clue")


def _subject(request: Request, typed: str) -> Subject:
    name, slash, platform = typed.partition("/")
    found = request.look_up(name, characters=not slash, disputes=True)
    return Subject(found, find_platform(request.state.disputes[found], platform) if slash else 0)


def _cast(state: State) -> list[str]:
    return [character.name for character in state.cast.scan().values() if not character.retired]


def _disputes(state: State) -> list[str]:
    return [dispute.name for dispute in reversed(state.disputes.scan().values())]


def _platforms(state: State) -> list[str]:
    return [p.name for p in state.current.platforms.values()] if state.current else []


def _subjects(state: State) -> Iterator[str]:
    yield from _cast(state)
    for dispute in state.unfinished():
        yield dispute.name
        yield from (f"{dispute.name}/{platform.name}" for platform in dispute.platforms.values())


TEXT = literal("TEXT", values.filled, sample="text")
REASON = literal("REASON", values.filled)
AUTHOR = literal("NAME", values.author)
NEW_NAME = literal("NAME", tidy, sample="a name that nobody has")
WORD = literal("WORD", str)
FILE = literal("FILE", _path)
NUMBER = literal("N", values.number, sample="1")
POSITIVE = literal("N", values.positive, sample="1")
SIGNED = literal("N", values.signed, sample="1")
SCORE = literal("N", values.score)
ROLL = literal("ROLL", Roll.parse)
EFFECT = literal("DICE", Effect.parse)

ENTRY = Value("ENTRY", Request.entry)
POINT = Value("ENTRY|session:N", Request.point)
CHARACTER = Value("NAME", Request.look_up, _cast)
DISPUTE = Value("DISPUTE", partial(Request.look_up, characters=False, disputes=True), _disputes)
NAMED = Value("NAME", partial(Request.look_up, disputes=True), lambda s: _cast(s) + _disputes(s))
SUBJECT = Value("NAME", _subject, _subjects)
PLATFORM = Value(
    "PLATFORM", lambda request, typed: find_platform(_current(request), typed), _platforms
)
CLUE = Value(
    "CLUE", _clue, lambda s: [c.name for c in s.current.clues.values()] if s.current else []
)

WHO = Argument("who", CHARACTER)
CHECK = (
    Argument("roll", ROLL, takes="joined", optional=True),
    Option("--bonus", REASON, "A bonus. Repeat it for more.", multiple=True),
    Option("--penalty", REASON, "A penalty. Repeat it for more.", multiple=True),
)
"""What every check takes. Without a ROLL, the tool rolls."""

SECRET = Option("--secret", None, "Keep it from everyone but the referee.")
TO = Option(
    "--to", CHARACTER, "Keep it from all but this player. Repeat it for more.", multiple=True
)
OVERWRITE = Option("--overwrite", None, "Replace the file if it exists.")
ALL = Option("--all everything", None, "Leave nothing out.")


RECENT = 20

FOCUS = (
    Option("--character", CHARACTER, "Only what concerns them."),
    Option("--dispute", DISPUTE, "Only what concerns it."),
    Option("--session", POSITIVE, "Only that session."),
)
KIND = Option(
    "--kind kinds",
    literal("KIND", kinds_of_event),
    "Only such events: scorn, roll, hit, recovery, platform, note and so on.",
    multiple=True,
)


def latest(request: Request, everything: bool) -> int:
    """How many rows people see, or 0 for all, which programs always get."""
    return 0 if everything or request.format in ("csv", "json") else RECENT


def filter_for(request: Request, given: dict[str, Any]) -> Filter:
    return Filter(request.view, *(given.get(option.key, 0) for option in FOCUS))


def kinds_given(given: dict[str, Any]) -> list[type[Event]]:
    return [kind for listed in given.get(KIND.key, ()) for kind in listed]
