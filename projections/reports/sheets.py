"""Character sheets, and the cast."""

from projections.narration.characters import role
from projections.narration.names import Names
from projections.page import Block, Heading, Line, Page, Row, Table, listing, plain, section, table
from projections.reports.owed import owed_rolls
from tracker.domain.events.characters import ReminderGiven
from tracker.domain.fields import character_fields, sheet_fields
from tracker.domain.records import BROKEN, SKILLS, Character, Dispute
from tracker.reading.view import View

_EFFECTS = ("recovers no sway", "a penalty on every check", "cannot act")
_LATEST = 10


def bubbles(sway: int, full: int) -> str:
    row = ("●" * sway + "○" * (full - sway))[:100]
    return " ".join(row[start : start + 5] for start in range(0, len(row), 5))


def reminder(view: View, character: Character) -> str:
    """The reminder, if this reader may see it."""
    events = view.entry(character.reminder_entry).events if character.reminder_entry else []
    return next((event.text for event in events if isinstance(event, ReminderGiven)), "")


def course(dispute: Dispute) -> Row:
    """What a dispute's followers are bound to."""
    winner = dispute.platforms[dispute.winner]
    return {"dispute": dispute.name, "platform": winner.name, "intent": winner.intent}


def sheet(view: View, who: int, everything: bool = False) -> Page:
    state, names = view.state, Names(view)
    character, latest = state.cast[who], 0 if everything else _LATEST
    admirers, commitments = list(state.rosters.each(f"remember {who}")), state.commitments(who)
    fields = character_fields(state, character) | {
        "follows": names(character.follows) if character.follows else None,
        "reminder": reminder(view, character) or None,
        "language_slots": character.control,
        "personality": character.counts_as_personality,
        "remembered_by": [names(admirer) for admirer in admirers[-latest:]],
        "remembered_by_count": len(admirers),
        "commitments_count": len(commitments),
    }
    data = fields | {
        "commitments": [course(state.disputes[dispute]) for dispute in commitments[-latest:]],
        "owed": list(owed_rolls(state, names, who)),
        "counters": [
            {"counter": name, "value": counter.value, "latest": counter.latest}
            for name, counter in character.counters.items()
        ],
    }
    return Page(data, _lay_out(character, data), [fields])


def _lay_out(character: Character, data: Row) -> list[Block]:
    kind = role(character.kind, character.size, data["follows"])
    effects = "; ".join(_EFFECTS[: min(character.trouble, BROKEN)])
    free = character.control - len(character.languages)
    facts = {
        "Impression": character.impression,
        "Reminder": data["reminder"],
        "Sway": f"{bubbles(character.sway, character.full_sway)} {character.sway} of "
        f"{character.full_sway}".strip(),
        "Trouble": f"{character.trouble}, {character.condition}" + f": {effects}" * bool(effects),
        "Standing": f"social rank {data['rank']}, status {data['status']}, follower range "
        f"{data['range']}, {'a' if data['personality'] else 'no'} personality in a dispute",
        "Resolve": f"{character.resolve}, {'with' if character.grit else 'no'} grit",
        "Tallies": f"doubt {character.doubt}, agony {character.agony}, infamy {character.infamy}",
        "Languages": plain(character.languages) + f" (room for {free} more)" * (free > 0),
        "Modifiers": "; ".join(data["modifiers"]),
        "Remembered by": plain(data["remembered_by"])
        + _more(data["remembered_by_count"] - len(data["remembered_by"])),
    }
    counters = [
        [row["counter"], row["value"], ", ".join(f"{n:+} (#{e})" for e, n in row["latest"])]
        for row in data["counters"]
    ]
    bound = "Bound by" + _more(data["commitments_count"] - len(data["commitments"]))
    return [
        Heading(f"{character.name}, {kind}" + ", retired" * character.retired),
        Table((), [fact for fact in facts.items() if fact[1]]),
        table([data], "influence", "control", "wit", "cost", *SKILLS),
        *section("Counters", Table(("counter", "value", "latest changes"), counters)),
        *section("Owed", table(data["owed"], "entry", "kind", "needs", "command")),
        *section(bound, table(data["commitments"], "dispute", "platform", "intent")),
    ]


def _more(unlisted: int) -> str:
    return f" (and {unlisted:,} earlier: add --all)" if unlisted else ""


def cast(view: View, everything: bool = False) -> Page:
    """Its CSV is what `import` reads."""
    listed = {c.id: c for c in view.state.cast.scan().values() if everything or not c.retired}
    rows = [
        {name: fields[name] for name in _CAST_FIELDS}
        | {"follows": listed[character.follows].name if character.follows in listed else None}
        | {"reminder": reminder(view, character) or None}
        for character in listed.values()
        if (fields := sheet_fields(character))
    ]
    empty = "Nobody yet. Start with `add NAME INFLUENCE --as player`."
    page = listing(rows, *_CAST_FIELDS, empty=empty)
    if rows:
        columns = ("name", "kind", "influence", "sway", "cmd/neg/perf", "condition")
        page.blocks = [Table(columns, list(map(_cast_line, rows)))]
        page.blocks += [Line(f"{r['name']}: {r['reminder']}") for r in rows if r["reminder"]]
    return page


_CAST_FIELDS = (
    *("name", "kind", "size", "influence", *SKILLS, "resolve", "grit", "languages"),
    *("impression", "sway", "trouble", "condition", "retired"),
)


def _cast_line(row: Row) -> list[object]:
    kind = role(row["kind"], row["size"])
    skills = "/".join(str(row[skill]) for skill in SKILLS)
    condition = "retired" if row["retired"] else row["condition"]
    return [row["name"], kind, row["influence"], row["sway"], skills, condition]
