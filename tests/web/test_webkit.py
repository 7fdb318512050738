"""The pages in WebKit, the engine of every browser on an iPhone."""

import os
import socket
import subprocess
from contextlib import contextmanager, suppress
from pathlib import Path
from socketserver import BaseRequestHandler, ThreadingTCPServer
from threading import Thread

import pytest

from tests.referee import lacking
from tests.web.serving import free_port, program


@contextmanager
def screen():
    """The name of a new virtual display."""
    command = [program("Xvfb"), "-displayfd", "1", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as xvfb:
        try:
            yield f":{xvfb.stdout.readline().strip()}"
        finally:
            xvfb.terminate()


class WebKit:
    """Each step waits until it can be taken."""

    def __init__(self, driver):
        self.driver = driver

    def _until(self, condition, failure):
        from selenium.common import WebDriverException
        from selenium.webdriver.support.wait import WebDriverWait

        wait = WebDriverWait(self.driver, 30, 0.05, ignored_exceptions=[WebDriverException])
        wait.until(lambda _: condition(), failure)

    def find(self, selector):
        return self.driver.find_element("css selector", selector)

    def tap(self, *selectors):
        for selector in selectors:
            ready = f":is({selector}):not(.settling *)"
            self._until(lambda ready=ready: self.find(ready).click() or True, selector)

    def shows(self, selector, text):
        def is_shown():
            # This driver's own `text` leaves out whatever is in a box that clips.
            element = self.find(selector)
            return element.is_displayed() and text in element.get_property("innerText")

        self._until(is_shown, f"{selector} lacks {text!r}")


@pytest.fixture(scope="module")
def webkit(tmp_path_factory):
    driver = program("WebKitWebDriver")
    browser = next(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser"), None)
    if not browser:
        lacking("WebKitGTK's MiniBrowser is not installed")
    try:
        from selenium.webdriver import WebKitGTK, WebKitGTKOptions, WebKitGTKService
    except ImportError:
        lacking("selenium is not installed")
    options = WebKitGTKOptions()
    options.binary_location = str(browser)
    options.add_argument("--automation")
    with screen() as display:
        home = str(tmp_path_factory.mktemp("webkit"))
        service = WebKitGTKService(driver, env=os.environ | {"DISPLAY": display, "HOME": home})
        with WebKitGTK(options, service) as opened:
            opened.set_window_size(450, 850)
            yield WebKit(opened)


class Relay(ThreadingTCPServer):
    """Stands between a browser and a port. While it `is_lossy`, no POST gets its answer."""

    daemon_threads = True

    def __init__(self, upstream):
        super().__init__(("127.0.0.1", 0), RelayedConnection)
        self.upstream = upstream
        self.is_lossy = False


class RelayedConnection(BaseRequestHandler):
    posted = False

    def handle(self):
        address = "127.0.0.1", self.server.upstream
        with suppress(OSError), socket.create_connection(address) as tracker:
            Thread(target=self._pass_answers, args=[tracker], daemon=True).start()
            while sent := self.request.recv(65536):
                self.posted = self.posted or sent.startswith(b"POST")
                tracker.sendall(sent)

    def _pass_answers(self, tracker):
        with suppress(OSError):
            while (answer := tracker.recv(65536)) and not (self.posted and self.server.is_lossy):
                self.request.sendall(answer)
            self.request.shutdown(socket.SHUT_RDWR)


@pytest.fixture
def relay():
    with Relay(free_port()) as relay:
        Thread(target=relay.serve_forever, args=[0.05]).start()
        yield relay
        relay.shutdown()


def test_a_turn_whose_answer_is_lost(quarrel, serve, webkit, relay):
    address = f"http://127.0.0.1:{relay.server_address[1]}"
    webkit.driver.get(serve(quarrel, "--port", relay.upstream, "--url", address).players["Mara"])
    before = quarrel.entry
    webkit.shows("#yours", "Your turn: convince on 11")
    relay.is_lossy = True
    webkit.tap("[title='convince Mara Crew']", "#pad-keys :nth-child(7)", "#record-dice")
    webkit.shows("#receipt", "No answer yet")
    webkit.driver.refresh()
    webkit.shows("#receipt", "No answer yet")
    relay.is_lossy = False
    webkit.shows("#receipt", f"Recorded as #{before + 1}: Mara tries to convince Crew: rolled 9")
    assert quarrel.entry == before + 1

    quarrel.does("allow")
    webkit.tap("[title=hit]", "#pad .blue", "#pad .blue", "#pad .red", "#record-dice")
    webkit.shows("#waiting", "Orrin is up")
    quarrel.does("expect mutiny/home sway 2")


def test_a_replay_file_whose_whys_are_compressed(referee, webkit):
    referee.runs("note Calm\n" * 4200 + "check Pete negotiate 6")
    referee.does("replay --html long.html")
    webkit.driver.get(f"{Path('long.html').absolute().as_uri()}#4204")
    webkit.shows("#feed [aria-current]", "rolled 6")
    webkit.tap("#feed [aria-current] .why")
    webkit.shows("#reasons", "check Pete negotiate 6")
