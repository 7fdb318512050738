"""The stored format: where an event sits, how it is encoded, and how an entry is sealed."""

import re
from collections.abc import Callable, Iterable, Iterator
from hashlib import sha256
from itertools import count
from typing import Any

from eventsourcing.persistence import JSONTranscoder, Mapper, StoredEvent
from msgspec import DecodeError, Raw, Struct, ValidationError

from tracker.domain import limits
from tracker.domain.errors import BadInput, Fault, Refusal, TrackerError
from tracker.domain.events import EVENTS, Event
from tracker.domain.events.entries import CampaignStarted, EntryRecorded
from tracker.domain.tables import decoder, encode

FORMAT = 1

STREAM = "log"

SPAN = 10_000_000
"""An event's version is its entry's number times this, plus its slot in the entry.

So an entry is found without an index, and two writers of one entry number collide.
"""

PAGE = 4096
"""How many rows are read or written at a time."""

Row = tuple[int, str, bytes]
"""A stored event: version, tag and JSON."""

UNREADABLE = (DecodeError, LookupError, TypeError, ValueError, AttributeError, RecursionError)
"""What decoding or applying a damaged event can raise."""

_SEAL_FIELD = b',"seal":"%s"}'
_SEAL_FIELD_SIZE = len(_SEAL_FIELD % bytes(64))
_LINE_WRAPPING = 200
_NEWER = "Object contains unknown field", "Invalid enum value"
_UPGRADE = "Upgrade: install a newer campaign-tracker."


class DamagedEntry(Fault):
    def __init__(self, entry: int, what: str) -> None:
        hint = "`tracker -c NEW restore --rescue SOURCE` saves all that can still be read."
        super().__init__(f"Entry {entry} {what}.", hint)
        self.entry = entry


class Unknown(Fault):
    """An event that a later release may have written. Only its seal can tell that from damage."""

    def __init__(self, entry: int, what: str) -> None:
        cause = f"Entry {entry} holds {what} that this release does not know."
        super().__init__(cause, f"{_UPGRADE} If there is none, `tracker verify` looks for damage.")


class _Decoders(dict[str, Callable[[bytes | Raw], Event]]):
    """Maps each tag to its decoder. Each is built on first use, since a command meets few."""

    def __missing__(self, tag: str) -> Callable[[bytes | Raw], Event]:
        self[tag] = decoder(EVENTS[tag])
        return self[tag]


DECODERS = _Decoders()


def unreadable(row: Row) -> Fault:
    """The error for a row that failed: it is from a newer release, or else it is damaged."""
    version, tag, data = row
    if tag not in EVENTS:
        return Unknown(version // SPAN, "a type of event")
    try:
        DECODERS[tag](data)
    except UNREADABLE as error:
        if isinstance(error, ValidationError) and str(error).startswith(_NEWER):
            return Unknown(version // SPAN, f"a {tag} event with a field or value")
    return DamagedEntry(version // SPAN, f"holds a {tag} event that cannot be read")


def write_row(version: int, event: Event) -> Row:
    return version, event.tag, encode(event)


def read_row(row: Row) -> Any:
    try:
        return DECODERS[row[1]](row[2])
    except UNREADABLE:
        raise unreadable(row) from None


class Placed(Struct, frozen=True, gc=False):
    """An event with its version in the stream: what the library calls a domain event."""

    event: Event
    originator_version: int
    originator_id: str = STREAM


class TagMapper(Mapper[str]):
    """Maps events by their fixed tags. The stock mapper imports whatever a topic names.

    The library's `Application` requires a mapper. The journal itself calls `write_row` and
    `read_row`.
    """

    def to_stored_event(self, domain_event: Any) -> StoredEvent:
        return StoredEvent(STREAM, *write_row(domain_event.originator_version, domain_event.event))

    def to_domain_event(self, stored_event: StoredEvent) -> Placed:
        return Placed(read_row(row_of(stored_event)), stored_event.originator_version)


MAPPER = TagMapper(JSONTranscoder())  # The library requires a transcoder. Rows do not use it.


def row_of(stored: StoredEvent) -> Row:
    return stored.originator_version, stored.topic, stored.state


class _Format(Struct):
    format: int


def check_format(data: bytes) -> None:
    """Refuse JSON whose `format` this release does not know."""
    try:
        number = decoder(_Format)(data).format
    except UNREADABLE:
        raise DamagedEntry(0, "does not say which format the campaign has") from None
    if number < 1:
        raise DamagedEntry(0, "names a format that never was")
    if number > FORMAT:
        cause = f"This campaign has format {number}, and this release reads format {FORMAT}."
        raise BadInput(cause, _UPGRADE)


def _seal(previous: str, rows: Iterable[Row]) -> str:
    framed = [
        b"%d %s %d\n%s" % (version, tag.encode(), len(data), data) for version, tag, data in rows
    ]
    return sha256(previous.encode() + b"".join(framed)).hexdigest()


def write_entry(head: EntryRecorded, events: list[Event], previous: str) -> tuple[list[Row], str]:
    """An entry's rows and its seal, which is stored as the last field of the head."""
    first = head.number * SPAN
    rows = list(map(write_row, count(first), [head, *events]))
    seal = _seal(previous, rows)
    rows[0] = first, head.tag, rows[0][2][:-1] + _SEAL_FIELD % seal.encode()
    _check_size([len(data) for _, _, data in rows])
    return rows, seal


def _check_size(sizes: list[int]) -> None:
    """Refuse an entry that is too large to be restored from an export."""
    longest = limits.EXPORT_LINE_BYTES - _LINE_WRAPPING
    if len(sizes) >= SPAN or sum(sizes) > limits.ENTRY_BYTES or max(sizes) > longest:
        raise Refusal("That is too much for one entry.", "Do it in smaller steps.")


def sealed_anew(previous: str, rows: list[Row]) -> tuple[list[Row], str]:
    """A stored entry with the seal that it should carry after that one, and the seal."""
    version, tag, head = rows[0]
    head = head[:-_SEAL_FIELD_SIZE]
    seal = _seal(previous, [(version, tag, head + b"}"), *rows[1:]])
    return [(version, tag, head + _SEAL_FIELD % seal.encode()), *rows[1:]], seal


def stored_seal(previous: str, rows: list[Row]) -> str:
    """The seal of these rows if it is the one that they carry, and otherwise nothing."""
    version, tag, head = rows[0]
    try:
        seal = _seal(previous, [(version, tag, head[:-_SEAL_FIELD_SIZE] + b"}"), *rows[1:]])
        return seal if head.endswith(_SEAL_FIELD % seal.encode()) else ""
    except (TypeError, AttributeError):
        return ""


def claimed_seal(head: Row) -> str:
    """The seal at the end of a head, however damaged the rest may be."""
    found = isinstance(head[2], bytes) and re.search(rb'([0-9a-f]{64})"}\Z', head[2][-66:])
    return found[1].decode() if found else ""


def sealed_entries(
    rows: Iterable[Row], start: int = 0, seal: str = ""
) -> Iterator[tuple[list[Row], str]]:
    """Each entry with its seal, up to the first that is not as it was written.

    To begin at a later `start`, give the seal before it.
    """
    for number, (entry, broke_off) in enumerate(_by_entry(rows), start):
        first = entry[0][0]
        if type(first) is not int:
            raise DamagedEntry(number, "is missing, or follows a row that is no event")
        if first != number * SPAN:
            if number and first // SPAN == number - 1:
                raise DamagedEntry(number - 1, "is followed by an event that it did not have")
            raise DamagedEntry(number, "was removed or moved, whole or in part")
        if not (seal := stored_seal(seal, entry)):
            flaw = "does not match its seal: it was changed, cut or reordered"
            raise broke_off or DamagedEntry(number, flaw)
        if number == 0:
            check_format(next((data for _, tag, data in entry if tag == CampaignStarted.tag), b""))
        yield entry, seal


def _by_entry(rows: Iterable[Row]) -> Iterator[tuple[list[Row], TrackerError | None]]:
    """Runs of consecutive versions, each with any error that cut it short."""
    entry: list[Row] = []
    following = 0
    size = 0
    try:
        for row in rows:
            if row[0] != following and entry:
                yield entry, None
                entry = []
                size = 0
            entry.append(row)
            try:
                following = row[0] + 1
                size += len(row[2])
            except TypeError:
                following = -1
            if size > limits.ENTRY_BYTES:
                entry = []
                raise DamagedEntry(row[0] // SPAN, f"is larger than {limits.ENTRY_BYTES:,} bytes")
    except TrackerError as error:
        # The source broke off, perhaps just after a whole entry. Its seal will tell.
        if entry:
            yield entry, error
        raise
    if entry:
        yield entry, None


def in_pages(entries: Iterable[list[Row]]) -> Iterator[list[Row]]:
    page: list[Row] = []
    for entry in entries:
        page += entry
        if len(page) >= PAGE:
            yield page
            page = []
    yield page
