"""A throwaway PostgreSQL server on loopback, for tests and the benchmark."""

import os
import secrets
import shutil
import socket
import subprocess
import tempfile
from contextlib import contextmanager
from importlib.util import find_spec
from pathlib import Path
from urllib.parse import urlsplit


class Unavailable(Exception):
    """PostgreSQL's programs, or the `postgres` extra, are not installed."""


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def _programs():
    on_path = [Path(found).parent for found in [shutil.which("initdb")] if found]
    for folder in [*on_path, *sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True)]:
        if (folder / "initdb").exists() and (folder / "pg_ctl").exists():
            return folder
    raise Unavailable("PostgreSQL's initdb and pg_ctl are not installed")


def _user():
    """Neither server will run as root."""
    return "postgres" if hasattr(os, "geteuid") and os.geteuid() == 0 else None


@contextmanager
def pgbouncer(url):
    """Yields an address at which clients share one connection to that server, by transaction."""
    program = shutil.which("pgbouncer") or shutil.which("/usr/sbin/pgbouncer")
    if not program:
        raise Unavailable("PgBouncer is not installed")
    server, port = urlsplit(url), free_port()
    with tempfile.TemporaryDirectory(prefix="tracker-pgbouncer-") as folder:
        Path(folder, "users").write_text(f'"{server.username}" "{server.password}"\n')
        Path(folder, "settings").write_text(
            f"[databases]\n* = host=127.0.0.1 port={server.port}\n[pgbouncer]\n"
            f"listen_addr = 127.0.0.1\nlisten_port = {port}\nunix_socket_dir =\n"
            "auth_type = scram-sha-256\nauth_file = users\n"
            "pool_mode = transaction\ndefault_pool_size = 1\n"
            "log_connections = 0\nlog_disconnections = 0\n"
        )
        if _user():
            shutil.chown(folder, _user())
        options = {"user": _user(), "cwd": folder, "stderr": subprocess.PIPE, "text": True}
        with subprocess.Popen([program, "settings"], **options) as pooler:
            try:
                assert any("process up" in line for line in pooler.stderr)
                yield url.replace(f":{server.port}/", f":{port}/")
            finally:
                pooler.kill()


@contextmanager
def postgres_server(durable=True):
    """Yields a URL with no query, to which `?campaign=NAME` can be added.

    Unless `durable`, the server does not wait for the disk, which no benchmark should allow.
    """
    programs = _programs()
    if not (find_spec("psycopg") and find_spec("psycopg_pool")):
        raise Unavailable("the `postgres` extra is not installed")
    user = _user()
    password = secrets.token_hex(12)

    with tempfile.TemporaryDirectory(prefix="tracker-postgres-") as folder:
        data, log, secret = (Path(folder, name) for name in ("data", "log", "password"))
        secret.write_text(password)
        if user:
            shutil.chown(folder, user)
            shutil.chown(secret, user)

        def run(program, *arguments):
            command = [programs / program, "-D", data, *arguments]
            return subprocess.run(command, user=user, cwd=folder, capture_output=True, text=True)

        # A club's server sorts by language, not by bytes, and the tracker must not mind.
        setup = "-U", "referee", f"--pwfile={secret}", "-A", "scram-sha-256", "-E", "UTF8", "-N"
        made = run("initdb", *setup, "--locale=C", "--locale-provider=icu", "--icu-locale=en")
        if made.returncode and (made := run("initdb", *setup, "--locale=C")).returncode:
            raise RuntimeError(made.stderr)
        with (data / "postgresql.conf").open("a") as settings:
            settings.write("listen_addresses = '127.0.0.1'\nunix_socket_directories = ''\n")
            settings.write("" if durable else "fsync = off\n")
        try:
            # Another process may take the port between our look and the server's start.
            for _ in range(5):
                port = free_port()
                if not run("pg_ctl", "-w", "-l", log, "-o", f"-p {port}", "start").returncode:
                    break
            else:
                raise RuntimeError(log.read_text())
            yield f"postgresql://referee:{password}@127.0.0.1:{port}/postgres"
        finally:
            run("pg_ctl", "-w", "-m", "immediate", "stop")
