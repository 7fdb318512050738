"""What holds of any play."""

from contextlib import closing

import pytest

from tests.corrections.play import Play, seeds
from tests.corrections.sitting import records
from tests.corrections.views import RECORDINGS
from tracker.domain.errors import TrackerError
from tracker.domain.events import EVENTS
from tracker.domain.rules.kinds import every_kind
from tracker.domain.tables import encode
from tracker.journal.fold import CHECKPOINT, Fold
from tracker.journal.journal import Journal
from tracker.journal.location import open_store
from tracker.journal.mapper import SPAN, read_row

ELSEWHERE = {
    *("entry-confided", "secret-shared", "veil-changed", "waypoint-set", "characters-merged"),
    *("entry-lost", "campaign-rescued", "entries-withheld"),
    *("record-restored", "format-outgrown"),
    "session-zero-started",
}
"""What the tests of secrets and rescues reach, and what only earlier releases wrote."""


def test_play_reaches_everything_and_every_event_survives_storage(sit, monkeypatch):
    kinds = (kind.name for kind in every_kind())
    written, unreached = [], {*EVENTS, *kinds, *(f"`{verb.verb}`" for verb in RECORDINGS)}
    unreached -= {*ELSEWHERE, "ruling-unneeded"}  # Only a rare fix gives that.
    append = Journal.append

    def watched(journal, head, events, applied=False):
        written.append(events)
        append(journal, head, events, applied)

    monkeypatch.setattr(Journal, "append", watched)
    for seed in range(12):
        sitting, written[:] = sit(), []
        with sitting.journal.writing():
            play = Play(sitting, seed).steps(400).stumble(20)
        with closing(open_store(str(sitting.path))) as store:
            assert [e.events for e in Journal(store).log.entries(1, sitting.entry)] == written
            for row in store.every_row():
                assert encode(read_row(row)) == row[2]
                unreached.discard(row[1])
        unreached -= {f"`{line.split()[0]}`" for line in play.script.values()}
        unreached -= {dispute.kind for dispute in sitting.state.disputes.scan().values()}
        assert sitting.is_sound()
        if not unreached:
            break
    assert unreached == set()


@pytest.mark.parametrize("seed", seeds(2))
def test_snapshots_give_the_state_that_a_fold_from_the_first_event_gives(sit, seed):
    sitting = sit()
    Play(sitting, seed).steps(40).stumble(60)
    store = sitting.journal.store
    fold = Fold(store)
    assert len(store.snapshots_of(CHECKPOINT, sitting.entry)) > 3
    for entry in range(sitting.entry + 1):
        fold.take(store.rows(entry * SPAN, (entry + 1) * SPAN))
        assert records(sitting.journal.at(entry).state, True) == records(fold.state, True), entry


@pytest.mark.parametrize("seed", seeds(2))
def test_sway_stays_in_range(sit, seed):
    sitting = sit()
    play = Play(sitting, seed)
    for _ in range(150):
        play.attempt(play.propose(sitting.state).replace(" --force drama", ""))
        for character in sitting.state.cast.scan().values():
            assert 0 <= character.sway <= (0 if character.kind == "group" else character.influence)
        for dispute in sitting.state.disputes.scan().values():
            assert all(platform.sway >= 0 for platform in dispute.platforms.values())


@pytest.mark.parametrize("seed", seeds(2))
def test_a_refusal_appends_nothing_and_changes_nothing(sit, seed):
    sitting, refusals = sit(), 0
    play = Play(sitting, seed).steps(20)
    for _ in range(60):
        # A line meant for an earlier moment is often refused, some after events were decided.
        line = play.propose(sitting.journal.at(sitting.entry - play.rng.randrange(15)).state)
        line = play.rng.choice([line, line, f"fix {sitting.entry - 3} --yes {line}"])
        before = list(sitting.journal.store.every_row()), records(sitting.state, True)
        try:
            sitting.does(line)
        except TrackerError:
            refusals += 1
            assert (list(sitting.journal.store.every_row()), records(sitting.state, True)) == before
    assert refusals
