"""Splitting a story into Markdown parts that each fit one chat message."""

import re
from bisect import bisect_right
from collections.abc import Iterator

from msgspec.structs import replace

from tracker.presentation.markdown import markdown
from tracker.presentation.page import Heading, Line

Text = Heading | Line
_ROOM = 1850
"""A message takes 2,000 characters. The rest is for a part's own heading, and line ends."""


def in_parts(blocks: list[Text], label: str) -> list[str]:
    """Split blocks into Markdown texts that each fit one chat message.

    Each part after the first is headed by the label and its number.
    """
    parts: list[list[Text]] = [[]]
    room = _ROOM
    for run in _runs([piece for block in blocks for piece in _pieces(block)]):
        size = sum(map(_size, run))
        if size > room and parts[-1]:
            parts.append([])
            room = _ROOM
        parts[-1] += run
        room -= size
    for number, part in enumerate(parts[1:], 2):
        part.insert(0, Heading(f"{label}, part {number} of {len(parts)}"))
    return list(map(markdown, parts))


def _size(block: Text) -> int:
    """A block's length in Markdown as a chat counts it, which is in UTF-16 units."""
    return len(markdown([block]).encode("utf-16-le")) // 2 + 2


def _runs(blocks: list[Text]) -> Iterator[list[Text]]:
    """Group blocks into runs that must not be split between two messages.

    A run is a whole section if that fits. Or else it is a heading with its first block, or one
    block.
    """
    sections: list[list[Text]] = []
    for block in blocks:
        if isinstance(block, Heading) or not sections:
            sections.append([])
        sections[-1].append(block)
    for section in sections:
        together = next(n for n in (len(section), 2, 1) if sum(map(_size, section[:n])) <= _ROOM)
        yield section[:together]
        yield from ([block] for block in section[together:])


def _pieces(block: Text) -> Iterator[Text]:
    """Cut a block that is too long for a message, at best after a line, a sentence or a word."""
    text = block.text
    room = _ROOM - 200

    def size(length: int) -> int:
        return _size(replace(block, text=text[:length]))

    while len(text) > room or size(len(text)) > room:
        most = bisect_right(range(min(len(text), room)), room, key=size) - 1
        gaps = (re.finditer(gap, text[:most]) for gap in (r"\n", r"(?<=[.!?])\s", r"\s"))
        ends = [[gap.end() for gap in found] for found in gaps]
        late = [end[-1] for end in ends if end and end[-1] > most // 2]
        cut = next(iter(late + ends[-1][-1:]), most)
        while size(cut) > room:  # Escapes depend on what follows, so a shorter text may be longer.
            cut -= 1
        yield replace(block, text=text[:cut])
        text = text[cut:]
    yield replace(block, text=text)
