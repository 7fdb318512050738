"""What a new field, event or rule must come with."""

import csv
import io
from contextlib import closing

from tests.corrections.sitting import Sitting
from tests.referee import PROJECT
from tests.rules.table import CAST, plays
from tracker.domain.counters import IN_THE_RECORD
from tracker.domain.events import EVENTS
from tracker.domain.fields import CHARACTER_FIELDS, SHEET_FIELDS
from tracker.domain.records import Character
from tracker.domain.rulebook import RULES
from tracker.domain.rules.kinds import every_kind
from tracker.presentation.narration import sentence
from tracker.presentation.narration.names import Names

EVENING = PROJECT / "tests" / "benchmarks" / "evening.txt"
REST_OF_THE_EVENING = """
add Mob --size 3
impress Pete Mob 3
modifier Pete bonus --with Mob bread
modifier Mob penalty drunk
bind riot Mob
promote Mob Ringleader
roll 2d6
dispute scuffle Pete Mob
close
resume scuffle --force whim
fix {} --yes --strike
close
order Pete
pass
order --end
dispute hustings Pete Mob --debate
platform ale Pete
speaker Pete
leave Pete
close
session start
order Pete Pete
session end
"""
SHOWN_OTHERWISE = {"id", "bought", "reminder_entry", "last_reckoning", "reactions"}


def test_every_field_of_a_character_is_in_the_table_of_fields():
    stored = {name for name in Character.__struct_fields__ if not name.endswith("counters")}
    assert stored - SHOWN_OTHERWISE <= set(CHARACTER_FIELDS)


def test_the_sheet_and_its_csv_have_every_field(referee):
    plays(referee, CAST)
    assert set(SHEET_FIELDS) <= set(referee.reads("sheet Pete"))
    header = next(csv.reader(io.StringIO(referee.does("sheet Pete --format csv"))))
    assert set(SHEET_FIELDS) <= {column.lstrip("\ufeff") for column in header}


def test_every_rule_that_is_cited_has_its_text():
    cited = {event.rule for event in EVENTS.values()}
    assert cited <= {"", *RULES, *(kind.name for kind in every_kind())}


def test_every_event_of_play_has_a_sentence(tmp_path):
    """The evening holds each event of the game, so a new one fails here until it can be told."""
    with closing(Sitting(tmp_path / "evening.db")) as sitting:
        sitting.does("session start --number 0")
        plays(sitting.shell, EVENING.read_text(encoding="utf-8"))
        plays(sitting.shell, *(f"counter Pete c{n} 1" for n in range(IN_THE_RECORD + 1)))
        for line in REST_OF_THE_EVENING.strip().splitlines():
            sitting.does(line.format(sitting.entry - 1))
        view = sitting.view
        events = [event for entry in view.corrected(1, view.last) for event in entry.events]
        assert all(sentence(event, Names(view)) for event in events)
    of_play = {
        tag
        for tag, kind in EVENTS.items()
        if not kind.__module__.endswith(("entries", "corrections", "secrets", "losses"))
    }
    assert of_play - {event.tag for event in events} == set()
