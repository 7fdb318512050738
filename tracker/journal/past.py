"""The corrected campaign at a place in its story, which no checkpoint holds after a fix."""

from tracker.domain.entry import Entry
from tracker.domain.state import State
from tracker.journal.journal import Journal
from tracker.journal.story import Story


def state_before(journal: Journal, story: Story, entry: Entry) -> State:
    return journal.at(story.last).state_before(entry)
