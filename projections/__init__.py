"""Read models and indexes, folded from events.

They open no store, run no rule and write no text.
"""
