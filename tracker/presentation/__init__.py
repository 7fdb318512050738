"""Wording and layout: narration, reports, the players' page and the wiki."""
