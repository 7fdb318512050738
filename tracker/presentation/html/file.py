"""The page as one self-contained file. A long one is written in parts that stand alone."""

from collections.abc import Iterable
from typing import NamedTuple

import msgspec
from msgspec.json import encode
from msgspec.structs import replace

from tracker.presentation.html.document import document, plain_story
from tracker.presentation.html.finding import folding
from tracker.presentation.html.sheets import sheets_of_a_file
from tracker.presentation.html.stretches import Stretch, stretch
from tracker.presentation.html.tracks import Tracks, is_unbroken, tracks_of
from tracker.presentation.html.whys import BUNDLE, Bundles
from tracker.presentation.narration.names import Names
from tracker.presentation.page import entries
from tracker.presentation.reports.focus import Filter
from tracker.presentation.reports.query import aliases
from tracker.presentation.reports.replay import Scope, frames
from tracker.reading.view import View

PART = 4 * BUNDLE


class FilePart(NamedTuple):
    """One part of the file. `stretch` and `whys` are JSON, and `letters` its text's characters."""

    length: int
    stretch: bytes
    whys: bytes
    plain: str
    letters: set[str]
    cast: set[int]


class FileWriter:
    """Writes the parts of one scope, in any order."""

    def __init__(self, view: View, scope: Scope) -> None:
        self._view = view
        self._scope = scope
        self._focus = Filter(view)
        self._remarked = view.referred_to().union(view.corrected_or_undone())
        self._step = PART if is_unbroken(scope) else max(scope.last, 1)
        self.starts = range(scope.first, max(scope.first, scope.last) + 1, self._step)

    def part(self, first: int) -> FilePart:
        view = self._view
        whole = self._scope
        whys = Bundles(self._remarked)
        scope = replace(whole, first=first, last=min(first + self._step - 1, whole.last))
        tracks = tracks_of(view, scope) if first == whole.first else Tracks()
        told = stretch(
            view, scope, frames(view, scope), tracks, whys.keep, self._remarked, self._focus
        )
        # What is no part of the story still has a why: fixes, undos, and what they took back.
        untold = {mark.entry for frame in told.frames for mark in frame.marks}
        if tracks.unbroken:
            untold.update(range(scope.first, scope.last + 1))
        names = Names(view)
        for entry in view.recorded_among(sorted(untold - {frame.entry for frame in told.frames})):
            standing = view.entry(entry.number) if view.is_revised(entry.number) else entry
            if not standing.hidden:
                whys.keep(standing, names)
        packed = encode(whys.packed(deflate=len(self.starts) > 1))
        plain = plain_story(told)
        cast = set(told.sheets)
        return FilePart(len(told.frames), encode(told), packed, plain, _letters(told), cast)


def replay_page(view: View, scope: Scope, parts: Iterable[FilePart]) -> str:
    parts = list(parts)
    source = "Replay" if view.campaign == scope.title else view.campaign
    cast = sorted({who for part in parts for who in part.cast})
    data = {
        "sheets": sheets_of_a_file(view, scope, cast),
        "aliases": [sorted(names) for names in aliases(view.corrected_until(scope.last)).values()],
        "stretches": [msgspec.Raw(part.stretch) for part in parts],
        "whys": [msgspec.Raw(part.whys) for part in parts],
        "bundle": BUNDLE,
        "folding": folding(letter for part in parts for letter in part.letters),
    }
    eyebrow = f"{source} · {entries(sum(part.length for part in parts))}"
    plain = "".join(part.plain for part in parts)
    return document(scope.title, eyebrow, plain, data, _warning(view))


def _letters(told: Stretch) -> set[str]:
    texts = [change.get("name", "") for track in told.sheets.values() for _, change in track]
    texts += [frame.what + frame.words for frame in told.frames]
    return set("".join(text for text in texts if not text.isascii()))


def _warning(view: View) -> str:
    if view.referee:
        return "Referee’s copy. This page holds secrets: do not give it to players."
    if player := view.audience.player:
        return f"{Names(view)(player)}’s copy. It holds the secrets that were told to them."
    return ""
