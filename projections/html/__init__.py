"""The replay as one self-contained web page."""

from projections.replay import Scope
from tracker.journal.screen import Screen


def replay_page(screen: Screen, scope: Scope) -> str:
    raise NotImplementedError
