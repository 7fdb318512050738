"""The `why` of an entry or a number: the blocks that the terminal prints."""

import zlib
from base64 import b64encode
from collections import defaultdict
from collections.abc import Iterator, Sequence

import msgspec

from tracker.domain.entry import Entry
from tracker.domain.events.entries import EntriesRedone, EntriesUndone
from tracker.language.arguments import Subject
from tracker.presentation.html.captions import Link, references, typed_in
from tracker.presentation.html.right_to_left import has_right_to_left, isolated_within
from tracker.presentation.narration.names import Names
from tracker.presentation.page import Block, Row, table
from tracker.presentation.reports import chain, why
from tracker.reading.view import View

_MOST_LINKS = 50
_MOST_STEPS = 30
BUNDLE = 1024  # A file keeps the whys of this many entries together.


class Why(msgspec.Struct, omit_defaults=True, gc=False):
    """An entry's explanation. For one outside the story, `beside` is the entry to show with it."""

    command: str
    blocks: Sequence[Block]
    links: Sequence[Link] = []
    beside: int = 0


def _explained(entry: Entry, names: Names, remarked: bool) -> tuple[str, msgspec.Raw]:
    """An entry's account, which comes with its why, and that `Why` as JSON.

    The journal is asked for remarks and earlier versions only if it may be `remarked` on.
    """
    told = Why(entry.head.line, ())
    if remarked:
        page = why.why(names.view, entry.number)
        data = page.data
        blocks = page.blocks
    else:
        data = why.explain(entry, names) | {"attached": (), "versions": ()}
        blocks = why.lay_out(entry, data)
    if (cited := references(entry)) or remarked or entry.is_correction:
        told.links = [*cited, *(Link(n, f"see #{n}") for n in _related(entry, data))]
        told.beside = cited[0].entry if cited else 0
    # The heading is the number and the command, which the page has already.
    told.blocks = blocks[1:]
    encoded = msgspec.json.encode(told)
    if told.links or has_right_to_left(data["what"] + entry.head.line + entry.head.author):
        encoded = isolated_within(encoded, typed_in(entry))
    return data["what"], msgspec.Raw(encoded)


class Bundles:
    """The whys of a file, in bundles. Remarks are looked up only for the `remarked` entries."""

    def __init__(self, remarked: set[int]) -> None:
        self._remarked = remarked
        self._kept = defaultdict[int, dict[int, msgspec.Raw]](dict)

    def keep(self, entry: Entry, names: Names) -> str:
        """Explain an entry, and give its account."""
        what, explained = _explained(entry, names, entry.number in self._remarked)
        self._kept[entry.number // BUNDLE][entry.number] = explained
        return what

    def packed(self, deflate: bool) -> Row:
        """The bundles by number.

        With `deflate` each is compressed, to about a tenth of its size.
        """
        return {str(n): _deflated(whys) if deflate else whys for n, whys in self._kept.items()}


def _deflated(bundle: dict[int, msgspec.Raw]) -> str:
    return b64encode(zlib.compress(msgspec.json.encode(bundle), level=1)).decode()


def _related(entry: Entry, data: Row) -> Iterator[int]:
    if entry.fixed_by not in (0, entry.number):
        yield entry.fixed_by
    yield from (row["entry"] for row in data["attached"][-_MOST_LINKS:])
    for event in entry.events:
        if isinstance(event, EntriesUndone | EntriesRedone):
            yield from event.entries[-_MOST_LINKS:]


def why_of(view: View, number: int) -> msgspec.Raw | None:
    if not 0 < number <= view.last or (entry := view.entry(number)).hidden:
        return None
    return _explained(entry, Names(view), remarked=True)[1]


def why_number(view: View, at: int, subject: int, platform: int, field: str) -> list[Block]:
    """The latest entries that made a field of a character, a dispute or one of its platforms."""
    view = view.corrected_until(at) if at else view
    owner = Subject(subject, platform)
    if field not in (known := chain.subject_fields(view, owner)):
        return []
    name = known["name"] if platform else view.name(subject, view.last)
    label = f"{name}’s {field}"
    page = chain.why_field(view, label, owner, field, known[field], _MOST_STEPS)
    return [page.blocks[0], table(page.rows[::-1], "entry", "value", "what", "by", "day")]
