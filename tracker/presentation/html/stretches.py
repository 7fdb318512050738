"""A stretch of the story: each entry's caption, and the cards as they change along it."""

from bisect import bisect
from collections.abc import Callable, Container, Iterable, Iterator

from msgspec import Struct

from projections.indexes.index import every_between
from tracker.domain.entry import Entry
from tracker.domain.events.entries import EntriesUndone
from tracker.presentation.html.captions import Caption, Link, caption, typed_in
from tracker.presentation.html.corrections import account_of_change
from tracker.presentation.html.tracks import Changes, Tracks
from tracker.presentation.narration import account
from tracker.presentation.narration.names import Names
from tracker.presentation.reports.focus import Filter
from tracker.presentation.reports.replay import Scope
from tracker.reading.view import Frame, View


class Stretch(Struct):
    """The captions and card changes of the places `first` to `last`. It can be shown alone."""

    first: int
    last: int
    frames: list[Caption]
    sheets: Changes
    disputes: Changes


def stretch(
    view: View,
    scope: Scope,
    frames: Iterable[Frame],
    tracks: Tracks,
    tell: Callable[[Entry, Names], str] = account,
    remarked: Container[int] | None = None,
    focus: Filter | None = None,
) -> Stretch:
    """Build the stretch for these frames.

    If `remarked` is given, notes and verdicts are looked up only for the entries in it. With a
    `focus`, which knows every name in the cast, each caption also says whom its entry names.
    """
    present = Names(view)
    captions = list[Caption]()
    for moment, frame in enumerate(frames):
        entry = frame.entry
        names = present.at(entry)
        what = tell(entry, names)
        if entry.struck:
            what = account_of_change(entry, names)
        is_remarked = remarked is None or entry.number in remarked or bool(entry.fixed_by)
        told = caption(entry, what, names, is_remarked)
        if is_remarked:
            told.marks += _verdicts(view, entry)
        told.who, told.dispute = tracks.note(moment, frame, frame.watched(scope.dispute), names)
        if focus and typed_in(entry):
            told.named = sorted(focus.mentions.subjects(entry).difference(entry.head.about))
        captions.append(told)
    if captions and tracks.unbroken:
        _mention_corrections(view, scope, captions)
    return Stretch(scope.first, scope.last, captions, *tracks.changes())


def _verdicts(view: View, entry: Entry) -> Iterator[Link]:
    """Marks for a challenge or verdict on an entry, and for one on the fix that corrected it."""
    verdicts = view.state.verdicts
    if verdict := verdicts.find(entry.number):
        yield Link(entry.number, verdict.status)
    if entry.fixed_by not in (0, entry.number) and (verdict := verdicts.find(entry.fixed_by)):
        yield Link(entry.number, f"fix {verdict.status}")


def _mention_corrections(view: View, scope: Scope, captions: list[Caption]) -> None:
    """Add each undo and fix to the `asides` of the caption that it was recorded after."""
    fixes = [fix for fix in view.fixes(scope.first, scope.last) if not fix.undone]
    names = Names(view)
    for entry in sorted([*fixes, *_standing_undos(view, scope)], key=lambda one: one.number):
        after = bisect(captions, entry.number, key=lambda told: told.place or told.entry)
        captions[max(after - 1, 0)].asides.append(
            Link(entry.number, account_of_change(entry, names))
        )


def _standing_undos(view: View, scope: Scope) -> Iterable[Entry]:
    """The undos in a scope that still stand. Of several for one entry, only the latest can."""
    numbers = every_between(view.index.holding(EntriesUndone), scope.first, scope.last)
    undos = view.recorded_among(numbers)
    taking = {event.entries[0]: undo for undo in undos for event in undo.of(EntriesUndone)}
    return [taking[entry.number] for entry in view.recorded_among(taking) if entry.undone]
