"""Decides commands and appends them as entries.

It also plans undo, fix, merge, audit and rescue.
"""
