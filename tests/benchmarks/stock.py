"""The baseline: the same events, kept as eventsourcing's tutorial would keep them.

Each character and each dispute is an aggregate, on SQLite with the library's default settings.
"""

import json
from contextlib import closing
from itertools import chain, islice

from eventsourcing.application import Application
from eventsourcing.domain import Aggregate, event
from eventsourcing.system import NotificationLogReader

from tracker.journal.location import open_store
from tracker.journal.mapper import SPAN


class Subject(Aggregate):
    @event("Entered")
    def __init__(self, tag, facts):
        self.facts = dict(facts)

    @event("Happened")
    def happen(self, tag, facts):
        self.facts.update(facts)


def entries_of(campaign):
    """Each entry of a campaign, as its events' subjects, tags and fields."""
    with closing(open_store(str(campaign))) as store:
        entry = []
        for version, tag, data in store.every_row():
            if entry and not version % SPAN:
                yield entry
                entry = []
            facts = json.loads(data)
            # Stock has no index, and no seals to carry.
            subjects = [subject for subject in facts.pop("about", []) if subject > 0]
            facts.pop("seal", None)
            subject = facts.get("dispute") or facts.get("who") or max(subjects, default=0)
            entry.append((subject, tag, facts))
        yield entry


class Stock(Application):
    def __init__(self, path):
        super().__init__({"PERSISTENCE_MODULE": "eventsourcing.sqlite", "SQLITE_DBNAME": str(path)})
        self.subjects = {}

    def record(self, entries, each_transaction=1):
        """Store entries, with every aggregate kept in memory. Counts the events."""
        entries, count = iter(entries), 0
        while batch := [e for entry in islice(entries, each_transaction) for e in entry]:
            for subject, tag, facts in batch:
                if subject in self.subjects:
                    self.subjects[subject].happen(tag, facts)
                else:
                    self.subjects[subject] = Subject(tag, facts)
            self.save(*(self.subjects[subject] for subject in {e[0] for e in batch}))
            count += len(batch)
        return count

    def load_and_append(self, subject):
        character = self.repository.get(self.subjects[subject].id)
        character.happen("counter-changed", {"who": subject, "counter": "coin", "change": 1})
        self.save(character)

    def replay(self):
        """Fold every event through the notification log. Counts them."""
        folded, count = {}, 0
        pages = NotificationLogReader(self.notification_log).select(start=1)
        for notification in chain.from_iterable(pages):
            happened = self.mapper.to_domain_event(notification)
            folded[happened.originator_id] = happened.mutate(folded.get(happened.originator_id))
            count += 1
        return count
