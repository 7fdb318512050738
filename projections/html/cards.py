"""What the page shows of a sheet and of a dispute at one moment."""

from projections.narration.characters import role
from projections.narration.disputes import terms
from projections.narration.names import Names
from projections.page import Row, plain
from projections.reports.disputes import outcome, platforms, summary
from tracker.domain.fields import SHEET_FIELDS
from tracker.domain.records import PROPERTIES, SKILLS, Character, Dispute
from tracker.domain.rules.kinds import kind_of
from tracker.domain.state import State


def sheet_card(character: Character, names: Names) -> Row:
    leader = names(character.follows) if character.follows else None
    tallies = {name: getattr(character, name) for name in ("doubt", "agony", "infamy")}
    return {
        "name": names(character.id),
        "role": role(character.kind, character.size, leader),
        "player": character.kind == "player",
        "impression": character.impression,
        "sway": character.sway,
        "full": character.full_sway,
        "trouble": character.trouble,
        "condition": "retired" if character.retired else character.condition,
        "gone": character.retired or character.eliminated,
        "skills": {skill: character.score(skill) for skill in SKILLS},
        "notes": [
            *(f"{name} {value}" for name, value in tallies.items() if value),
            *(f"{name} {counter.value}" for name, counter in character.counters.items()),
            *SHEET_FIELDS["modifiers"](character),
        ],
    }


def dispute_card(state: State, dispute: Dispute, names: Names) -> Row:
    kind, sides = kind_of(dispute), list(dispute.platforms)
    return {
        "name": names(dispute.id),
        "kind": dispute.kind,
        "terms": terms(dispute.terms, names).strip(),
        "status": summary(state, dispute)["status"],
        "outcome": "" if dispute.state == "open" else outcome(state, dispute),
        "platforms": [_platform(row) for row in platforms(dispute, names)],
        "totals": [platform.sway for platform in dispute.platforms.values()],
        "winner": sides.index(dispute.winner) if dispute.winner else None,
        "target": dispute.target,
        "tense": kind.builds_tension,
        "tension": dispute.tension,
        "threshold": dispute.threshold,
        "brink": dispute.state == "open" and kind.on_the_brink(dispute),
        "seats": {
            who: sides.index(seat.platform) if seat.platform else None
            for who, seat in dispute.seats.items()
        },
    }


def _platform(row: Row) -> Row:
    notes = [name for name in PROPERTIES if row[name]]
    notes += ["does not count yet"] * (not row["counts"])
    notes += [f"clues: {plain(row['clues'])}"] * bool(row["clues"])
    return {"name": row["name"], "intent": row["intent"], "notes": notes}
