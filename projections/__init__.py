"""Entries and state in, view data out. A projection opens no store and decides no rule."""
