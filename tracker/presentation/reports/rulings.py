"""The register of rulings, challenges, forced entries, house rules and fixes."""

from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator
from heapq import merge
from itertools import product, takewhile, zip_longest

from projections.indexes.combining import Listing, union
from projections.indexes.index import LazyPostings, Postings, every
from tracker.domain.entry import Entry
from tracker.domain.events import Event, disputes, register
from tracker.domain.events.base import Topic, kinds_under
from tracker.domain.events.entries import EntryFixed
from tracker.domain.events.register import EntryChallenged, EntryJudged
from tracker.domain.rulebook import HOUSE_RULES
from tracker.domain.state import Roster
from tracker.presentation.narration import sentence, sentences
from tracker.presentation.narration.names import Names
from tracker.presentation.page import Page, Row, listing, marked, newest
from tracker.presentation.reports.focus import Filter
from tracker.presentation.reports.query import Query
from tracker.presentation.reports.sessions import Days, dated_listing
from tracker.reading.view import View
from tracker.secrecy.audience import REFEREE, Audience

KINDS = Topic.RULING, Topic.FORCED, Topic.HOUSE_RULE, Topic.CHALLENGE, Topic.VERDICT, Topic.FIX
STATUSES = "stands", "open", "challenged", "upheld", "overturned", "replaced", "unneeded", "undone"
_REMARKS = register.RulingMade, EntryJudged, EntryFixed
_VERDICTS = {"upheld": register.EntryUpheld, "overturned": register.EntryOverturned}
_ONLY_KIND: dict[str, type[Event]] = {
    "replaced": register.HouseRuleSet,
    "unneeded": register.RulingUnneeded,
    "undone": EntryFixed,
}
"""The statuses that only one kind of event can have."""


class Register:
    """Turns entries into rows of the register, each with its present status."""

    def __init__(self, view: View) -> None:
        self._view = view
        self._names = Names(view)
        self._days = Days(view)
        self._verdicts: dict[int, list[tuple[int, str]]] = {}

    def rows(self, entry: Entry) -> Iterator[Row]:
        for event in entry.events:
            if event.topic in KINDS:
                names = self._names.at(entry)
                whole = isinstance(event, register.ReasonGiven)
                what = sentences(entry.events, names) if whole else sentence(event, names)
                yield {
                    "entry": entry.number,
                    "kind": event.topic,
                    "status": self.status(entry, event),
                    "on": (event.on or None) if isinstance(event, _REMARKS) else None,
                    "by": entry.head.author,
                    "date": entry.head.time[:10],
                    "what": marked(what, entry.secrecy),
                    "command": entry.head.line,
                    "secret": entry.secret,
                } | self._days.fields(entry)

    def _verdicts_on(self, on: int) -> list[tuple[int, str]]:
        """The place and status of each verdict on an entry, in order."""
        if on not in self._verdicts:
            self._verdicts[on] = sorted(
                (entry.place, event.status)
                for entry in self._view.remarks_on(on)
                for event in entry.events
                if isinstance(event, register.EntryUpheld | register.EntryOverturned)
            )
        return self._verdicts[on]

    def status(self, entry: Entry, event: Event) -> str:
        state = self._view.state
        if entry.undone:
            return "undone"
        if isinstance(event, register.RulingUnneeded):
            return "unneeded"
        if isinstance(event, EntryChallenged):
            verdicts = self._verdicts_on(event.on)
            later = bisect_right(verdicts, entry.place, key=lambda verdict: verdict[0])
            return verdicts[later][1] if later < len(verdicts) else "open"
        verdict = state.verdicts.find(entry.number)
        if not verdict and isinstance(event, register.RulingMade) and event.on:
            # To overturn an entry is to overturn what was ruled on it before.
            on_subject = state.verdicts.find(event.on)
            if on_subject and on_subject.status == "overturned" and on_subject.entry > entry.place:
                verdict = on_subject
        if verdict:
            return verdict.status
        if isinstance(event, register.HouseRuleSet):
            return "stands" if state.scene.rules[event.key].entry == entry.number else "replaced"
        return "stands"


def rulings(view: View, focus: Filter, kind: str, status: str, text: str, latest: int) -> Page:
    kinds = kinds_under(*(one for one in KINDS if kind in ("", one)))
    kinds = [one for one in kinds if _ONLY_KIND.get(status, one) is one]
    query = Query(view, text)
    wanted = [union(keyword.postings(), view.entrances()) for keyword in query.keywords]
    dispute = next((key for key in focus.subjects if view.state.disputes.find(key)), 0)
    changes = _starts_and_stops(view, dispute)
    for subject in focus.subjects:
        during = [_during(view, changes)] if subject == dispute else []
        wanted.append(union(*Filter(view, subject).postings(), *during))
    narrow = _narrowing(view, [*wanted, *_judged(view, status)])
    holding = (view.index.holding(one) for one in kinds if one is not EntryFixed)
    said = view.latest(*map(narrow, holding))
    fixing = [narrow(view.index.holding(EntryFixed))] if EntryFixed in kinds else []
    fixes = view.latest(*fixing, recorded=True)
    entries = merge(fixes, said, key=lambda entry: entry.place, reverse=True)
    since = takewhile(lambda entry: entry.place >= focus.first, entries)
    rows_of = Register(view).rows
    rest = Filter(view, *set(focus.subjects) - {dispute})

    def fits(entry: Entry, row: Row) -> bool:
        if kind not in ("", row["kind"]) or status not in ("", row["status"]):
            return False
        if not (query.keywords or focus.subjects):
            return True
        # A ruling is also about whatever its entry was about.
        related = [entry, view.entry(row["on"])] if row["on"] else [entry]
        lacking = set.intersection(*(query.lacks(one, one.events) for one in related))
        # One made while the dispute was current concerns it, whatever it names.
        played = bisect_right(changes, entry.place) % 2 == 1
        concerns = (rest if played else focus).concerns
        return not lacking and any(map(concerns, related))

    rows = (
        row
        for entry in filter(focus.within, since)
        for row in reversed(list(rows_of(entry)))
        if fits(entry, row)
    )
    columns = "entry", "kind", "status", "by", "what"
    return dated_listing(newest(rows, latest), *columns, empty="No rulings match.", latest=latest)


def _judged(view: View, status: str) -> list[Postings]:
    """If a status rests on a challenge or a verdict, the entries that may have had one."""
    if status in ("open", "challenged"):
        numbers = list(view.state.rosters.each(Roster.CHALLENGED))
    elif status in _VERDICTS:
        references = view.index.references
        verdicts = every(view.index.holding(_VERDICTS[status]))
        numbers = [on for verdict in verdicts for on in references.get(verdict, ())]
    else:
        return []
    return [iter([(view.last, numbers)])]


def _narrowing(view: View, wanted: list[LazyPostings]) -> Callable[[Postings], Postings]:
    """A function that filters postings by every one of the `wanted` lists.

    An entry passes a list that holds it, or holds an entry that it refers to.
    """
    listings = list(map(Listing, wanted))
    if any(listing.is_empty() for listing in listings):
        return lambda postings: iter(())
    references = view.index.references if listings else {}

    def may_fit(number: int) -> bool:
        related = [number, *references.get(number, ())]
        return all(listing.has_any(related) for listing in listings)

    return lambda postings: ((last, list(filter(may_fit, some))) for last, some in postings)


def _starts_and_stops(view: View, dispute: int) -> list[int]:
    """The places at which a dispute became current and stopped being so, in turn."""
    if not dispute:
        return []
    places: list[int] = []
    for entry in view.corrected_among(view.about(dispute)):
        for event in entry.events:
            begins = event.topic is Topic.OPENING
            ends = isinstance(event, disputes.DisputeHeld | disputes.DisputeStopped)
            if dispute in event.concerns() and (ends if len(places) % 2 else begins):
                places.append(entry.place)
    return places


def _during(view: View, changes: list[int]) -> Postings:
    """The entries that may stand between a dispute's starts and stops, as any fix may."""
    stretches = zip_longest(changes[::2], changes[1::2], fillvalue=view.last)
    numbers = [number for start, stop in stretches for number in range(start, stop + 1)]
    yield view.last, numbers + every(view.index.holding(EntryFixed))


def house_rules(view: View) -> Page:
    scene = view.state.scene
    rows: list[Row] = [
        {
            "key": key,
            "value": scene.rule(key),
            "since": scene.rules[key].entry if key in scene.rules else None,
            "default": rule.default,
            "source": rule.source,
            "decides": rule.decides,
            "others": list(rule.others),
        }
        for key, rule in HOUSE_RULES.items()
    ]
    return listing(rows, "key", "value", "since", "default", "source", "decides", empty="")


def secret_challenges(view: View) -> bool:
    """Whether a challenge waits on a secret that a player was told. The table learns only that."""
    if view.referee or view.audience.player:
        return False
    waiting = view.seen_by(REFEREE).state.rosters.each(Roster.CHALLENGED)
    unseen = (on for on in waiting if not view.sees(on))
    players = view.state.rosters.each(Roster.PLAYERS)
    return any(view.seen_by(Audience(who)).sees(on) for on, who in product(unseen, players))


def open_challenges(
    view: View, challenged: Iterable[int]
) -> Iterator[tuple[Entry, EntryChallenged]]:
    """The challenges to each of these entries since its last verdict."""
    for on in challenged:
        waiting: list[tuple[Entry, EntryChallenged]] = []
        for entry in view.remarks_on(on):
            for event in entry.events:
                if isinstance(event, EntryChallenged) and event.on == on:
                    waiting.append((entry, event))
                elif isinstance(event, EntryJudged) and event.on == on:
                    waiting.clear()
        yield from waiting
