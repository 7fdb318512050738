"""The rolls that the tool made and that do not count: undone, struck or replaced."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from projections.indexes.index import every
from tracker.domain.dice import Effect, Roll
from tracker.domain.entry import Entry
from tracker.domain.events.disputes import BacklashRolled
from tracker.domain.events.rolls import AttackLanded, CheckRolled, DiceRolled
from tracker.reading.view import View

_ROLLS = CheckRolled, DiceRolled, AttackLanded, BacklashRolled


class Faces(NamedTuple):
    by_tool: bool
    shown: tuple[int, ...]


class Throw(NamedTuple):
    """Dice, and what for: the type of event, whose roll it was, and its purpose."""

    dice: Roll | Effect
    reason: tuple[str, int, str]


def throws(entry: Entry) -> Iterator[Throw]:
    for event in entry.events:
        match event:
            case CheckRolled():
                yield Throw(event.roll, (event.tag, event.who, event.purpose))
            case DiceRolled():
                yield Throw(event.roll, (event.tag, event.who, event.dice))
            case AttackLanded() if event.effect:
                yield Throw(event.effect, (event.tag, event.who, ""))
            case BacklashRolled():
                yield Throw(event.roll, (event.tag, event.platform, ""))


def thrown_away(view: View) -> Iterator[tuple[Entry, Entry | None]]:
    """Each version of an entry with such a roll, and the next that was rolled for the same."""
    lost = [old for number in view.corrected_or_undone() for old in _lost_in(view, number)]
    if not lost:
        return
    rolled = defaultdict[tuple[str, int, str], list[Entry]](list)
    reasons = {throw.reason for old in lost for throw in throws(old)}
    since = min(old.number for old in lost)
    numbers = [n for n in every(*(view.index.holding(kind) for kind in _ROLLS)) if n >= since]
    for entry in view.recorded_among(numbers):
        versions = view.versions(entry.number) if view.is_revised(entry.number) else [entry]
        for version in (v for v in versions if v.written == (v.fixed_by or v.number)):
            for reason in reasons.intersection(throw.reason for throw in throws(version)):
                rolled[reason].append(version)
    for made in rolled.values():
        made.sort(key=lambda version: version.written)
    for old in lost:
        following = [_first_after(rolled[throw.reason], old) for throw in throws(old)]
        following += [new for new in view.versions(old.number) if _rolls_anew(new, old)]
        yield old, min(filter(None, following), key=lambda new: new.written, default=None)


def _rolls_anew(new: Entry, old: Entry) -> bool:
    """Whether a later wording of an entry has dice of its own, whatever they are for."""
    kept = {_faces(throw.dice) for throw in throws(old)}
    return new.written > old.written and any(_faces(t.dice) not in kept for t in throws(new))


def _first_after(made: list[Entry], old: Entry) -> Entry | None:
    later = bisect_right(made, old.written, key=lambda version: version.written)
    return made[later] if later < len(made) else None


def _lost_in(view: View, number: int) -> Iterator[Entry]:
    standing = next(view.corrected_among([number]), None)
    accounted = _owned(standing) if standing else set()
    for version in view.versions(number):
        # A merge gives a roll another owner with no new wording, and sheds nothing.
        worded_so = standing and standing.written == version.written
        kept = {faces for faces, _ in accounted} if worded_so else set()
        rolled = {
            (faces, who) for faces, who in _owned(version) if faces.by_tool and faces not in kept
        }
        if not rolled <= accounted:
            accounted |= rolled
            yield version


def _owned(entry: Entry) -> set[tuple[Faces, int]]:
    return {(_faces(throw.dice), throw.reason[1]) for throw in throws(entry)}


def _faces(dice: Roll | Effect) -> Faces:
    """The same dice may be added up anew."""
    return Faces(dice.by_tool, dice.faces)
