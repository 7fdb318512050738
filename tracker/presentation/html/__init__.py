"""The players' page, as one file that needs no network or as a live page.

Python computes and words all that it shows. Its scripts only look that up and draw it.
"""
