"""A stretch of the story: each entry's caption, and the cards as they change along it."""

from bisect import bisect
from collections.abc import Callable, Container, Iterable
from itertools import takewhile

from msgspec import Struct

from projections.indexes.index import every
from tracker.domain.entry import Entry
from tracker.domain.events.corrections import EntriesUndone
from tracker.presentation.html.captions import Caption, Link, caption, typed_in
from tracker.presentation.html.tracks import Changes, Tracks
from tracker.presentation.narration import account
from tracker.presentation.narration.names import Names
from tracker.presentation.reports.focus import Filter
from tracker.presentation.reports.replay import ReplayFrame, Scope
from tracker.reading.view import View


class Stretch(Struct):
    """It covers the places `first` to `last`, and needs no other stretch to be shown."""

    first: int
    last: int
    frames: list[Caption]
    sheets: Changes
    disputes: Changes


def stretch(
    view: View,
    scope: Scope,
    frames: Iterable[ReplayFrame],
    tracks: Tracks,
    tell: Callable[[Entry, Names], str] = account,
    remarked: Container[int] | None = None,
    focus: Filter | None = None,
) -> Stretch:
    """Given those that were `remarked` on, it looks for a verdict on no other entry.

    With a `focus`, which knows every name in the cast, it finds whom each entry names.
    """
    present, verdicts, captions = Names(view), view.state.verdicts, list[Caption]()
    for moment, frame in enumerate(frames):
        entry = frame.entry
        names = present.at(entry)
        judged = remarked is None or entry.number in remarked
        verdict = verdicts.find(entry.number) if judged else None
        told = caption(entry, tell(entry, names), names, verdict)
        told.who, told.dispute = tracks.note(moment, frame, names)
        if focus and typed_in(entry):
            told.named = sorted(focus.mentions.subjects(entry).difference(entry.head.about))
        captions.append(told)
    if captions and tracks.unbroken:
        _mention_undos(view, scope, captions)
    return Stretch(scope.first, scope.last, captions, *tracks.changes())


def _mention_undos(view: View, scope: Scope, captions: list[Caption]) -> None:
    """What was undone is no part of the story, but a reader can find that it was."""
    chapters = takewhile(lambda found: found[0] >= scope.first, view.index.holding(EntriesUndone))
    numbers, names = [n for n in every(chapters) if scope.first <= n <= scope.last], Names(view)
    for undo in view.recorded_among(numbers):
        if not undo.hidden:
            after = bisect(captions, undo.number, key=lambda told: told.place or told.entry)
            captions[max(after - 1, 0)].undos.append(Link(undo.number, account(undo, names)))
