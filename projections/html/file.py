"""The page as one self-contained file."""

from projections.html.document import document
from projections.html.finding import folding
from projections.html.stretches import Stretch, stretch
from projections.html.tracks import tracks_of
from projections.html.whys import BUNDLE, Bundles
from projections.narration.names import Names
from projections.page import entries
from projections.reports.replay import Scope, frames
from tracker.reading.view import View


def replay_page(view: View, scope: Scope) -> str:
    whys, tracks = Bundles(view), tracks_of(view, scope)
    told = stretch(view, scope, frames(view, scope), tracks, whys.keep)
    # What is no part of the story still has a why: fixes, undos, and what they took back.
    untold = {link.entry for frame in told.frames for link in (*frame.marks, *frame.undos)}
    if tracks.unbroken:
        untold.update(range(scope.first, scope.last + 1))
    names = Names(view)
    for entry in view.recorded_among(sorted(untold - {frame.entry for frame in told.frames})):
        if not entry.hidden:
            whys.keep(view.entry(entry.number) if view.is_revised(entry.number) else entry, names)
    data = {"whys": whys.packed(), "bundle": BUNDLE, "folding": folding(_searched(told))}
    source = "Replay" if view.campaign == scope.title else view.campaign
    eyebrow = f"{source} · {entries(len(told.frames))}"
    return document(scope.title, eyebrow, told, data, warning=_warning(view))


def _searched(told: Stretch) -> list[str]:
    names = [change.get("name", "") for track in told.sheets.values() for _, change in track]
    return names + [frame.what + frame.words for frame in told.frames]


def _warning(view: View) -> str:
    if view.referee:
        return "Referee’s copy. This page holds secrets: do not give it to players."
    if player := view.audience.player:
        return f"{Names(view)(player)}’s copy. It holds the secrets that were told to them."
    return ""
