"""Blocks as Markdown, in which users' text stays text."""

import re
from collections.abc import Iterable

from tracker.presentation.page import Block, Heading, Line, Table, lines_of, one_line, plain

_URL = re.compile(r"""(\bhttps?://(?:[^\s<>|`"()\\]|\([^\s<>|`"()\\]*\))+(?<![.,;:!?'*\]]))""")
_MARKUP = re.compile(
    r"""[\\`*\[\]|~$]
    | (?<![^\W_])_ | _(?![^\W_])  # but not inside a word
    | (?<=[ ])\#(?=\#*$)  # the end of a heading
    | <(?=[A-Za-z/!?\#@]|[^\s<>]*@) | &(?=\#?\w+;)  # HTML. Discord shows an entity as typed.
    | %(?=%) | (?<=%)% | =(?==) | (?<==)=  # Obsidian's comments and highlights,
    | (?<!\w)\#(?=\d*[^\d\s.,;:!?)'’]) | \^(?=[\w-]+$)  # and its tags and block names
    """,
    re.VERBOSE,
)
_OPENS_BLOCK = re.compile(r"^(\d+(?=[.)](?: |$))|(?=[#+=>-]))")
_MENTION = re.compile(r"(?<!\w)@(?=\S)|@(?=everyone|here)")


def markdown(blocks: Iterable[Block]) -> str:
    parts: list[str] = []
    level = "#"
    listing = False
    for block in blocks:
        gap = "\n\n"
        if isinstance(block, Table):
            text = _markdown_table(block)
        elif isinstance(block, Heading):
            text = f"{level} {_escaped(one_line(block.text))}"
            level = "##"
        elif block.lead:
            bullet = {"-": "- ", " ": "  - "}.get(block.lead, f"- **{block.lead}** ")
            indent = " " * (bullet.index("-") + 2)
            text = bullet + markdown_text(block.text, f"  \n{indent}")
            gap = "\n" if listing else gap
        else:
            text = markdown_text(block.text)
        listing = isinstance(block, Line) and bool(block.lead)
        parts += [gap, text]
    return "".join(parts[1:]) + "\n"


def markdown_text(text: str, line_break: str = "  \n") -> str:
    """Users' text as Markdown that shows it as written: lines kept, links live, mentions not."""
    return line_break.join(map(_escaped, lines_of(text)))


def _escaped(line: str) -> str:
    parts = _URL.split(line.strip())
    parts[::2] = map(_prose, parts[::2])
    parts[1::2] = (f"<{re.sub('@(?=everyone|here)', '%40', url)}>" for url in parts[1::2])
    return _OPENS_BLOCK.sub(r"\1\\", "".join(parts))


def _prose(text: str) -> str:
    # A chat notifies people even of an escaped @mention, so a zero-width space is put in it.
    return _MENTION.sub("@\u200b", _MARKUP.sub(r"\\\g<0>", text))


def _markdown_table(table: Table) -> str:
    from tabulate import tabulate

    rows = [
        [str(value) if type(value) is int else markdown_text(plain(value), "<br>") for value in row]
        for row in table.rows
    ]
    if not table.columns:
        return "\n".join(f"- **{label}**: {value}" for label, value in rows)
    heads = [_escaped(one_line(column.replace("_", " "))) for column in table.columns]
    return tabulate(rows, heads, "github", disable_numparse=True)
