"""What is kept from players: a summary for the referee, what rests on it and what reveals it."""

from collections.abc import Iterable

from projections.indexes.index import every
from projections.models.source import Visibility
from projections.models.words import first_word, on_sheet, words_and_labels
from tracker.domain.events.rolls import CheckRolled
from tracker.domain.state import State
from tracker.presentation.page import Line, Row, plain
from tracker.reading.view import View
from tracker.secrecy.true_names import gives_away, parts_of


def visibility_fields(hidden: Visibility) -> Row:
    return hidden._asdict() | {"known_as": hidden.known_as or None}


def _described(hidden: Visibility) -> str:
    if hidden.secret:
        return "secret"
    marks = [f"known as {hidden.known_as}"] if hidden.known_as else []
    return plain([*marks, "scores hidden"] if hidden.scores_hidden else marks)


def kept_from_players(view: View, subjects: Iterable[int]) -> list[Line]:
    """One line for the referee on these characters and disputes, if any of them has secrets."""
    if not view.referee:
        return []
    marks = []
    for subject in dict.fromkeys(subjects):
        if mark := _described(_visibility(view, subject)):
            marks.append(f"{view.name(subject, view.last)} ({mark})")
    return [Line(f"Players do not see: {'; '.join(marks)}.", tone="alert")] if marks else []


def highest_roll(view: View, check: CheckRolled) -> int | None:
    """The most that a check's dice may show. None if that rests on a hidden score or status."""
    involved = filter(None, (check.who, check.other))
    hidden = any(map(view.scores_hidden, involved)) or status_is_hidden(view, check)
    return None if hidden else check.target - check.needed


def assume_a_shared_language(view: View, state: State, check: CheckRolled) -> bool:
    """Let an opponent whose scores are hidden understand whoever rolls, in a copy of the state.

    Says whether there was such an opponent. Their languages are all that a target takes from them.
    """
    if not (check.other and view.scores_hidden(check.other)):
        return False
    state.cast[check.other].languages = list(state.cast[check.who].languages)
    return True


def status_is_hidden(view: View, check: CheckRolled) -> bool:
    """Whether a check's target depends on a status that the reader cannot see.

    A conventional platform has its bonus only with the highest status of those present.
    """
    dispute = view.state.disputes.find(check.dispute)
    if not (view.has_masks and dispute) or dispute.kind == "trial":
        return False
    platform = dispute.platforms.get(check.platform or dispute.side(check.who))
    return bool(platform and platform.conventional) and any(map(view.scores_hidden, dispute.seats))


def _visibility(view: View, subject: int) -> Visibility:
    """How a character or dispute is hidden. A dispute can only be secret as a whole."""
    if view.state.cast.find(subject):
        return view.visibility(subject)
    return Visibility(secret=bool(view.secrecy([subject], view.last)))


def spelling_out(view: View, name: str) -> list[int]:
    """The entries whose text holds a name or a capitalised part, or that put it on a sheet."""
    parts = parts_of(name)
    sheets = (
        view.index.about(who)
        for who, character in view.state.cast.scan().items()
        if gives_away(" ".join(on_sheet(character)), name)
    )
    found = view.corrected_among(every(view.index.saying([[first_word(name), *parts]]), *sheets))
    return sorted(one.number for one in found if gives_away(words_and_labels(one.events), name))
