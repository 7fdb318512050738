"""The names that characters and disputes have had, for recognising them in an older file."""

from collections import defaultdict

from tracker.domain.events.characters import CharacterAdded, CharacterRenamed
from tracker.domain.events.disputes import DisputeOpened, DisputeRenamed
from tracker.reading.view import View

_NAMING = CharacterAdded, CharacterRenamed, DisputeOpened, DisputeRenamed


def past_names(view: View, undone: bool) -> defaultdict[int, set[str]]:
    """By id, from every version of an entry. With `undone`, from undone entries too."""
    names = defaultdict[int, set[str]](set)
    entries = *view.holding(*_NAMING), *view.holding(*_NAMING, recorded=True)
    for number in {entry.number for entry in entries if undone or not entry.undone}:
        for event in (event for version in view.versions(number) for event in version.events):
            if isinstance(event, CharacterAdded | CharacterRenamed):
                names[event.who].add(event.name)
            elif isinstance(event, DisputeOpened | DisputeRenamed):
                names[event.dispute].add(event.name)
    return names
