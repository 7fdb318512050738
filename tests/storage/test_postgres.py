"""What is particular to a club's PostgreSQL database."""

import sys
from pathlib import Path

import pytest

from tests.referee import Referee, tracker
from tests.storage.tools import ask, commands, exported, finish, play, restored, sql, start
from tracker import Campaign
from tracker.commands import Note
from tracker.copies import StorageError, opened_store

TABLES = "SELECT tablename FROM pg_tables WHERE schemaname = 'public' ORDER BY 1"


def database(server, name, options=""):
    sql(server, f"CREATE DATABASE {name} {options}")
    return server.removesuffix("postgres") + name


def member(server, name):
    """The address for a new role, which has no rights yet."""
    sql(server, f"CREATE ROLE {name} LOGIN PASSWORD 'own-password'")
    return f"postgresql://{name}:own-password@{server.partition('@')[2]}"


def test_a_campaign_moves_to_the_server_and_back(on_file, in_postgres, evening):
    club = restored(in_postgres(), on_file.location)
    assert exported(club) == evening.read_bytes()
    club.does("note at the club")
    club.does("export club.jsonl")
    club.does("backup backup.db")
    homes = restored("a.db", "club.jsonl"), restored("b.db", club.location), Referee("backup.db")
    for home in (*homes, restored(in_postgres(), club.location)):
        assert exported(home) == Path("club.jsonl").read_bytes()
        assert home.reads("verify") == club.reads("verify")


def test_campaigns_in_one_database_keep_apart(server):
    names = ["a-b", "a_b", "a", "a_events", "7", "select", "x" * 28, "x" * 27 + "y"]
    referees = [Referee.begin(f"{server}?campaign={name}") for name in names]
    referees.append(Referee.begin(server))
    for number, referee in enumerate(referees):
        referee.does(f"note mine is {number}")
    for number, referee in enumerate(referees):
        assert commands(referee) == [f"note mine is {number}"]
    assert commands(Referee(f"{server}?campaign=main")) == commands(referees[-1])
    assert commands(Referee(f"{server}?sslmode=disable&campaign=A%2DB")) == commands(referees[0])


@pytest.mark.parametrize(
    "name", ["", "x" * 29, "two words", "Renée", "a.b", 'a"; DROP TABLE b', "%s", "a%0A", "%FF"]
)
def test_a_name_that_cannot_be_a_tables_is_refused(server, name):
    before = sql(server, TABLES)
    outcome = tracker("init", f"{server}?campaign={name}")
    assert outcome.status == 2 and "cannot name a campaign" in outcome.err
    assert sql(server, TABLES) == before


def test_a_failed_restore_or_a_mistyped_name_leaves_no_table(server, in_postgres, evening):
    Path("cut.jsonl").write_bytes(evening.read_bytes()[:-50])
    before = sql(server, TABLES)
    assert tracker("-c", in_postgres(), "restore", "cut.jsonl").status
    assert tracker("-c", in_postgres(), "note", "hello").status
    assert sql(server, TABLES) == before


def test_the_first_campaigns_of_a_database_can_begin_at_once(server):
    fresh = database(server, "fresh")
    children = [start(f"{fresh}?campaign=c{number}", "init") for number in range(4)]
    assert [finish(child).err for child in children] == [""] * 4


def test_a_database_that_cannot_hold_every_name_is_refused(server):
    latin = database(server, "latin", "TEMPLATE template0 ENCODING 'LATIN1'")
    assert "ENCODING 'UTF8'" in tracker("init", latin).err


def test_referees_with_roles_of_their_own_share_a_database(server, in_postgres, evening):
    ours, bea = restored(in_postgres(), evening), member(server, "bea")
    hers = Referee(ours.location.replace(server, bea))
    assert "permission denied" in hers.tries("status").err
    assert "permission denied" in tracker("init", f"{bea}?campaign=beas").err

    sql(ours.location, "GRANT SELECT ON {events}, {snapshots} TO bea")
    assert hers.does("cast") == ours.does("cast")
    assert "permission denied" in hers.is_refused("note hello")

    sql(server, "GRANT CREATE ON SCHEMA public TO bea")
    sql(ours.location, "GRANT ALL ON {events}, {snapshots} TO bea")
    name = ours.location.rpartition("=")[2]
    sql(server, f"GRANT ALL ON SEQUENCE tracker_{name}_events_notification_id_seq TO bea")
    hers.runs("note hello\n" * 20)
    hers.does("rebuild")
    ours.does("verify")
    assert "already exists" in hers.is_refused("init")
    Referee.begin(f"{bea}?campaign=beas").does("note my own")


def test_a_held_lock_stops_writers_and_no_reader(server, in_postgres, evening, monkeypatch):
    import psycopg

    referee = restored(in_postgres(), evening)
    monkeypatch.setattr("tracker.journal.postgres.LOCK_SECONDS", 1)
    with psycopg.connect(server) as other:
        name = referee.location.rpartition("=")[2]
        other.execute(f"LOCK TABLE tracker_{name}_events IN EXCLUSIVE MODE")
        assert "is locked by another program" in referee.is_refused("note hello")
        Referee.begin(in_postgres()).does("note another campaign goes on")
    referee.does("note hello")


def test_a_write_that_the_server_turns_down_gives_the_servers_reason(in_postgres, evening):
    referee = restored(in_postgres(), evening)
    sql(referee.location, "ALTER TABLE {events} ADD CONSTRAINT no_room CHECK (false) NOT VALID")
    outcome = finish(start(referee.location, "note", "hello"))
    assert (outcome.status, outcome.out) == (1, "")
    assert "no_room" in outcome.err and outcome.err.count("\n") == 1
    assert exported(referee) == evening.read_bytes()


def test_the_prompt_outlives_a_lost_connection(server, in_postgres):
    referee = Referee.begin(in_postgres())
    prompt = play(f"{referee.location}&application_name=table")
    assert ask(prompt, "note one").startswith("#1")
    sessions = "FROM pg_stat_activity WHERE application_name = 'table'"
    assert sql(server, f"SELECT pg_terminate_backend(pid, 5000) {sessions}") == [(True,)]
    assert ask(prompt, "note two").startswith("#2")
    finish(prompt)
    assert commands(referee) == ["note one", "note two"]


def test_a_missing_extra_is_named(server, monkeypatch):
    monkeypatch.delitem(sys.modules, "tracker.journal.postgres", raising=False)
    monkeypatch.setitem(sys.modules, "psycopg", None)
    outcome = tracker("-c", server, "status")
    assert outcome.status == 2 and "[postgres]" in outcome.err


@pytest.mark.parametrize("level", ["repeatable read", "serializable"])
def test_referees_take_turns_whatever_the_servers_default_isolation(server, level):
    name = level.replace(" ", "_")
    referee = Referee.begin(database(server, name))
    sql(server, f"ALTER DATABASE {name} SET default_transaction_isolation = '{level}'")
    waiting = "SELECT 1 FROM pg_stat_activity WHERE datname = ? AND wait_event_type = 'Lock'"
    with Campaign.open(referee.location, "Ada") as first, first.together():
        first.record(Note("one"))
        second = start(referee.location, "note", "two")
        while second.poll() is None and not sql(server, waiting, name):
            pass
    assert finish(second).err == ""
    assert commands(referee) == ["note one", "note two"]


def test_a_silent_server_is_given_up_on_and_called_again(in_postgres, monkeypatch):
    with opened_store(Referee.begin(in_postgres()).location) as store:
        with monkeypatch.context() as patch:
            patch.setattr("tracker.journal.postgres.SILENCE_SECONDS", 0.5)
            with pytest.raises(StorageError, match="has not answered"), store.locked():
                store.query("SELECT pg_sleep(20)")
        assert store.last_entry() == 0
