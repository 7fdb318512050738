"""What the page says of an entry: its account, dice, marks and `why`."""

from collections.abc import Iterator

from projections.html.packing import Shared
from projections.narration.names import Names
from projections.page import Block, Heading, Line, Row, plain
from projections.reports import why
from tracker.domain.dice import COLOURS
from tracker.domain.entry import Entry
from tracker.domain.events import disputes, register
from tracker.reading.view import View

_TONES = {
    "turning": (disputes.DisputeOpened, disputes.DisputeResumed, disputes.DisputeStopped),
    "note": (register.NoteTaken,),
    "ruling": (register.RulingMade, register.EntryJudged, register.HouseRuleSet),
}
_MOST_FACES = 10


class Captions:
    """Asks the journal only about the entries that a ruling or a fix has touched."""

    def __init__(self, view: View, names: Names) -> None:
        self._screen = view
        self._names = names
        self._referred_to = view.referred_to()
        self._revised = set(view.corrected_or_undone())
        self._verdicts = view.state.verdicts.scan()

    def __call__(self, entry: Entry) -> dict[str, Shared]:
        view, number, names = self._screen, entry.number, self._names
        data: Row = why.explain(entry, names) | {
            "attached": why.attached(view, number, names) if number in self._referred_to else [],
            "versions": why.versions(view, number, names) if number in self._revised else [],
        }
        return {
            "what": data["what"],
            "command": data["command"],
            "tone": _tone(entry),
            "dice": tuple(_dice(entry)),
            "marks": tuple(self._marks(entry)),
            "fix": entry.fixed_by,
            # The heading is the number and the command, which the page has already.
            "why": tuple(map(_block, why.lay_out(entry, data)[1:])),
        }

    def _marks(self, entry: Entry) -> Iterator[str]:
        if entry.fixed_by == entry.number:
            yield "inserted by a fix"
        elif entry.fixed_by:
            yield f"{'struck' if entry.struck else 'corrected'} in #{entry.fixed_by}"
        if verdict := self._verdicts.get(entry.number):
            yield verdict.status


def _tone(entry: Entry) -> str:
    if entry.struck:
        return "struck"
    for tone, kinds in _TONES.items():
        if any(isinstance(event, kinds) for event in entry.events):
            return tone
    return ""


def _dice(entry: Entry) -> Iterator[tuple[str, str]]:
    """The look of each die, and what it shows. Where faces are unknown, a total stands in."""
    for event in entry.events:
        if roll := getattr(event, "roll", None):
            if 0 < len(roll.faces) <= _MOST_FACES:
                yield from (("face", str(face)) for face in roll.faces)
            else:
                yield "total", str(roll.total)
        elif effect := getattr(event, "effect", None):
            for colour, face in zip(effect.colours, effect.faces or effect.colours, strict=True):
                yield COLOURS[colour], str(face)


def _block(block: Block) -> Shared:
    if isinstance(block, Heading):
        return "heading", block.text
    if isinstance(block, Line):
        return "line", block.text, block.tone
    return "table", tuple(block.columns), tuple(tuple(map(plain, row)) for row in block.rows)
