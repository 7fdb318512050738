"""Finding the tool's rolls that an undo or a fix discarded, and what was rolled in their place."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from projections.indexes.index import every
from tracker.domain.entry import Entry
from tracker.domain.events.base import kinds_with_dice, throws
from tracker.reading.view import View


class _Faces(NamedTuple):
    by_tool: bool
    shown: tuple[int, ...]


def discarded_rolls(view: View) -> Iterator[tuple[Entry, Entry | None]]:
    """Each version of an entry whose tool roll was discarded, and the roll that came in its place.

    That is the next roll by the same character for the same purpose, or None if there was none.
    """
    lost = [
        old for number in view.corrected_or_undone() for old in _discarded_versions(view, number)
    ]
    if not lost:
        return
    rolled = defaultdict[tuple[int, str], list[Entry]](list)
    reasons = {reason for old in lost for reason in _owners_and_purposes(old)}
    since = min(old.number for old in lost)
    numbers = [n for n in every(*map(view.index.holding, kinds_with_dice())) if n >= since]
    for entry in view.recorded_among(numbers):
        versions = view.versions(entry.number) if view.is_revised(entry.number) else [entry]
        for version in versions:
            if version.is_decided_again:
                continue
            for reason in reasons.intersection(_owners_and_purposes(version)):
                rolled[reason].append(version)
    for made in rolled.values():
        made.sort(key=lambda version: version.written)
    for old in lost:
        following = [_first_after(rolled[reason], old) for reason in _owners_and_purposes(old)]
        following += [new for new in view.versions(old.number) if _rolls_anew(new, old)]
        yield old, min(filter(None, following), key=lambda new: new.written, default=None)


def _rolls_anew(new: Entry, old: Entry) -> bool:
    """Whether a later wording of an entry has dice of its own, whatever they are for."""
    kept = {faces for faces, _ in _owned_rolls(old)}
    return new.written > old.written and any(faces not in kept for faces, _ in _owned_rolls(new))


def _first_after(made: list[Entry], old: Entry) -> Entry | None:
    """The first of these versions, sorted by when they were written, that came after `old`."""
    later = bisect_right(made, old.written, key=lambda version: version.written)
    return made[later] if later < len(made) else None


def _discarded_versions(view: View, number: int) -> Iterator[Entry]:
    """The versions of an entry that hold a tool roll which the standing version lacks."""
    standing = next(view.corrected_among([number]), None)
    accounted = _owned_rolls(standing) if standing else set()
    for version in view.versions(number):
        # A merge gives a roll another owner with no new wording, and discards no dice.
        worded_so = standing and standing.written == version.written
        kept = {faces for faces, _ in accounted} if worded_so else set()
        rolled = {
            (faces, who)
            for faces, who in _owned_rolls(version)
            if faces.by_tool and faces not in kept
        }
        if version.discarded_roll or not rolled <= accounted:
            accounted |= rolled
            yield version


def _owners_and_purposes(entry: Entry) -> list[tuple[int, str]]:
    """The owner and purpose of each roll in an entry."""
    return [(throw.owner, throw.purpose) for throw in throws(entry.events)]


def _owned_rolls(entry: Entry) -> set[tuple[_Faces, int]]:
    """Each roll in an entry with its owner.

    A roll is known by its faces and not its total, since a fix may add up the same dice anew.
    """
    return {
        (_Faces(throw.dice.by_tool, throw.dice.faces), throw.owner)
        for throw in throws(entry.events)
    }
