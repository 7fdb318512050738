from contextlib import closing
from pathlib import Path

from tests.corrections.scenes import MUTINY, PETE, owed, told
from tracker.domain.events.characters import ScornTaken
from tracker.journal.location import open_store


def test_undo_restores_sway_and_the_owed_check_and_says_what_it_took(referee):
    referee.runs("add Pete 12\nscorn Pete 7\nscorn Pete 9\nexpect Pete owes 1")
    answer = referee.does("undo")
    assert "#3" in answer and "9 scorn" in answer
    referee.runs("expect Pete sway 5\nexpect Pete owes 0")


def test_undoing_the_winning_hit_reopens_the_dispute_with_the_attack_waiting(referee):
    referee.runs(MUTINY + "convince Mara Crew 9\nhit bbb\nconvince Mara Crew 9\nhit bgg")
    assert referee.reads("status")["commitments"]
    referee.does("undo")
    status = referee.reads("status")
    assert (status["current"]["name"], status["commitments"]) == ("mutiny", [])
    assert owed(referee) == [(9, "attack")]
    referee.runs("expect mutiny/home sway 3\nexpect Crew stance free\nhit bbb")


def test_undo_walks_back_to_the_beginning_and_redo_returns(referee):
    referee.runs(PETE)
    story = told(referee)
    for left in (3, 2, 1, 0):
        referee.does("undo")
        assert list(told(referee)) == list(story)[:left]
    assert "nothing to undo" in referee.is_refused("undo")
    referee.runs("redo\n" * 4)
    assert told(referee) == story
    assert "nothing to redo" in referee.is_refused("redo")


def test_undo_to_takes_back_a_wrong_run_which_may_then_be_run_again(referee):
    referee.does("add Mara 13")
    assert "undo --to 1" in referee.does("run -", stdin=PETE)
    referee.does("undo --to 1")
    assert [row["name"] for row in referee.reads("cast")] == ["Mara"]
    referee.is_refused("undo --to 1")
    referee.does("run -", stdin=PETE)
    referee.does("expect Pete trouble 1")


def test_something_new_ends_the_chance_to_redo(referee):
    referee.runs(PETE + "undo\nnote on we go")
    referee.is_refused("redo")
    referee.runs("undo\nredo")
    referee.is_refused("redo")
    assert list(told(referee)) == [1, 2, 3, 6]


def test_an_undone_name_is_free_again(referee):
    referee.runs("add Pete 12\nrename Pete Peter\nundo\nadd Peter 9\nundo\nundo\nadd Pete 7")
    assert [(row["name"], row["influence"]) for row in referee.reads("cast")] == [("Pete", 7)]


def test_the_answer_names_only_those_whose_sway_or_trouble_came_back(referee):
    referee.runs(MUTINY + "threaten Orrin Mara 5\nhit bbg\nconvince Mara Crew 9\nhit ggg")
    assert "Crew sway" not in referee.does("undo")
    referee.does("undo")
    assert "Mara sway 13" in referee.does("undo")


def test_no_correction_edits_or_deletes_a_stored_event(referee):
    def stored():
        with closing(open_store(str(referee.location))) as store:
            return list(store.every_row())

    referee.runs(PETE)
    for correction in ("undo", "redo", "fix 3 --yes trouble Pete 9", "fix 2 --yes --strike"):
        before = stored()
        referee.does(correction)
        assert stored()[: len(before)] == before != stored()


def test_a_correction_stores_no_record(referee):
    referee.runs("add Pete 12\nscorn Pete 1\nundo\nredo\nfix 2 --yes scorn Pete 3")
    referee.does("export all.jsonl")
    stored = Path("all.jsonl").read_text(encoding="utf-8")
    assert stored.count("story-corrected") == 3 and stored.count('"influence"') == 2


def test_what_an_old_event_now_does_survives_an_undo_and_a_fix(referee, monkeypatch):
    """As when a release adds a field that counts something."""
    referee.runs("add Pete 12\n" + "scorn Pete 1\n" * 4 + "undo\nfix 2 --yes --strike")

    def count_hits(event, character):
        character.infamy += 1

    monkeypatch.setattr(ScornTaken, "write", count_hits)
    referee.does("rebuild")
    referee.runs("expect Pete infamy 2\nverify")
