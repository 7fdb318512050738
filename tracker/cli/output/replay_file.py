"""Writing a replay's page. Other processes share the parts of a long one."""

import gc
import os
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context

from tracker.campaign import Campaign
from tracker.domain.errors import TrackerError
from tracker.presentation.html.file import FilePart, FileWriter, replay_page
from tracker.presentation.reports.replay import Scope
from tracker.reading.view import View
from tracker.secrecy.audience import Audience

_PARTS_FOR_EACH = 2  # Starting a process takes about as long as writing one part.
_MOST_PROCESSES = 4


def page(location: str, view: View, scope: Scope) -> str:
    writer = FileWriter(view, scope)
    processes = min(os.cpu_count() or 1, len(writer.starts) // _PARTS_FOR_EACH, _MOST_PROCESSES)
    parts: dict[int, FilePart] = {}
    if processes > 1:
        own, *others = (writer.starts[turn::processes] for turn in range(processes))
        # A forked process would inherit the campaign's connection, and any server's threads.
        with ProcessPoolExecutor(len(others), get_context("spawn"), gc.disable) as pool:
            job = location, view.last, view.audience, scope
            promised = [pool.submit(_write_share, *job, starts) for starts in others]
            parts = {first: writer.part(first) for first in own}
            for share in promised:
                parts |= share.result()
    return replay_page(view, scope, (parts.get(n) or writer.part(n) for n in writer.starts))


def _write_share(
    location: str, at: int, audience: Audience, scope: Scope, starts: range
) -> dict[int, FilePart]:
    """In a worker process, write the parts that begin at `starts`.

    After an error it returns none. The main process then writes them, and reports the error.
    """
    try:
        with Campaign.open(location) as campaign:
            writer = FileWriter(campaign.view(at, audience), scope)
            return {first: writer.part(first) for first in starts}
    except TrackerError:
        return {}
