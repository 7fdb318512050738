"""What players do not see, marked so that the referee does not read it aloud."""

from collections.abc import Iterable

from projections.models.source import Veiled
from projections.page import Block, Line, Row
from tracker.reading.view import View


def veil_fields(veil: Veiled) -> Row:
    return veil._asdict() | {"known_as": veil.known_as or None}


def veil_mark(veil: Veiled) -> str:
    if veil.secret:
        return "secret"
    marks = [veil.known_as and f"known as {veil.known_as}", "scores hidden" * veil.scores_hidden]
    return ", ".join(filter(None, marks))


def marked(view: View, subject: int, name: str) -> str:
    """The name of a character or dispute, and for the referee whether players know of it."""
    return f"{name} (secret)" if view.veil(subject).secret else name


def kept_from_players(view: View, subjects: Iterable[int]) -> list[Block]:
    """One line for the referee on these characters and disputes, if any of them is veiled."""
    marks = [
        f"{view.name(subject, view.last)} ({mark})"
        for subject in (dict.fromkeys(subjects) if view.referee else ())
        if (mark := veil_mark(_own_veil(view, subject)))
    ]
    return [Line(f"Players do not see: {'; '.join(marks)}.", tone="alert")] if marks else []


def _own_veil(view: View, subject: int) -> Veiled:
    """A dispute has no scores to hide."""
    veil = view.veil(subject)
    return veil if view.state.cast.find(subject) else Veiled(veil.secret)
