"""The live page's speed, as ratios in one run.

The campaigns need a player called Quill, and gain entries.
"""

import subprocess
import sys
from contextlib import ExitStack, contextmanager
from itertools import cycle, islice
from statistics import median, quantiles
from time import perf_counter, sleep, time

import psutil

from tests.benchmarks.clock import seconds
from tests.html.browsing import PHONE, chromium
from tests.referee import PROGRAM, Referee
from tests.web.serving import ask, served

PAGES = 8
RECORD = "counter Quill coin +1"
_AT_THE_PROMPT = 300

# Keeps the time at which the page first draws each entry.
_STOPWATCH = """() => {
    window.drawn = {};
    const place = document.getElementById("place");
    new MutationObserver(() => {
        const entry = place.textContent;
        requestAnimationFrame(() => (drawn[entry] ??= Date.now()));
    }).observe(place, { childList: true });
}"""
_TAP = """() => {
    const now = Date.now();
    document.getElementById("tool-dice").click();
    return now;
}"""


def import_click(rounds=21):
    return median(seconds(sys.executable, "-c", "import click") for _ in range(rounds))


@contextmanager
def _pages(browser, links):
    with ExitStack() as stack:
        pages = [stack.enter_context(browser.new_page(**PHONE)) for _ in range(PAGES)]
        for page, link in zip(pages, cycle(links)):
            page.goto(link)
            page.locator("#now[data-state=live]").wait_for()
        yield pages


def showing(browser, location, entries=60):
    """The seconds from an entry's answer to its showing on every page, at the 95th percentile."""
    referee, answered = Referee(location), {}
    with (
        served(location) as server,
        _pages(browser, [server.table, *server.players.values()]) as pages,
    ):
        for page in pages:
            page.evaluate(_STOPWATCH)
        for _ in range(entries):
            answer = referee.does(RECORD)
            answered[answer.split()[0]] = time()
            sleep(0.5)
        drawn = [page.evaluate("drawn") for page in pages]
    return _slowest(drawn, answered)


def tapping(browser, location, present, taps=100):
    """As `showing`, but from a tap on one of the pages, in a dispute with so many present."""
    referee, tapped = Referee(location), {}
    crowd = [f"Onlooker{referee.entry}x{n}" for n in range(present - 2)]
    rival = f"Rival{referee.entry}"
    script = [f"add {name} 10" for name in (rival, *crowd)]
    script += ["rule phones tool", "focus Quill"] if _is_troubled(referee) else ["rule phones tool"]
    script += [f"dispute tapping{referee.entry} Quill {rival} {' '.join(crowd)}"]
    referee.runs("\n".join([*script, "platform aye Quill", f"platform nay {rival}"]))
    with served(location) as server:
        links = [server.players.pop("Quill"), server.table, *server.players.values()]
        with _pages(browser, links) as pages:
            for page in pages:
                page.evaluate(_STOPWATCH)
            for entry in range(referee.entry + 1, referee.entry + 1 + taps):
                pages[0].locator("#moves [title='defend Quill']").tap()
                sleep(0.2)
                tapped[f"#{entry}"] = pages[0].evaluate(_TAP) / 1000
                sleep(0.4)
            drawn = [page.evaluate("drawn") for page in pages]
    referee.does("close")
    return _slowest(drawn, tapped)


def _is_troubled(referee):
    return referee.reads("sheet Quill")["trouble"] > 0


def _slowest(drawn, began):
    delays = [max(page[entry] for page in drawn) / 1000 - at for entry, at in began.items()]
    return quantiles(delays, n=20)[-1]


def _entry_in_play(browser, location, serving):
    command = [*PROGRAM, "-c", location, "play", *["--serve", "--port", "0"] * serving]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True, "bufsize": 1}
    with subprocess.Popen(command, **pipes) as play, ExitStack() as stack:

        def record():
            """Gives what was printed before the answer."""
            play.stdin.write(f"{RECORD}\n")
            printed = []
            while not (line := play.stdout.readline()).startswith("#"):
                assert line, printed
                printed.append(line.strip())
            return printed

        if links := [line for line in record() if line.startswith("http")]:
            stack.enter_context(_pages(browser, links))
        start = perf_counter()
        for _ in range(_AT_THE_PROMPT):
            record()
        return (perf_counter() - start) / _AT_THE_PROMPT


def entry_in_play(browser, location, rounds=3):
    """The seconds of an entry in `play --serve` with its pages open, and in plain `play`."""
    times = [[_entry_in_play(browser, location, on) for on in (True, False)] for _ in range(rounds)]
    return tuple(map(median, zip(*times, strict=True)))


def opening(browser, locations, rounds=9):
    """For each: the seconds until a player's page is live, the server's part, and the bytes."""
    with ExitStack() as stack:
        links = [stack.enter_context(served(place)).players["Quill"] for place in locations]
        samples = {link: [] for link in links}
        for link in islice(cycle(links), rounds * len(links)):
            with browser.new_page(**PHONE) as page:
                fetched = []
                page.on("requestfinished", lambda request, to=fetched: to.append(request))
                start = perf_counter()
                page.goto(link)
                page.locator("#now[data-state=live]").wait_for()
                shown = perf_counter() - start
                size = sum(request.sizes()["responseBodySize"] for request in fetched)
            start = perf_counter()
            ask(link)
            samples[link].append((shown, perf_counter() - start, size))
    return [tuple(map(median, zip(*samples[link], strict=True))) for link in links]


def idling(browser, location, duration=20):
    """The share of a core that a server takes while its pages are open and nothing happens."""
    with served(location) as server, _pages(browser, [server.table, *server.players.values()]):
        process = psutil.Process(server.process.pid)
        sleep(1)
        return process.cpu_percent(duration) / 100


def ratios(small, large):
    """Pairs of what was measured and its figure."""
    with chromium() as browser:
        at_small, at_large = opening(browser, [small, large])
        yield "opening the live page, large ÷ small: time", at_large[0] / at_small[0]
        yield "the same: the server's time", at_large[1] / at_small[1]
        yield "the same: bytes", at_large[2] / at_small[2]
        yield "an entry on 8 pages (p95) ÷ `import click`", showing(browser, large) / import_click()
        few, many = (tapping(browser, large, present) for present in (5, 30))
        yield "a tap on 8 pages (p95) ÷ `import click`", few / import_click()
        yield "the same in a dispute of 30 ÷ one of 5", many / few
        yield "an idle server with 8 pages, in % of a core", 100 * idling(browser, large)
        serving, alone = entry_in_play(browser, large)
        yield "an entry in `play --serve` ÷ `play`", serving / alone
