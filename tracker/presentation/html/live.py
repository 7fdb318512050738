"""The live page, and the stretches and news that it is sent afterwards."""

from collections.abc import Iterator
from itertools import islice

from tracker.domain.entry import Entry
from tracker.presentation.html.document import document, plain_story
from tracker.presentation.html.seat import present
from tracker.presentation.html.stretches import Stretch, stretch
from tracker.presentation.html.tracks import Tracks, tracks_of
from tracker.presentation.page import Row
from tracker.presentation.reports.focus import Filter
from tracker.presentation.reports.replay import Scope, frames
from tracker.reading.view import Frame, View

_LATEST = 50
_STRETCH = 120
_NEAR = 500  # Entries this close are cheaper folded together, with those between.


def live_page(view: View, heartbeat: int, longest_challenge: int, history: int) -> str:
    latest = _latest(view)
    now = present(view)
    data = {
        "stretches": [latest],
        "present": now,
        "seat": view.audience.player,
        "referee": view.referee,
        "heartbeat": heartbeat,
        "longest_challenge": longest_challenge,
        "history": history,
        "stretch": _STRETCH,
    }
    warning = "This page holds every secret." if view.referee else ""
    return document(view.campaign, now["reader"], plain_story(latest), data, warning, live=True)


def news(view: View, after: int | None) -> Row:
    """What follows an entry or, if the past may have changed, the `whole` latest stretch."""
    new = []
    if after is not None and view.last - after <= _LATEST:
        new = list(view.recorded(after + 1, view.last))
    whole = not (new and all(map(_only_adds, new)))
    if whole:
        told = _latest(view)
    else:
        scope = Scope("", new[0].number, view.last)
        # Most news is one entry. The state that it left is at hand, and needs no folding.
        added = frames(view, scope) if new[1:] else [Frame(new[0], view.state, {*new[0].concerned})]
        told = stretch(view, scope, added, Tracks(), focus=Filter(view))
    return {"stretch": told, "whole": whole, "present": present(view)}


def _only_adds(entry: Entry) -> bool:
    """Whether an entry leaves all before it as it was, so that a page can just append it.

    A hidden entry never counts as such, or the kind of news sent would hint at what it is.
    """
    looks_back = entry.refers_to or any(event.changes_the_past for event in entry.events)
    return not (entry.hidden or looks_back)


def beside(view: View, around: int, before: int, after: int | None, character: int) -> Stretch:
    """The stretch that a page asks for as its reader scrolls, jumps or follows a character."""
    last = min(before - 1, view.last) if before else view.last
    if after is not None:
        return _between(view, min(after, view.last) + 1, after + _STRETCH)
    if character:
        return _of_character(view, character, last)
    if 0 < around <= view.last:
        # Where a secret was put in the story is secret too.
        place = view.entry(around).place
        return _between(view, place - _STRETCH // 2, place + _STRETCH // 2)
    return _between(view, last - _STRETCH, last)


def _latest(view: View) -> Stretch:
    """The latest stretch. It reaches back past any run of entries that cannot be shown."""
    reach = _LATEST
    while reach < view.last and not any(view.corrected(view.last - reach, view.last)):
        reach *= 2
    return _between(view, view.last - reach, view.last)


def _between(view: View, first: int, last: int) -> Stretch:
    scope = Scope("", max(first, 1), min(last, view.last))
    return stretch(view, scope, frames(view, scope), tracks_of(view, scope))


def _of_character(view: View, who: int, last: int) -> Stretch:
    focus = Filter(view, who)
    story = focus.story() if view.state.cast.find(who) else iter(())
    own = list(islice((entry for entry in story if entry.place <= last), _STRETCH))
    scope = Scope("", own[-1].place if len(own) == _STRETCH else 1, last)
    tracks = Tracks([who], unbroken=False)
    return stretch(view, scope, _frames_among(view, own[::-1]), tracks, focus=focus)


def _frames_among(view: View, entries: list[Entry]) -> Iterator[Frame]:
    runs = list[Scope]()
    only = frozenset(entry.number for entry in entries)
    for entry in entries:
        if runs and entry.place - runs[-1].last <= _NEAR:
            runs[-1].last = entry.place
        else:
            runs.append(Scope("", entry.place, entry.place, only=only))
    return (frame for run in runs for frame in frames(view, run))
