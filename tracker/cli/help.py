"""The help: one screen for an evening, a list of every verb, and a page for each."""

import re
from inspect import cleandoc

import click

from tracker.cli import catalogue
from tracker.language.params import Option

_WIDTH = 80
_EVENING = (
    "init",
    "add",
    "play",
    "session",
    "check",
    "scorn",
    "trouble",
    "dispute",
    "platform",
    "order",
    "convince",
    "taunt",
    "threaten",
    "retort",
    "hit",
    "status",
    "undo",
    "recap",
)
_OPENING = "In a shell, begin with `tracker`. Leave out a ROLL, and the tool rolls."
_CLOSING = """\
Also: sheet NAME, why NAME sway, note, roll 2d6. Phones: play --serve --lan.
In `play`, Tab completes, a bare roll answers what is owed, and `quit` leaves.
More: `help VERB` explains one, and `help all` lists every verb and option.
"""
_GLOBAL_OPTIONS = (
    ("-c, --campaign NAME|PATH|URL", "Else TRACKER_CAMPAIGN, else the only one in ./campaigns/."),
    ("--author NAME", "Who records. Else TRACKER_AUTHOR, else your user name."),
    ("--referee", "Show secrets."),
    ("--version", "Show the release."),
)


def first_screen() -> str:
    """The verbs that an evening needs. It fits a terminal of 24 lines."""
    formatter = click.HelpFormatter(width=_WIDTH)
    formatter.write_text(_OPENING)
    verbs = map(catalogue.find, _EVENING)
    formatter.write_dl([(verb.signature.usage, verb.summary) for verb in verbs], col_max=40)
    return formatter.getvalue() + _CLOSING


def every_verb() -> str:
    formatter = click.HelpFormatter(width=_WIDTH)
    formatter.write_usage("tracker", "[OPTIONS] VERB [WORDS]...")
    with formatter.section("Options, before the verb"):
        formatter.write_dl(_GLOBAL_OPTIONS)
    for title, verbs in catalogue.families():
        with formatter.section(title):
            formatter.write_dl([(f"{verb.verb:<12}", verb.summary) for verb in verbs])
    return formatter.getvalue()


def verbs_about(word: str) -> list[str]:
    """The verbs whose help has this word, as that of `order` has "fight"."""
    verbs = map(catalogue.find, catalogue.MODULES)
    return [verb.verb for verb in verbs if word.lower() in re.findall(r"\w+", verb.help.lower())]


def help_page(verb: catalogue.Declaration) -> str:
    formatter = click.HelpFormatter(width=_WIDTH)
    formatter.write(f"Usage: tracker {verb.signature.usage} [OPTIONS]\n\n")
    with formatter.indentation():
        formatter.write_text(cleandoc(verb.help))
    with formatter.section("Options"):
        options = (param for param in verb.params if isinstance(param, Option))
        formatter.write_dl([(one.usage, one.help) for one in options if not one.hidden])
    with formatter.section("Example"):
        formatter.write(f"  tracker {verb.example}\n")
    return formatter.getvalue()
