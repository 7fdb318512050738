"""Moved to `tracker.language.verbs`."""

from tracker.language.verbs import spell as spell
