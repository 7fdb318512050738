"""The append-only record, on eventsourcing. The only package that knows about storage."""
