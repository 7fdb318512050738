"""The players' page, as one file that needs no network or as a live page.

Python computes all that it shows. Its scripts hold no rule: they look things up and draw them.
"""
