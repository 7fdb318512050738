"""The core, called from Python."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from itertools import islice
from unittest import mock

import pytest

from tests.referee import Referee
from tracker import REFEREE, Campaign, TrackerError
from tracker.commands import Add, Check, Note, Roll, Ruling, Scorn
from tracker.domain.rules.characters import Count, Modify
from tracker.domain.rules.disclosures import AddUnseen, Conceal, Reveal, RevealCharacter
from tracker.domain.rules.referee import SetCharacter
from tracker.domain.rules.register import Challenge, Uphold

PETE = 1


@pytest.fixture
def campaign(tmp_path):
    with Campaign.begin(tmp_path / "inn.db", "Ada") as campaign:
        campaign.record(Add("Pete", 12, kind="player"))
        yield campaign


@pytest.mark.parametrize(
    "command",
    [
        *(Scorn(PETE, -50), Scorn(99, 1), SetCharacter(PETE, "doubt", "two"), Note("")),
        *(Conceal(99999), Conceal(PETE), Reveal(PETE), Challenge(0, "x"), Uphold(7)),
        *(Ruling("x", on=-1), Note("x", to=[99]), Scorn(PETE, 1, to=[PETE])),
        *(RevealCharacter(99), RevealCharacter(PETE), AddUnseen("Duke", known_as="12")),
    ],
    ids=repr,
)
def test_what_the_command_line_would_refuse_is_refused(campaign, command):
    with pytest.raises(TrackerError):
        campaign.record(command)
    assert campaign.last == 1 and campaign.view().sheet("Pete").scores.sway == 12


@pytest.mark.parametrize(
    "act",
    [
        *(lambda c: c.undo(to=-1), lambda c: c.undo(to=9), lambda c: c.redo()),
        *(lambda c: c.fix(9, None), lambda c: c.fix(1, None, insert=True), lambda c: c.fix(1, "9")),
        *(lambda c: c.merge(1, 1), lambda c: c.view(at=9), lambda c: c.view(audience="Nobody")),
        *(lambda c: c.record(Note("x"), author="a\nb"), lambda c: c.view().sheet(9)),
        lambda c: c.fix(1, None, reason="x" * 20_000),
    ],
)
def test_a_bad_call_is_a_tracker_error(campaign, act):
    with pytest.raises(TrackerError):
        act(campaign)
    assert campaign.last == 1


def test_a_ruling_on_a_secret_is_secret(campaign):
    ruling = campaign.record(Ruling("poison", on=campaign.record(Note("x", secret=True))))
    assert campaign.view().entry(ruling).hidden


def test_a_command_is_left_as_it_was_given_and_is_stored_with_its_line(campaign):
    check = Check(PETE, "command")
    campaign.record(check)
    assert check == Check(PETE, "command")
    campaign.record(Check(PETE, "command", roll=Roll(9)))
    assert campaign.view().entry(3).head.line == "check Pete command 9"


@pytest.mark.parametrize("audience", [REFEREE, "Pete"])
def test_a_view_neither_changes_nor_changes_the_campaign(campaign, audience):
    view = campaign.view(audience=audience)
    campaign.view(audience=audience).state.cast[PETE].sway = 99
    with pytest.raises(AttributeError):
        view.sheet("Pete").scores.sway = 99
    campaign.record(Scorn(PETE, 2))
    assert (view.last, view.sheet("Pete").scores.sway, view.tally(PETE).scorn_taken) == (1, 12, 0)
    assert campaign.view().entry(2).events[0].sway == 10


def test_threads_share_a_campaign(campaign):
    def work(number):
        view = campaign.view()
        campaign.record(Note(f"note {number}"))
        return view.last == len(list(view.corrected(1, 999)))

    with ThreadPoolExecutor(4) as threads:
        assert all(threads.map(work, range(60)))
    assert campaign.verify().entries == 61


def test_a_view_holds_nothing_that_was_rolled_back_while_it_was_being_made(campaign):
    duke = campaign.record(AddUnseen("Duke", 12, known_as="Hood"))
    last = Campaign.last.fget

    def last_and_then_a_failed_reveal(self):
        number = last(self)
        with suppress(ZeroDivisionError), self.together():
            self.record(lambda names: (RevealCharacter(duke), "reveal Duke"))
            raise ZeroDivisionError
        return number

    with mock.patch.object(Campaign, "last", property(last_and_then_a_failed_reveal)):
        view = campaign.view()
    assert (view.last, view.sheet(duke).name) == (duke, "Hood")


def test_together_stores_all_or_none(campaign):
    with pytest.raises(TrackerError), campaign.together():
        campaign.record(Scorn(PETE, 2))
        campaign.record(Scorn(99, 2))
    assert campaign.last == 1 and campaign.view().sheet("Pete").scores.sway == 12


def test_a_refusal_that_is_caught_takes_back_only_itself(campaign):
    """The refused `add` has already changed the records, and so have the entries before it."""
    with campaign.together():
        campaign.record(AddUnseen("Marta", known_as="Stranger"))
        for _ in range(70):
            campaign.record(Count(PETE, "coin", 1, relative=True))
            campaign.record(Modify(PETE, 1, "hat"))
            campaign.record(Modify(PETE, 0, "hat"))
            with pytest.raises(TrackerError):
                campaign.record(Add("Kim", impression="Marta in a wig"))
    view = campaign.view(audience=REFEREE)
    assert [one.name for one in view.cast()] == ["Pete", "Marta"]
    assert view.sheet("Pete").scores.counters == {"coin": 70}
    assert not campaign.audit().differing


def test_a_read_that_is_interrupted_costs_the_writer_nothing(campaign):
    campaign.record(Scorn(PETE, 2))
    interrupted = mock.patch("tracker.domain.tables.encode", side_effect=KeyboardInterrupt)
    with interrupted, pytest.raises(KeyboardInterrupt):
        campaign.view()
    with pytest.raises(TrackerError):
        campaign.record(lambda _: (Scorn(99, 1), "scorn Nobody 1"), audience=REFEREE)
    assert campaign.view().sheet("Pete").scores.sway == 10


def test_a_rehearsal_is_recorded_with_its_dice_unless_play_has_moved_on(campaign):
    with campaign.rehearsal() as rehearsal:
        campaign.record(Check(PETE, "command"))
        rolled = campaign.view().entry(2).events
    assert campaign.last == 1
    rehearsal.record()
    assert campaign.view().entry(2).events == rolled
    with pytest.raises(TrackerError):
        rehearsal.record()


def test_follow_waits_for_another_program(campaign, tmp_path):
    changes = campaign.follow(1, wait=True)
    with ThreadPoolExecutor(1) as thread:
        heard = thread.submit(lambda: [(c.kind, c.number) for c in islice(changes, 1)])
        Referee(tmp_path / "inn.db").does("note hello")
        assert heard.result(timeout=30) == [("recorded", 2)]


def test_follow_retracts_what_is_concealed_and_never_gives_its_words(campaign):
    note = campaign.record(Note("xyzzy"))
    ruling = campaign.record(Ruling("xyzzy", on=note))
    campaign.record(Conceal(note))
    heard = [(change.kind, change.number) for change in campaign.follow(ruling)]
    assert heard == [("retracted", note), ("retracted", ruling), ("recorded", 4)]
    assert "xyzzy" not in str([list(campaign.follow(after)) for after in range(5)])


def test_a_players_challenge_is_theirs_and_confirms_no_secret_name(campaign):
    campaign.record(AddUnseen("Duke"))
    number = campaign.challenge(PETE, 1, "was it the Duke")
    assert campaign.view().entry(number).head.author == "Pete"
    with pytest.raises(TrackerError):
        campaign.challenge(PETE, 2, "what was that")
