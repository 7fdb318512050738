"""What differs between two states: for `diff`, recaps and the preview of a fix."""

from collections.abc import Iterable, Iterator

from tracker.domain.fields import SHEET_FIELDS, dispute_fields, platform_fields, sheet_fields
from tracker.domain.rulebook import HOUSE_RULES
from tracker.domain.state import OwnRoster, State
from tracker.domain.visibility import SEEN_BY_ALL
from tracker.presentation.narration.names import Names
from tracker.presentation.page import Page, Row, listing
from tracker.presentation.reports.hidden import kept_from_players
from tracker.reading.view import View

_IMPLIED = ("rank", "range", "cost", "wit", "eliminated")


def _facts(state: State, subject: int, names: Names) -> Row:
    """The fields of a character or dispute that are compared. Empty if it does not exist."""
    if (character := state.cast.find(subject)) and names.view.scores_hidden(subject):
        return {field: SHEET_FIELDS[field](character) for field in SEEN_BY_ALL}
    if character:
        facts = {
            key: value for key, value in sheet_fields(character).items() if key not in _IMPLIED
        }
        return facts | {
            "status": character.status,
            "follows": names(character.follows) if character.follows else None,
            "owes": sum(1 for _ in state.owing("trouble", subject)),
            "remembered by": [
                names(who) for who in state.rosters.each(OwnRoster.REMEMBERED_BY.of(subject))
            ],
        }
    if not (dispute := state.disputes.find(subject)):
        return {}
    facts = dispute_fields(state, dispute)
    for platform in dispute.platforms.values():
        fields = platform_fields(platform) | {"intent": platform.intent}
        facts |= {f"{platform.name} {key}": value for key, value in fields.items() if key != "name"}
    for who, seat in dispute.seats.items():
        side = dispute.platforms[seat.platform].name if seat.platform else "observing"
        facts[f"{names(who)} side"] = side
        facts[f"{names(who)} stance"] = seat.stance if dispute.winner else None
    return facts


def changes(before: State, after: State, subjects: Iterable[int], names: Names) -> Iterator[Row]:
    """A row for each field of these subjects, and each house rule, that differs."""
    for subject in subjects:
        was = _facts(before, subject, names)
        now = _facts(after, subject, names)
        name = now.get("name") or was.get("name")
        if bool(was) != bool(now):
            yield _change(name, "exists", bool(was), bool(now))
            was = {}
            now = {field: now[field] for field in _headline_fields(now)}
        for field in was | now:
            old = was.get(field)
            new = now.get(field)
            if old != new and (old or new):
                yield _change(name, field, old, new)
    for key in HOUSE_RULES:
        if before.scene.rule(key) != after.scene.rule(key):
            yield _change("house rule", key, before.scene.rule(key), after.scene.rule(key))


def _headline_fields(facts: Row) -> tuple[str, ...]:
    """The few fields that are listed for a character or dispute that is new."""
    if "size" in facts:
        return ("sway", "trouble") if "influence" in facts else ("condition",)
    return ("state", "winner") if facts else ()


def _change(name: object, field: str, before: object, after: object) -> Row:
    return {"name": name, "field": field, "before": before, "after": after}


def diff(earlier: View, later: View) -> Page:
    before = earlier.state
    after = later.state
    subjects = earlier.changed_until(later)
    latest = max(earlier, later, key=lambda view: view.last)
    rows = list(changes(before, after, subjects, Names(latest)))
    page = listing(rows, "name", "field", "before", "after", empty="Nothing changed.")
    page.blocks += kept_from_players(latest, subjects)
    return page
