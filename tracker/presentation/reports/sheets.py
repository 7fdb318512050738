"""A character's sheet, laid out."""

from collections.abc import Iterable, Iterator
from itertools import islice

from msgspec.structs import asdict

from projections.models.sheet import NamedReaction, Scores, Sheet
from tracker.domain.entry import Entry
from tracker.domain.events.register import NoteTaken
from tracker.domain.fields import SHEET_FIELDS
from tracker.domain.records import BROKEN, SKILLS
from tracker.presentation import page
from tracker.presentation.narration import account
from tracker.presentation.narration.characters import BARRED, role
from tracker.presentation.narration.names import Names
from tracker.presentation.narration.register import later_notes
from tracker.presentation.page import (
    Block,
    Heading,
    Line,
    Page,
    Row,
    Table,
    plain,
    section,
    unlisted,
)
from tracker.presentation.reports.hidden import kept_from_players, visibility_fields
from tracker.presentation.reports.hints import owed_rolls
from tracker.presentation.reports.mentions import Mentions
from tracker.presentation.reports.open_notes import OpenNotes
from tracker.reading.view import View

_EFFECTS = ("recovers no sway", "a penalty on every check", "cannot act")
_LATEST = 10
_FEW = 3
_MOST_OPEN = 5
_TALLIES = "doubt", "agony", "infamy"
_WORDED = {
    "name",
    "kind",
    "size",
    "impression",
    "condition",
    "eliminated",
    "retired",
    "influence",
    "control",
    "wit",
    "cost",
    *SKILLS,
    "sway",
    "status",
    "rank",
    "range",
    "trouble",
    *_TALLIES,
    "resolve",
    "grit",
    "languages",
    "modifiers",
}
"""The fields that have a wording here. Any other gets a line under its own name."""


def bubbles(sway: int, full: int) -> str:
    """Sway as filled and empty circles, in groups of five."""
    row = ("●" * sway + "○" * (full - sway))[:100]
    return " ".join(row[start : start + 5] for start in range(0, len(row), 5))


def sheet(view: View, who: int, everything: bool = False) -> Page:
    model = view.sheet(who, 0 if everything else _LATEST)
    fields = _fields(model)
    scores = model.scores
    still_open = OpenNotes.of(view, 0 if everything else _MOST_OPEN, naming=who)
    data: Row = fields | {
        "open": still_open.rows(),
        "open_count": len(still_open.entries) + still_open.earlier,
        "commitments": [asdict(course) for course in model.commitments],
        "owed": list(owed_rolls(view.state, Names(view), who)),
        "counters": scores and _counters(scores),
        "reactions_met": scores and [asdict(one) for one in model.reactions_met],
        "reactions_held": scores and [asdict(one) for one in model.reactions_held],
    }
    facts = {
        "Impression": model.impression,
        "Reminder": model.reminder,
        "Side": model.side,
    }
    if scores:
        facts |= _scores(model, scores) | _ties(model)
    else:
        facts |= {"Condition": model.condition, "Scores": "hidden"}
    kind = role(model.kind, model.size, model.follows)
    recent = model.commitments if everything else model.commitments[-_FEW:]
    bound = "Bound by" + unlisted(fields["commitments_count"] - len(recent))
    notes = list(islice(_notes_on(view, who), _FEW))[::-1] if view.referee else []
    names = Names(view)
    told = [
        Line(account(note, names) + later_notes(note, names), f"#{note.number}") for note in notes
    ]
    if view.referee:
        data["notes"] = [
            {"entry": note.number, "what": line.text}
            for note, line in zip(notes, told, strict=True)
        ]
    # An oath's dispute and platform have the same name, which is shown once.
    courses = [
        (
            course.dispute,
            "" if course.platform == course.dispute else course.platform,
            course.intent,
        )
        for course in recent
    ]
    blocks: list[Block] = [
        Heading(f"{model.name}, {kind}" + (", retired" if model.retired else "")),
        *kept_from_players(view, _named_on(view, model)),
        Table((), [fact for fact in facts.items() if fact[1]]),
        *section("Counters", _counter_table(data["counters"] or [])),
        *section("Owed", page.table(data["owed"], "entry", "kind", "needs", "command")),
        *section(bound, Table(("dispute", "platform", "intent"), courses)),
        *section("Still open" + unlisted(still_open.earlier), *still_open.lines()),
        *section("Latest notes", *told),
    ]
    return Page(data, blocks, [fields])


def _notes_on(view: View, who: int) -> Iterator[Entry]:
    """The notes that name a character, the latest first, without those that are still open."""
    mentions = Mentions.of(view, [who])
    still_open = set(view.open_notes())
    saying = view.index.saying([list(mentions.spellings[who])])
    others = ((last, list(set(numbers) - still_open)) for last, numbers in saying)
    for entry in view.latest(others):
        if entry.holds(NoteTaken) and who in mentions.subjects(entry):
            yield entry


def _named_on(view: View, model: Sheet) -> Iterator[int]:
    """The character, and whoever and whatever else their sheet names."""
    yield model.id
    names = [*model.remembered_by, *model.remembers, *model.courted, model.follows or model.name]
    names += [one.name for one in (*model.reactions_met, *model.reactions_held)]
    names += [course.dispute for course in model.commitments]
    yield from (record.id for record in map(view.state.named, names) if record)


def _fields(model: Sheet) -> Row:
    """A sheet as one flat row, in which what is hidden is None.

    A counter whose name is one of the `prevailing` columns moves to "counter: NAME".
    """
    scores = model.scores
    earlier = model.earlier
    fields: Row = dict.fromkeys(SHEET_FIELDS) | dict(model.fields)
    prevailing = {
        "follows": model.follows,
        "reminder": model.reminder or None,
        "language_slots": scores and scores.control,
        "personality": scores and scores.personality,
        "remembered_by": scores and list(model.remembered_by),
        "remembered_by_count": scores and len(model.remembered_by) + earlier["remembered_by"],
        "commitments_count": len(model.commitments) + earlier["commitments"],
    }
    fields |= prevailing | {f"counter: {key}": fields[key] for key in prevailing if key in fields}
    further = {
        "side": model.side,
        "remembers": scores and list(model.remembers),
        "courted": scores and list(model.courted),
        **visibility_fields(model.veil),
    }
    return fields | {name: value for name, value in further.items() if name not in fields}


def _scores(model: Sheet, scores: Scores) -> dict[str, str]:
    fields = model.fields
    effects = "; ".join(_EFFECTS[: min(scores.trouble, BROKEN)])
    trouble = f"{scores.trouble}, {model.condition}" + (f": {effects}" if effects else "")
    free = scores.control - len(fields["languages"])
    sway = f"{bubbles(scores.sway, scores.full_sway)} {scores.sway} of {scores.full_sway}"
    sway += f" (also rank{', status' if scores.status is None else ''} and follower range)"
    counted = scores.personality and model.kind not in ("player", "personality")
    others = (name for name in SHEET_FIELDS if name not in _WORDED)
    return {
        "Influence": f"{scores.influence}: control and wit {scores.wit}, cost {fields['cost']}",
        "Skills": ", ".join(f"{skill} {fields[skill]}" for skill in SKILLS),
        "Sway": sway.strip() if scores.sway or scores.full_sway else "",
        "Status": plain(scores.status),
        "In a dispute": "counts as a personality" if counted else "",
        "Trouble": trouble if model.condition != "steady" else "",
        "Resolve": f"{scores.resolve}, {'with' if fields['grit'] else 'no'} grit",
        "Tallies": ", ".join(f"{tally} {fields[tally]}" for tally in _TALLIES if fields[tally]),
        "Languages": plain(fields["languages"]) + (f" (room for {free} more)" if free > 0 else ""),
        "Modifiers": "; ".join(fields["modifiers"]),
        **{name.replace("_", " ").capitalize(): plain(fields[name]) for name in others},
    }


def _ties(model: Sheet) -> dict[str, str]:
    """The lines of a sheet on other characters: reactions, impressions and courting."""
    more = {name: unlisted(number) for name, number in model.earlier.items()}
    more["courted"] = " (and earlier ones: add --all)" if model.earlier["courted"] else ""
    return {
        "Reactions met": _reactions(model.reactions_met, "with") + more["reactions_met"],
        "Reacts": _reactions(model.reactions_held, "for") + more["reactions_held"],
        "Remembered by": plain(model.remembered_by) + more["remembered_by"],
        "Remembers": plain(model.remembers) + more["remembers"],
        "Has courted": plain(model.courted) + more["courted"],
    }


def _reactions(reactions: Iterable[NamedReaction], way: str) -> str:
    return "; ".join(
        f"{'bonus' if one.bonus else 'penalty'} {way} {one.name}: {one.reason}"
        + (BARRED if one.barred else "")
        for one in reactions
    )


def _counters(scores: Scores) -> list[Row]:
    return [
        {"counter": name, "value": value, "latest": scores.changes[name]}
        for name, value in scores.counters.items()
    ]


def _counter_table(counters: list[Row]) -> Table:
    rows = []
    for row in counters:
        latest = ", ".join(f"{change:+} (#{entry})" for entry, change in row["latest"])
        rows.append([row["counter"], row["value"], latest])
    return Table(("counter", "value", "latest changes"), rows)
