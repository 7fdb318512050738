"""No password is printed or stored, however the address is mistyped or misplaced."""

import socket
from urllib.parse import quote, urlsplit

import pytest

from tests.referee import Referee, tracker
from tests.storage.tools import exported, folder, sql

# Each half is looked for, since a careless reader would cut the password between them.
PASSWORDS = [f"zqx{middle}vwk" for middle in ["", *"@/?#:% \"'&=›", "%zz", "é"]]


def tells_nothing(outcome):
    return not any(half in (outcome.out + outcome.err).lower() for half in ("zqx", "vwk"))


@pytest.fixture(autouse=True)
def place(server, monkeypatch):
    """The test server. Even an address that is misread can lead nowhere else."""
    monkeypatch.setenv("PGHOSTADDR", "127.0.0.1")
    monkeypatch.setenv("PGPORT", str(urlsplit(server).port))
    return server.partition("@")[2]


@pytest.mark.parametrize("password", ["zqx@/?#:% \"'&=évwk", "zqx&campaign=vwk"])
def test_the_right_password_works_and_is_kept_nowhere(server, place, password):
    role = f"role{len(password)}"
    literal = password.replace("'", "''").replace("?", "\\x3f")
    sql(server, f"CREATE ROLE {role} SUPERUSER LOGIN PASSWORD E'{literal}'")
    encoded = quote(password, safe="")
    addresses = [
        f"postgresql://{role}:{quote(password, safe='&=')}@{place}?campaign={role}a",
        f"postgres://{place}?user={role}&password={encoded}&campaign={role}b",
    ]
    for address in addresses:
        for command in ("init", "note hello", "status", "verify", f"backup {address[-1]}.db"):
            outcome = Referee(address).tries(command)
            assert outcome.status == 0 and tells_nothing(outcome), outcome
        assert tells_nothing(tracker("init", address))
        assert tells_nothing(tracker("-c", f"copy-{address[-1]}.db", "restore", address))
        stored = exported(Referee(address))
        assert b"zqx" not in stored and b"vwk" not in stored


@pytest.mark.parametrize("password", PASSWORDS)
def test_a_wrong_password_is_not_repeated(place, password):
    encoded = tracker("-c", f"postgresql://referee:{quote(password, safe='')}@{place}", "status")
    assert encoded.status == 1 and "password authentication failed" in encoded.err
    assert tells_nothing(encoded)
    for address in (
        f"postgresql://referee:{password}@{place}",
        f"postgresql://{place}?user=referee&password={password}",
    ):
        outcome = tracker("init", address)
        assert outcome.status and tells_nothing(outcome), outcome


def test_a_server_that_is_down_is_named_without_the_password(server):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        port = closed.getsockname()[1]
        outcome = tracker("-c", f"postgresql://referee:zqxvwk@127.0.0.1:{port}/club", "status")
    assert outcome.status == 1 and tells_nothing(outcome)
    assert "refused" in outcome.err and str(port) in outcome.err


@pytest.mark.parametrize(
    "address",
    [
        "postgresql:/referee:zqxvwk@{}",
        "postgresql//referee:zqxvwk@{}",
        "postgress://referee:zqxvwk@{}",
        "POSTGRESQL://referee:zqxvwk@{}",
        "postgresql+psycopg://referee:zqxvwk@{}",
        " postgresql://referee:zqxvwk@{}",
        "'postgresql://referee:zqxvwk@{}'",
        "referee:zqxvwk@{}",
        "user=referee password = zqxvwk",
        "postgresql://referee:zqxvwk@[{}",
        "postgresql://referee:zqxvwk@{}?campain=x",
        "postgresql://referee:zqxvwk@{}?campaign=x&campaign=y",
        "postgresql://referee:zqx%00vwk@{}",
        "postgresql://referee:zqx%FFvwk@{}",
        "postgresql://{}?password:zqxvwk",
    ],
)
def test_a_malformed_address_is_refused_and_makes_no_file(place, address):
    for command in ("init", "status"):
        outcome = tracker("-c", address.format(place), command)
        assert outcome.status == 2 and "PostgreSQL address" in outcome.err
        assert tells_nothing(outcome)
    assert folder() == {}


@pytest.mark.parametrize("password", [*PASSWORDS, "zqx" + "vwk" * 20])
def test_an_address_in_the_wrong_place_is_not_repeated(referee, place, password):
    address = f"postgresql://referee:{password}@{place}"
    before = folder()
    for verb in ("", "status", "status -c", "sheet", "export", "backup", "run"):
        outcome = referee.tries([*verb.split(), address])
        assert outcome.status and tells_nothing(outcome), (verb, outcome)
    assert tells_nothing(referee.tries("run -", f"tracker -c {address} status"))
    assert folder() == before


def test_an_address_after_a_note_is_not_recorded_with_it(referee, place):
    address = f"postgresql://referee:zqxvwk@{place}"
    assert "zqx" not in referee.is_refused(["note", "hello", "-c", address], status=2)
