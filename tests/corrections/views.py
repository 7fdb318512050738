"""Every view that the command line has, with words to call it by."""

from itertools import product

from tracker.cli import catalogue
from tracker.cli.recording import Recording
from tracker.cli.verb import Viewing

VERBS = [catalogue.find(name) for name in catalogue.MODULES]
VIEWS = [verb for verb in VERBS if isinstance(verb, Viewing)]
RECORDINGS = [verb for verb in VERBS if isinstance(verb, Recording)]


def every_view(characters, disputes, entries, words):
    """Calls of each view. A new one is called bare, and so fails until it is given its words."""
    focus = [f"--character {who}" for who in characters] + [f"--dispute {d}" for d in disputes]
    fields = product(characters, ["sway", "trouble", "owes", "guards", "stance"])
    given = {
        "sheet": characters,
        "history": disputes,
        "log": ["", *focus, "--kind roll", "--kind note", "--kind fix", "--kind reminder"],
        "replay": ["", *(f"--dispute {dispute}" for dispute in disputes)],
        "search": words,
        "stats": ["", *characters],
        "diff": ["0"],
        "odds": ["10", *(f"check {who} command --force any" for who in characters)],
        "why": [*entries, *map(" ".join, fields), *(f"{d} tension" for d in disputes)],
        "rulings": ["", *focus, *words],
        "audit": ["", "--if modifiers=stack", "--if check-dice=1d4"],
    }
    for view in VIEWS:
        everything = "--all" * ("--all" in view.signature.options)
        for rest in given.get(view.verb, [""]):
            yield view.verb, f"{everything} {rest}".strip()
