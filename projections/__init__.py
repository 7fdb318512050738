"""Folds of events, and nothing else. They open no store, decide no rule and word nothing."""
