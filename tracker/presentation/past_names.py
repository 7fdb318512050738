"""The names that characters and disputes have had, for recognising them in an older file."""

from collections import defaultdict

from tracker.domain.events.base import EVENTS, names_given
from tracker.reading.view import View


def past_names(view: View, undone: bool) -> defaultdict[int, set[str]]:
    """By id, from every version of an entry. With `undone`, from undone entries too."""
    names = defaultdict[int, set[str]](set)
    naming = [kind for kind in EVENTS.values() if kind.gives_name]
    entries = *view.holding(*naming), *view.holding(*naming, recorded=True)
    for number in {entry.number for entry in entries if undone or not entry.undone}:
        for subject, name in names_given(e for one in view.versions(number) for e in one.events):
            names[subject].add(name)
    return names
