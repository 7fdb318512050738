"""The register of rulings, challenges, forced entries, house rules and fixes."""

from collections.abc import Iterator

from projections.narration import account, sentence
from projections.narration.names import Names
from projections.page import Page, Row, listing
from projections.reports.search import searchable
from projections.reports.sessions import Focus
from tracker.domain.entry import Entry
from tracker.domain.events import Event, register
from tracker.domain.events.entries import EntryFixed
from tracker.domain.house import HOUSE_RULES
from tracker.reading.view import View

KINDS: dict[type[Event], str] = {
    register.RulingMade: "ruling",
    register.ReasonGiven: "ruling",
    register.RuleWaived: "forced",
    register.HouseRuleSet: "house-rule",
    register.EntryChallenged: "challenge",
    register.EntryUpheld: "verdict",
    register.EntryOverturned: "verdict",
    EntryFixed: "fix",
}
STATUSES = ("stands", "open", "challenged", "upheld", "overturned", "replaced", "undone")


def register_rows(view: View, entries: list[Entry]) -> Iterator[tuple[Entry, Row]]:
    names = Names(view)
    for entry in entries:
        for event in entry.events:
            if type(event) in KINDS:
                head = entry.head
                yield (
                    entry,
                    {
                        "entry": entry.number,
                        "kind": KINDS[type(event)],
                        "status": _status(view, entry, event),
                        "on": getattr(event, "on", 0) or None,
                        "by": head.author,
                        "date": head.time[:10],
                        "what": _what(entry, event, names),
                        "command": head.line,
                        "secret": entry.secret,
                    },
                )


def _what(entry: Entry, event: Event, names: Names) -> str:
    if isinstance(event, register.ReasonGiven):
        return account(entry, names)
    return sentence(event, names)


def _status(view: View, entry: Entry, event: Event) -> str:
    state = view.state
    if entry.undone:
        return "undone"
    if isinstance(event, register.EntryChallenged):
        later = (
            e for e in view.corrected_among(view.referring_to(event.on)) if e.place > entry.place
        )
        verdicts = (v for e in later for v in e.events if KINDS.get(type(v)) == "verdict")
        return next((v.status() for v in verdicts if isinstance(v, register.EntryJudged)), "open")
    verdict = state.verdicts.find(entry.number)
    if not verdict and isinstance(event, register.RulingMade) and event.on:
        # To overturn an entry is to overturn what was ruled on it before.
        on_subject = state.verdicts.find(event.on)
        if on_subject and on_subject.status == "overturned" and on_subject.entry > entry.place:
            verdict = on_subject
    if verdict:
        return verdict.status
    if (
        isinstance(event, register.HouseRuleSet)
        and state.scene.rules[event.key].entry != entry.number
    ):
        return "replaced"
    return "stands"


def rulings(view: View, focus: Focus, kind: str, status: str, text: str, latest: int) -> Page:
    entries = list(view.corrected_with(*(kind for kind in KINDS if kind is not EntryFixed)))
    entries += view.recorded_among(view.state.marks.each("fix"))
    entries = sorted(filter(focus.within, entries), key=lambda entry: entry.place)
    wanted, rows = searchable(text).split(), []
    for entry, row in register_rows(view, entries):
        if kind not in ("", row["kind"]) or status not in ("", row["status"]):
            continue
        # A ruling is also about whatever its entry was about.
        related = (
            [entry, view.entry(row["on"])] if row["on"] and (wanted or focus.subjects) else [entry]
        )
        said = searchable(" ".join([row["what"], *(e.head.line for e in related)]))
        if any(map(focus.concerns, related)) and all(word in said for word in wanted):
            rows.append(row)
    columns = "entry", "kind", "status", "by", "what"
    return listing(rows, *columns, empty="No rulings match.", latest=latest)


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
