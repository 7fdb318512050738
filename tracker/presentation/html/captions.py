"""What the story says of an entry: its account, dice, marks and links."""

from collections.abc import Iterator, Sequence

from msgspec import Struct

from projections.models.words import wording, words
from tracker.domain.dice import COLOURS, Effect, Roll
from tracker.domain.entry import Entry
from tracker.domain.events import Event, register
from tracker.domain.events.base import Topic, kinds_under, throws
from tracker.domain.events.turns import OrderEnded, OrderGiven
from tracker.presentation.html.corrections import account_of_change
from tracker.presentation.html.right_to_left import isolated
from tracker.presentation.narration import sentence
from tracker.presentation.narration.names import Names
from tracker.presentation.narration.register import later_notes
from tracker.presentation.reports.search import fixes_of

LANDMARKS: dict[type[Event], Topic] = {
    **{
        kind: topic
        for topic in (Topic.SESSION, Topic.OPENING, Topic.RESULT)
        for kind in kinds_under(topic)
    },
    OrderGiven: Topic.OPENING,
    OrderEnded: Topic.RESULT,
}
"""The events that the contents list, and as what. A fight is listed as a dispute is."""
_TONES: dict[Topic | None, str] = {
    **dict.fromkeys((Topic.OPENING, Topic.RESULT), "turning"),
    **dict.fromkeys((Topic.RULING, Topic.CHALLENGE, Topic.VERDICT, Topic.HOUSE_RULE), "ruling"),
    Topic.NOTE: "note",
}
_MOST_FACES = 10

Die = tuple[str, str]  # its CSS class, and what it shows


class Link(Struct, frozen=True, gc=False):
    """A link to an entry. The page makes links only from these, and never from text."""

    entry: int
    text: str


class Landmark(Struct, frozen=True, omit_defaults=True, gc=False):
    entry: int
    place: int
    kind: str
    text: str
    date: str = ""


class Caption(Struct, omit_defaults=True, gc=False):
    """One entry as the page's story shows it.

    `words` are any that `search` would find and the account leaves out. `asides` are the undos and
    fixes that came after it. `who` and `dispute` say which cards to watch, and `named` whom else
    its words name.
    """

    entry: int
    what: str
    place: int | None = None
    tone: str = ""
    dice: Sequence[Die] = []
    marks: list[Link] = []
    links: Sequence[Link] = []
    landmarks: Sequence[Landmark] = []
    words: str = ""
    asides: list[Link] = []
    who: Sequence[int] = []
    dispute: int = 0
    named: Sequence[int] = []


def caption(entry: Entry, what: str, names: Names, remarked: bool = True) -> Caption:
    """The caption for an entry's account. Notes are looked up only if it may be `remarked` on."""
    typed = typed_in(entry)
    if remarked:
        what += later_notes(entry, names)
    if entry.events and isinstance(entry.events[0], register.EntryChallenged):
        what += f" (by {entry.head.author})"
    told = Caption(entry.number, isolated(what, typed), dice=dice(entry), links=references(entry))
    if entry.fixed_by:
        typed.append(words(fixes_of(names.view, entry)))
        told.marks.append(Link(entry.fixed_by, _correction(entry)))
    if unsaid := [text for text in typed if text not in what]:
        told.words = " ".join(unsaid)
    if entry.place != entry.number:
        told.place = entry.place
    for event in entry.events:
        listed_as = LANDMARKS.get(type(event))
        told.tone = told.tone or _TONES.get(listed_as or event.topic, "")
        if listed_as:
            told.landmarks = list(landmarks(entry, names))
    if entry.struck:
        told.tone = "struck"
    return told


def lone_caption(entry: Entry, names: Names) -> Caption:
    """The caption of an entry that is shown by itself, outside the story."""
    return caption(entry, account_of_change(entry, names), names)


def typed_in(entry: Entry) -> list[str]:
    texts = []
    for event in entry.events:
        read = wording(type(event))
        if read and (text := read(event)):
            texts.append(text)
    return texts


def references(entry: Entry) -> list[Link]:
    return [Link(on, f"see #{on}") for on in entry.refers_to]


def landmarks(entry: Entry, names: Names) -> Iterator[Landmark]:
    for event in entry.events:
        if isinstance(event, register.SessionStarted):
            text = isolated(f"Session {event.number}: {event.title}", [event.title])
            text = text.removesuffix(": ")
            yield Landmark(entry.number, entry.place, "session", text, event.date)
        elif topic := LANDMARKS.get(type(event)):
            yield Landmark(entry.number, entry.place, topic, isolated(sentence(event, names)))


def _correction(entry: Entry) -> str:
    if entry.fixed_by == entry.number:
        return "inserted by a fix"
    return f"{'struck' if entry.struck else 'corrected'} in #{entry.fixed_by}"


def dice(entry: Entry) -> list[Die]:
    drawn = []
    for throw in throws(entry.events):
        drawn += _faces(throw.dice) if isinstance(throw.dice, Roll) else _colours(throw.dice)
    return drawn


def _faces(roll: Roll) -> list[Die]:
    """The dice to draw for a roll: each face or, if they are unknown or too many, the total."""
    if 0 < len(roll.faces) <= _MOST_FACES:
        return [("face", str(face)) for face in roll.faces]
    return [("total", str(roll.total))]


def _colours(effect: Effect) -> list[Die]:
    shown = zip(effect.colours, effect.faces or effect.colours, strict=True)
    return [(COLOURS[colour], str(face)) for colour, face in shown]
