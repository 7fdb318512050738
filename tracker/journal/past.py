"""The corrected campaign at a place in its story, which no checkpoint holds after a fix."""

from bisect import bisect

from tracker.domain.entry import Entry
from tracker.domain.events.corrections import RecordRestored, WaypointSet
from tracker.domain.state import State
from tracker.domain.tables import decoder
from tracker.journal.journal import Journal
from tracker.journal.story import Story


def landing(journal: Journal, story: Story, place: int) -> tuple[int, State]:
    """The nearest place before this one where the corrected campaign is known, and its state."""
    sound, fixes = place - 1, list(story.marks.each("fix"))
    while fixes and (fix := fixes.pop()) > sound:
        if story.place(fix) > sound:
            del fixes[bisect(fixes, story.state.deeper_fixes[fix]) :]
            continue
        if story.is_undone(fix):
            continue
        for slot in reversed(list(story.marks.each(f"waypoint {fix}"))):
            waypoint = story.log.event(fix, slot)
            if isinstance(waypoint, WaypointSet) and waypoint.place <= sound:
                state = journal.at(fix).state
                for restored in decoder(list[RecordRestored])(waypoint.records):
                    restored.apply(state)
                state.entry = waypoint.place
                return waypoint.place, state
        sound = story.place(fix) - 1
    return sound, journal.at(sound).state


def state_before(journal: Journal, story: Story, entry: Entry) -> State:
    """The corrected campaign just before an entry of the story."""
    sound, state = landing(journal, story, entry.place)
    for earlier in story.corrected(sound + 1, entry.place):
        if earlier.number == entry.number:
            break
        earlier.apply(state)
    return state
