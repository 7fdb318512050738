"""The list of disputes, and the history of one."""

from projections.narration import marked_account
from projections.narration.disputes import STANCES, terms
from projections.narration.names import Names
from projections.page import (
    Block,
    Heading,
    Line,
    Page,
    Row,
    Table,
    count,
    listing,
    newest,
    plain,
    section,
)
from tracker.domain.events.disputes import DisputeOpened
from tracker.domain.fields import dispute_fields, platform_fields
from tracker.domain.records import PROPERTIES, Dispute
from tracker.domain.rules.kinds import kind_of
from tracker.domain.state import State
from tracker.reading.view import View


def summary(state: State, dispute: Dispute) -> Row:
    held = dispute.state == "open" and dispute.id != state.scene.current
    return dispute_fields(state, dispute) | {
        "entry": dispute.id,
        "status": "on hold" if held else "current" if dispute.state == "open" else dispute.state,
        "totals": [f"{p.name} {p.sway}" for p in dispute.platforms.values()],
    }


def disputes(view: View, latest: int) -> Page:
    if latest:
        opened = (entry.number for entry in view.holding(DisputeOpened))
        found = newest(filter(None, map(view.state.disputes.find, opened)), latest)
    else:
        found = sorted(view.state.disputes.scan().values(), key=lambda d: view.place(d.id))
    rows = [summary(view.state, dispute) for dispute in found]
    columns = "entry", "name", "kind", "status", "totals", "target", "winner"
    return listing(rows, *columns, empty="No disputes yet. Open one with `dispute`.", latest=latest)


def platforms(dispute: Dispute, names: Names) -> list[Row]:
    return [
        platform_fields(platform)
        | {"intent": platform.intent}
        | {"supporters": [names(who) for who in dispute.supporters(platform.id)]}
        | {"speaker": names(platform.speaker) if platform.speaker else None}
        | {
            "clues": [
                clue.name + " (fraud)" * clue.fraud
                for clue in dispute.clues.values()
                if clue.platform == platform.id
            ]
        }
        for platform in dispute.platforms.values()
    ]


def sides(dispute: Dispute, names: Names) -> list[Block]:
    """Each platform with who stands behind it, then who only watches."""
    rows = []
    for row in platforms(dispute, names):
        notes = [
            row["intent"] and f"“{row['intent']}”",
            plain([name for name in PROPERTIES if row[name]]),
            "does not count yet" * (not row["counts"]),
            row["speaker"] and f"speaker: {row['speaker']}",
            row["clues"] and f"clues: {plain(row['clues'])}",
        ]
        rows.append([row["name"], row["sway"], row["supporters"], "; ".join(filter(None, notes))])
    blocks: list[Block] = [Table(("platform", "sway", "supporters", "notes"), rows)] if rows else []
    if observers := [names(who) for who in dispute.supporters(0)]:
        blocks.append(Line(f"Observing: {plain(observers)}."))
    return blocks


def history(view: View, dispute_id: int) -> Page:
    names, dispute = Names(view), view.state.disputes[dispute_id]
    told = view.history(dispute_id)
    rows: list[Row] = [
        {
            "entry": step.entry.number,
            "what": marked_account(step.entry, names),
            "totals": dict(step.totals),
            "target": step.target,
            "tension": step.tension,
            "corrected_by": step.entry.fixed_by or None,
        }
        for step in told.steps
    ]
    stances = dict(told.stances)
    given = dispute.terms
    data: Row = summary(view.state, dispute) | {
        "defendant": names(given.defendant) if given and given.defendant else None,
        "charge": given.charge if given else "",
        "judges": [names(judge) for judge in given.judges] if given else [],
        "reward": given.reward if given else "",
        "platforms": platforms(dispute, names),
        "steps": rows,
        "outcome": outcome(view.state, dispute),
        "stances": stances,
    }
    tense = kind_of(dispute).builds_tension
    setting = f"Target {data['target']}" + f", threshold {dispute.threshold}" * tense
    setting += ", intoxicants about" * dispute.intoxicants + "." + terms(given, names)
    by_stance = {
        label: [name for name in stances if stances[name] == stance]
        for stance, label in STANCES.items()
    }
    blocks = [
        Heading(f"{dispute.name}, {dispute.kind}"),
        Line(setting),
        *sides(dispute, names),
        _steps_table(dispute, rows, tense),
        *section(
            "Outcome",
            Line(data["outcome"]),
            *[Line(f"{label}: {plain(who)}.") for label, who in by_stance.items() if who],
        ),
    ]
    flat = [row | {"totals": [f"{k} {n}" for k, n in row["totals"].items()]} for row in rows]
    return Page(data, blocks, flat)


def _steps_table(dispute: Dispute, rows: list[Row], tense: bool) -> Table:
    sides = [platform.name for platform in dispute.platforms.values()]
    short = [name if len(name) <= 8 else f"{name[:7]}…" for name in sides]
    lines = []
    for row in rows:
        totals = [row["totals"].get(name) for name in sides]
        totals = totals if len(sides) <= 3 else [[total or 0 for total in totals]]
        lines.append([row["entry"], row["what"], *totals, *[row["tension"]] * tense])
    heads = short if len(sides) <= 3 else ["totals"]
    return Table(("entry", "what happened", *heads, *["tension"] * tense), lines)


def outcome(state: State, dispute: Dispute) -> str:
    days = f" Adjourned for {count(dispute.days_adjourned, 'day')} in all."
    if dispute.winner:
        winner = dispute.platforms[dispute.winner]
        text = f"Won by {winner.name} with {winner.sway} sway"
        text += f": “{winner.intent}”." if winner.intent else "."
        text += (
            f" Reward: {dispute.terms.reward}." if dispute.terms and dispute.terms.reward else ""
        )
        text += " The course is completed." * dispute.completed
    else:
        text = {
            "current": "Still under way.",
            "on hold": "On hold.",
            "adjourned": "Waiting to be resumed.",
            "broken": "Broken by tension, with no winner.",
            "closed": "Closed by the referee, with no winner.",
        }[summary(state, dispute)["status"]]
    return text + days * bool(dispute.days_adjourned)
