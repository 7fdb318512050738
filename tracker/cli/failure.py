"""Telling the user what went wrong, without a traceback, a secret or a password."""

import os
import re
import sys

import click

from tracker.cli.terminal import one_line
from tracker.domain.errors import BadInput, Refusal, TrackerError

_PASSWORDS = re.compile(r"(?<=://)[^\s/]*:[^\s›]*|(?<=://)\S*@|(?<=password=).*", re.IGNORECASE)


def explained(error: Exception) -> TrackerError:
    match error:
        case TrackerError():
            return error
        case click.ClickException():
            return BadInput(error.format_message(), "See `tracker --help`.")
        case FileNotFoundError() | IsADirectoryError() | NotADirectoryError():
            return BadInput(f"{error.filename}: {error.strerror}.", "Check the path.")
        case OSError():
            return Refusal(f"{error.filename or 'Output'}: {error.strerror}.", "Mend that first.")
    if os.environ.get("TRACKER_DEBUG"):
        raise error
    # Its message could hold anything, a secret included.
    hint = "If `tracker verify` finds no damage, report it; TRACKER_DEBUG=1 shows where."
    return Refusal(f"The tracker failed unexpectedly ({type(error).__name__}).", hint)


def report(error: Exception) -> int:
    """Print an error, and give the exit status for it."""
    known = explained(error)
    text = f"{known.where}{known.cause} {known.hint}".strip()
    text = re.sub("‹([^›]*)›", "(hidden)" if known.secret else r'"\1"', text)
    lines = [f"Error: {text}", *([f"    {known.line}"] if known.line and not known.secret else [])]
    for line in lines:
        print(one_line(_PASSWORDS.sub("…", line)), file=sys.stderr)
    return known.status
