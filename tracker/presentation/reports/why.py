"""Why an entry came out as it did."""

from collections.abc import Iterator

from tracker.domain.dice import Effect, Roll
from tracker.domain.entry import Entry
from tracker.domain.events import Event
from tracker.domain.events.base import throws
from tracker.domain.events.entries import EntryFixed
from tracker.domain.events.redacted import CheckSeen
from tracker.domain.events.register import RuleWaived
from tracker.domain.events.rolls import CheckRolled, ReadingApplied
from tracker.domain.rulebook import HOUSE_RULES, RULES, Rule
from tracker.domain.rules.checks import STEP
from tracker.domain.rules.kinds import find_kind
from tracker.presentation.narration import account, rolls, sentence
from tracker.presentation.narration.names import Names
from tracker.presentation.page import (
    Block,
    Heading,
    Line,
    Page,
    Row,
    Table,
    hidden_parts,
    possessive,
    section,
    table,
)
from tracker.reading.view import View

_Check = CheckRolled | CheckSeen
_RULE_OF_CAUSE = {
    "set": "referee",
    "backlash": "debate",
    "argument": "argument",
    "steal": "late",
    "trial": "trial",
    "adjournment": "trial",
    "damage": "commitment",
    "completion": "commitment",
    "oath": "commitment/oath",
    "round": "guards/round",
}


def explain(entry: Entry, names: Names) -> Row:
    """One version of an entry: its command, its dice and each consequence with its rule."""
    names = names.at(entry)
    return {
        "entry": entry.number,
        "command": entry.head.line,
        "author": entry.head.author,
        "time": entry.head.time,
        "what": account(entry, names),
        "secret": entry.secret,
        "partly_secret": entry.partly_secret,
        "undone": entry.undone,
        "corrected_by": entry.fixed_by or None,
        "dice": [_dice(throw.dice, throw.notation) for throw in throws(entry.events)],
        "checks": [_check(event, names) for event in entry.events if isinstance(event, _Check)],
        "consequences": [{"what": sentence(event, names)} | _rule(event) for event in entry.events],
    }


def _dice(thrown: Roll | Effect, dice: str) -> Row:
    shown = rolls.effect(Effect(thrown.colours)) if isinstance(thrown, Effect) else thrown.total
    by = "the tool" if thrown.by_tool else "the table"
    return {"dice": dice, "showed": f"{shown}{rolls.faces(thrown.faces)}", "rolled_by": by}


def _check(check: _Check, names: Names) -> Row:
    row: Row = {"who": names(check.who), "purpose": check.purpose}
    if isinstance(check, CheckSeen):
        hidden = dict.fromkeys(("score", "base", "modifiers", "net", "target", "roll", "needed"))
        return row | hidden | {"margin": check.margin, "success": check.success}
    return row | {
        "score": check.score,
        "base": check.base,
        "modifiers": [
            {"reason": modifier.reason, "value": STEP * modifier.sign}
            for modifier in check.modifiers
        ],
        "net": check.target - check.base,
        "target": check.target,
        "roll": check.roll.total,
        "margin": check.margin,
        "needed": check.needed,
        "success": check.success,
    }


def _rule(event: Event) -> Row:
    if isinstance(event, ReadingApplied):
        rule = f"“{event.key}” is {event.value}: {HOUSE_RULES[event.key].decides}."
        return {"rule": rule, "source": rolls.source_of(event)}
    key = _RULE_OF_CAUSE.get(getattr(event, "cause", ""), event.rule)
    if isinstance(event, RuleWaived):
        key = event.waived
    cited = RULES.get(key)
    if not cited:
        kind = find_kind(key)
        cited = kind.rule if kind else Rule("", "")
    return {"rule": cited.text, "source": cited.source}


def attached(view: View, number: int, names: Names) -> list[Row]:
    """The rulings, challenges and verdicts on an entry, and the fixes that put one after it."""
    return [
        {"entry": entry.number, "by": entry.head.author, "what": account(entry, names)}
        for entry in view.remarks_on(number)
    ]


def _versions(view: View, number: int, names: Names) -> list[Row]:
    """Each wording and outcome that an entry has had, if a fix has touched it."""
    found = view.versions(number) if view.is_revised(number) else []
    if len(found) < 2:
        return []
    if any(version.fixed_by == number for version in found):
        found = found[1:]  # The entry was inserted, so its first version is the fix itself.
    return [_version(view, version, names) for version in found]


def why(view: View, number: int) -> Page:
    names = Names(view)
    entry = view.entry(number)
    # What is said of a fix bears on the entry that it corrected.
    fixes = (version.fixed_by for version in view.versions(number) if version.fixed_by)
    remarks = [row for on in dict.fromkeys([number, *fixes]) for row in attached(view, on, names)]
    data: Row = explain(entry, names) | {
        "attached": sorted(remarks, key=lambda row: row["entry"]),
        "versions": _versions(view, number, names),
    }
    rows = data["consequences"] or [{"what": data["what"], "rule": "", "source": ""}]
    return Page(data, lay_out(entry, data), rows)


def lay_out(entry: Entry, data: Row) -> list[Block]:
    """The blocks of `why`, from `explain`'s data plus the entry's `attached` and `versions`."""
    number = entry.number
    when = data["time"].replace("T", " ")
    blocks: list[Block] = [
        Heading(f"#{number} {data['command']}"),
        Line(f"Recorded by {data['author']}, {when}."),
    ]
    blocks += [Line(text, tone="alert") for text in _warnings(entry)]
    if entry.struck or not entry.events:
        blocks.append(Line(data["what"] + (" Add --referee to see it." if entry.hidden else "")))
    blocks += [
        Line(f"Dice: {roll['dice']} showed {roll['showed']}, rolled by {roll['rolled_by']}.")
        for roll in data["dice"]
    ]
    for check in data["checks"]:
        blocks += section(f"{possessive(check['who'])} {check['purpose']}", _arithmetic(check))
    followed = "What had followed" if entry.undone else "What followed"
    blocks += section(followed, _each_rule_once(data["consequences"]))
    if data["attached"] or data["versions"]:
        blocks += section("On this entry", table(data["attached"], "entry", "by", "what"))
        blocks += section("Versions", table(data["versions"], "version", "by", "command", "what"))
    return blocks


def _warnings(entry: Entry) -> Iterator[str]:
    if entry.withheld:
        yield f"Hidden from players: {hidden_parts(entry.withheld)}."
    if entry.taken_back and entry.events:
        yield "Its words were taken back, and are the referee's."
    if entry.secret and not (entry.hidden or entry.withheld):
        yield "This entry is a secret: the table does not see it."
    if entry.undone:
        yield "This entry was undone. Nothing below counts now."
    if entry.place != entry.number:
        yield f"A fix inserted it after #{entry.place}."
    if entry.fixed_by not in (0, entry.number):
        yield f"Corrected in #{entry.fixed_by}."


def _each_rule_once(consequences: list[Row]) -> Table:
    rows = []
    cited = {""}
    for one in consequences:
        rule = ("", "") if one["rule"] in cited else (one["rule"], one["source"])
        rows.append((one["what"], *rule))
        cited.add(one["rule"])
    return Table(("what", "rule", "source"), rows)


def _arithmetic(check: Row) -> Table:
    if check["target"] is None:
        margin = [["margin to match", check["margin"]]] if check["margin"] is not None else []
        return Table((), [["score and roll", "hidden"], *margin, ["success", check["success"]]])
    rows: list[list[object]] = [[f"base ({check['score']})", check["base"]]]
    for modifier in check["modifiers"]:
        kind = "bonus" if modifier["value"] > 0 else "penalty"
        rows.append([f"{kind}: {modifier['reason']}", f"{modifier['value']:+}"])
    if check["modifiers"]:
        whole = check["net"] == sum(modifier["value"] for modifier in check["modifiers"])
        rows.append(["net" if whole else "net (they do not stack)", f"{check['net']:+}"])
    rows += [[field, check[field]] for field in ("target", "roll", "margin")]
    if check["needed"]:
        rows.append(["margin needed", check["needed"]])
    return Table((), [*rows, ["success", check["success"]]])


def _version(view: View, version: Entry, names: Names) -> Row:
    label = "original"
    author = version.head.author
    what = account(version, names)
    if version.fixed_by:
        fix = view.fix(version.fixed_by)
        label = f"fix #{fix.number}" + (" (undone)" if fix.undone else "")
        author = fix.head.author
        if reason := reason_for(fix):
            what += f" Reason: {reason}"
    return {"version": label, "by": author, "command": version.head.line, "what": what}


def reason_for(fix: Entry) -> str:
    return next((event.text for event in fix.of(EntryFixed)), "")
