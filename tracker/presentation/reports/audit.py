"""What an audit found, the entries that rest on the referee's word, and discarded rolls."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from projections.indexes.index import every
from tracker.domain.entry import Entry
from tracker.domain.events.base import kinds_with_dice, throws
from tracker.domain.events.losses import CampaignRescued, findings
from tracker.domain.events.register import RuleWaived
from tracker.domain.state import Roster
from tracker.presentation.narration import account
from tracker.presentation.narration.names import Names
from tracker.presentation.page import Block, Line, Page, Row, entries, section, table, unlisted
from tracker.presentation.reports.fixes import contrast
from tracker.presentation.reports.rulings import open_challenges
from tracker.reading.view import View

_LISTED = 30
_TITLES = {
    "differing": "Not what the rules give",
    "lost": "Lost or changed in a rescue",
    "forced": "Forced",
    "hand_set": "Set by hand",
    "challenged": "Open challenges",
    "rerolled": "Tool rolls thrown away or replaced",
}


def _row(entry: Entry, what: str) -> Row:
    return {"entry": entry.number, "by": entry.head.author, "what": what}


def _difference(view: View, entry: Entry, other: Entry, names: Names) -> Row:
    entry = view.show(entry)
    other = view.show(other)
    was, instead = contrast(entry, other, names, names)
    if other.struck:
        instead = f"It would be refused. {other.struck}"
    return _row(entry, f"{was} INSTEAD: {instead}")


def audit_report(
    view: View,
    checked: int,
    differing: list[tuple[Entry, Entry]],
    on_trust: list[int],
    everything: bool,
) -> Page:
    names = Names(view)
    found: dict[str, list[Row]] = {key: [] for key in _TITLES}
    found["differing"] = [_difference(view, *pair, names) for pair in differing]
    for entry in view.corrected_among(on_trust):
        if entry.holds(RuleWaived):
            found["forced"].append(_row(entry, account(entry, names)))
        if any(event.hand_set for event in entry.events):
            found["hand_set"].append(_row(entry, account(entry, names)))
    for challenge, _ in open_challenges(view, view.state.rosters.each(Roster.CHALLENGED)):
        found["challenged"].append(_row(challenge, account(challenge, names)))
    for old, new in _thrown_away(view):
        then = f"Then #{new.number}: {account(new, names)}" if new else "It was not rolled again."
        what = "A roll that was taken back." if old.hidden else f"{account(old, names)} {then}"
        found["rerolled"].append(_row(old, what))
    for rescue in view.holding(CampaignRescued, recorded=True):
        for number, fate in findings(rescue.events):
            what = f"{fate.capitalize()} in the rescue of #{rescue.number}."
            found["lost"].append({"entry": number, "by": rescue.head.author, "what": what})
    verdict = f"{len(differing):,} differ from" if differing else "all agree with"
    blocks: list[Block] = [Line(f"{entries(checked)} decided again: {verdict} the rules in force.")]
    for key, title in _TITLES.items():
        blocks += _part(title, found[key], everything)
    rows = [{"finding": key} | row for key in found for row in found[key]]
    data = {"entries": checked, "clean": not differing} | found
    return Page(data, blocks, rows, ("finding", "entry", "by", "what"))


def proposal_report(
    view: View,
    proposed: dict[str, str],
    differing: Iterable[tuple[Entry, Entry]],
    everything: bool,
) -> Page:
    """The entries that would have come out differently under the proposed house rules."""
    # Entries with secrets are left out, since a changed outcome would hint at hidden numbers.
    shown = (pair for pair in differing if view.show(pair[0]).events == pair[0].events)
    shown = (pair for pair in shown if not any(map(view.scores_hidden, pair[0].head.about)))
    names = Names(view)
    rows = [_difference(view, *pair, names) for pair in shown]
    rule = ", ".join(f"{key}={value}" for key, value in proposed.items())
    summary = f"Under {rule}, {entries(len(rows))} would have come out differently."
    blocks: list[Block] = [Line(summary), *_part("Each judged as things stood", rows, everything)]
    return Page({"if": proposed, "changed": rows}, blocks, rows, ("entry", "by", "what"))


def _part(title: str, rows: list[Row], everything: bool) -> list[Block]:
    shown = rows if everything else rows[-_LISTED:]
    return section(title + unlisted(len(rows) - len(shown)), table(shown, "entry", "by", "what"))


class _Faces(NamedTuple):
    by_tool: bool
    shown: tuple[int, ...]


def _thrown_away(view: View) -> Iterator[tuple[Entry, Entry | None]]:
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
            if version.written != (version.fixed_by or version.number):
                continue  # A fix of another entry only decided it again.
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
