"""Works out what changed in the story between two views, for `Campaign.follow`."""

from collections.abc import Callable, Iterable, Iterator
from typing import Literal, NamedTuple

from projections.indexes.index import every
from tracker.domain.entry import Entry
from tracker.domain.events.characters import CharacterRenamed
from tracker.domain.events.disputes import DisputeRenamed, PlatformStated
from tracker.domain.events.entries import EntriesRedone, EntriesUndone, EntryRevised
from tracker.domain.events.secrets import VisibilityChanged
from tracker.journal.fold import Moment
from tracker.journal.log import revised_events
from tracker.reading.view import View


class Change(NamedTuple):
    """An entry came into the story, left it, or reads differently now.

    When it is retracted it has no `entry` or `text`. To go on later, follow after `position`.
    """

    kind: Literal["recorded", "retracted", "revised"]
    number: int
    entry: Entry | None
    position: int
    text: str = ""


def changes(
    then: View, now: View, truth: Moment, new: Iterable[Entry], tell: Callable[[View, Entry], str]
) -> Iterator[Change]:
    """The changes from one view to a later one. `new` are the entries recorded between them.

    Each view judges secrecy as of its own last entry.
    """

    def reading(view: View, entry: Entry) -> object:
        return entry.head.line, entry.events, entry.secret, tell(view, entry)

    def change(kind: Literal["recorded", "revised"], entry: Entry) -> Change:
        return Change(kind, entry.number, entry, then.last, tell(now, entry))

    older = sorted(n for n in _affected(truth, new, then.last) if 0 < n <= then.last)
    before = {entry.number: entry for entry in then.corrected_among(older) if not entry.struck}
    after = {entry.number: entry for entry in now.corrected_among(older) if not entry.struck}
    for number in sorted({*before, *after}):
        was = before.get(number)
        entry = after.get(number)
        if was and not entry:
            yield Change("retracted", number, None, then.last)
        elif entry and (not was or reading(then, was) != reading(now, entry)):
            yield change("revised" if was else "recorded", entry)
    inserted = now.corrected_among(fix.number for fix in now.fixes(then.last + 1, now.last))
    for entry in inserted:
        if entry.place <= then.last and not entry.struck:
            yield change("recorded", entry)
    for entry in now.corrected(then.last + 1, now.last):
        if not entry.struck:
            yield change("recorded", entry)


def _affected(truth: Moment, new: Iterable[Entry], last: int) -> set[int]:
    """The earlier entries that these may have taken back, changed, hidden or shown."""
    story = truth.story
    found = set[int]()
    pending = list(_named_in(truth, new)) if last else []
    while pending:
        number = pending.pop()
        if number not in found:
            found.add(number)
            pending += every(truth.index.on(number))
            if story.is_undone(number) or story.is_fix(number) or number <= last:
                pending += _named_in(truth, story.log.entries(number, number))
    return found


def _named_in(truth: Moment, entries: Iterable[Entry]) -> Iterator[int]:
    for entry in entries:
        yield from entry.refers_to
        for event in entry.events:
            match event:
                case EntriesUndone() | EntriesRedone():
                    yield from event.entries
                case EntryRevised():
                    yield event.head.number
                    for revised in revised_events(entry.number, event):
                        # A new name changes how any entry about its subject reads.
                        if revised.gives_name or isinstance(revised, PlatformStated):
                            yield from every(*map(truth.index.about, revised.concerns()))
                case CharacterRenamed() | DisputeRenamed():
                    yield from every(*map(truth.index.about, event.concerns()))
                case VisibilityChanged(change=change) if change != "born":
                    veiled = [event.who] if event.who else truth.state.cast.scan()
                    yield from every(*map(truth.index.about, veiled))
