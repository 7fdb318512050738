"""A real `tracker serve` on loopback, and a plain client of it."""

import json
import os
import shutil
import signal
import socket
import subprocess
from contextlib import closing, contextmanager
from http.client import HTTPConnection, HTTPMessage
from typing import NamedTuple
from urllib.parse import urlsplit

from tests.referee import PROGRAM, lacking


class Server:
    def __init__(self, process):
        self.process = process
        ready = process.stdout.readline()
        assert ready, process.stderr.read()
        self.links = json.loads(ready)
        self.table, self.players = self.links["table"], self.links["players"]
        self.port = urlsplit(self.table).port

    def stop(self):
        if os.name == "nt":  # Windows cannot send Ctrl-C to one process alone.
            self.process.kill()
        else:
            self.process.send_signal(signal.SIGINT)
            assert self.process.wait(20) == 0
        said = self.process.stdout.read(), self.process.stderr.read()
        assert said == ("", ""), said


def hear_ctrl_c():
    """A shell starts a background job deaf to it, and a child inherits that."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)


@contextmanager
def served(location, *options, program=PROGRAM):
    port = [] if "--port" in options else ["--port", "0"]
    command = [*program, "-c", str(location), "serve", "--format", "json", *port, *options]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "encoding": "utf-8"}
    first = None if os.name == "nt" else hear_ctrl_c
    with subprocess.Popen(list(map(str, command)), preexec_fn=first, **pipes) as process:
        try:
            yield (server := Server(process))
            server.stop()
        finally:
            process.kill()


class Answer(NamedTuple):
    status: int
    text: str
    headers: HTTPMessage

    @property
    def json(self):
        assert self.status == 200, self.text
        return json.loads(self.text)


@contextmanager
def _asking(link, method="GET", body=None, port=None, **headers):
    """Whatever host the link names, the request goes to this machine."""
    parts = urlsplit(link)
    with closing(HTTPConnection("127.0.0.1", port or parts.port, timeout=20)) as connection:
        target = f"{parts.path}?{parts.query}" if parts.query else parts.path
        connection.request(method, target, body, {"Host": parts.netloc} | headers)
        with connection.getresponse() as response:
            yield response


def ask(link, *arguments, **options):
    with _asking(link, *arguments, **options) as response:
        return Answer(response.status, response.read().decode(), response.headers)


def challenge(link, on, text, **options):
    return ask(link + "challenge", "POST", json.dumps({"on": on, "text": text}), **options)


def move(link, id, **given):
    return ask(link + "move", "POST", json.dumps({"id": id, **given}))


def offered(link):
    """The id of each move on a link's page, by its line."""
    with listening(link) as events:
        return {move["line"]: move["id"] for move in json.loads(next(events))["present"]["moves"]}


def program(name):
    found = shutil.which(name, path=os.environ["PATH"] + os.pathsep + "/usr/sbin")
    return found or lacking(f"{name} is not installed")


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


@contextmanager
def listening(link, query="", heartbeats=False):
    """The data of each event on a link's stream. A heartbeat's is "alive"."""
    with _asking(f"{link}news?{query}") as response:
        assert response.status == 200, response.status
        lines = (line.decode().strip() for line in response)
        events = (line.removeprefix("data: ") for line in lines if line.startswith("data: "))
        yield (event for event in events if heartbeats or event != "alive")
