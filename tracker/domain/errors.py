"""What can go wrong, each with a cause, a hint and an exit status."""

import re


class TrackerError(Exception):
    """An error to show to the user, with its `cause` and a `hint` on what to do.

    `where` and `line` place it in a file, and `others` are that file's further errors. If it is
    `secret`, what was typed is not repeated.
    """

    status = 2
    where = ""
    line = ""
    secret = False
    others: tuple["TrackerError", ...] = ()

    def __init__(self, cause: str, hint: str = "") -> None:
        super().__init__(f"{cause} {hint}".strip())
        self.cause = cause
        self.hint = hint


class BadInput(TrackerError):
    """The input is malformed, unknown or impossible, so `--force` cannot help."""


class Refusal(TrackerError):
    """Well formed, but the campaign as it stands cannot take it."""

    status = 1


class RuleRefusal(Refusal):
    """The rules forbid it, and the referee may go ahead all the same.

    `rule` is what a `RuleWaived` would name, if it were forced.
    """

    def __init__(self, cause: str, hint: str = "", rule: str = "") -> None:
        super().__init__(cause, hint)
        self.rule = rule


class LeakRefusal(Refusal):
    """It would give a secret away. The message itself gives none."""


class Fault(TrackerError):
    """What is stored is damaged, or is not what it should be."""

    status = 1


def quoted(typed: str) -> str:
    """Mark what the user typed, so that an error about a secret can leave it out."""
    shown = typed if len(typed) <= 40 else f"{typed[:40]}…"
    return "‹" + shown.replace("›", ">") + "›"


def in_command(quote: re.Match[str]) -> bool:
    """Whether something `quoted` stands in a command that an error suggests."""
    return quote.string.count("`", 0, quote.start()) % 2 == 1
