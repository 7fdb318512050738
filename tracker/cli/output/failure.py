"""Telling the user what went wrong, without a traceback, a secret or a password."""

import os
import re
import sys
from pathlib import Path

import click

from tracker.cli.output.terminal import fitted
from tracker.domain.errors import BadInput, Refusal, TrackerError, in_command
from tracker.presentation.page import one_line

# A mistyped address may hold anything in its password, and may be quoted without its end.
_PASSWORDS = re.compile(
    r"(?:(?<=://)|(?<=\w\w:/))(?!\[)[^\s/]*:(?:.*@\S*|.*)"
    r"|(?:(?<=://)|(?<=\w\w:)(?!//))\S+@"
    r"|(?<=password)\s*=.*",
    re.IGNORECASE | re.DOTALL,
)


def explained(error: Exception) -> TrackerError:
    """Any exception as a TrackerError, with a cause and a hint that are safe to print."""
    match error:
        case TrackerError():
            return error
        case click.ClickException():
            return BadInput(error.format_message(), "See `tracker --help`.")
        # Windows reports a folder as a lack of permission.
        case IsADirectoryError() | PermissionError() if (
            error.filename and Path(error.filename).is_dir()
        ):
            return BadInput(f"{error.filename} is a folder.", "Name a file.")
        case FileNotFoundError() | NotADirectoryError():
            return BadInput(f"{error.filename}: {error.strerror}.", "Check the path.")
        case OSError() if error.filename:
            return Refusal(f"{error.filename}: {error.strerror}.", "Mend that first.")
        case OSError():
            hint = "Mend that, then see in `tracker log` whether anything was recorded."
            return Refusal(f"Input or output failed: {error.strerror}.", hint)
    if os.environ.get("TRACKER_DEBUG"):
        raise error
    # Its message could hold anything, a secret included.
    hint = "If `tracker verify` finds no damage, report it; TRACKER_DEBUG=1 shows where."
    return Refusal(f"The tracker failed unexpectedly ({type(error).__name__}).", hint)


def _in_quotes(typed: re.Match[str]) -> str:
    """What was typed, in quotes. One word in a suggested command needs none."""
    if in_command(typed) and typed[1].isalnum():
        return typed[1]
    return f'"{_PASSWORDS.sub("…", typed[1])}"'


def report(error: Exception) -> int:
    """Print an error, and give the exit status for it."""
    known = explained(error)
    text = f"{known.where}{known.cause} {known.hint}".strip()
    text = re.sub("‹([^›]*)›", "(hidden)" if known.secret else _in_quotes, text)
    lines = [f"Error: {text}"]
    if known.line and not known.secret:
        lines.append(f"    {known.line}")
    for line in lines:
        print(*fitted(one_line(_PASSWORDS.sub("…", line)), sys.stderr), sep="\n", file=sys.stderr)
    for other in known.others:
        report(other)
    return known.status
