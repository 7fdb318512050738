"""A page as Markdown, CSV or JSON. In each of them, users' text stays text."""

import csv
import io
import re
from collections.abc import Callable

import msgspec

from projections.page import Heading, Page, Table, plain
from tracker.cli.output.terminal import UNSAFE, defused, one_line

FORMULA = re.compile(r"'*\s*[=+\-@＝＋－＠]")
"""Text that a spreadsheet would run. An apostrophe before it prevents that, and `import` takes
one apostrophe off again."""


def as_json(page: Page) -> str:
    text = msgspec.json.format(msgspec.json.encode(page.data), indent=2).decode()
    return UNSAFE.sub(lambda code: f"\\u{ord(code[0]):04x}", text) + "\n"


def as_csv(page: Page) -> str:
    out, columns = io.StringIO(), list(page.rows[0] if page.rows else page.columns)
    writer = csv.writer(out, lineterminator="\n")
    writer.writerow(map(_csv_cell, columns))
    writer.writerows([_csv_cell(row.get(column)) for column in columns] for row in page.rows)
    return out.getvalue()


def _csv_cell(value: object) -> str:
    text = defused(plain(value))
    return f"'{text}" if not isinstance(value, int | float) and FORMULA.match(text) else text


def as_markdown(page: Page) -> str:
    parts: list[str] = []
    level, listing = "#", False
    for block in page.blocks:
        gap = "\n\n"
        if isinstance(block, Table):
            text = _markdown_table(block)
        elif isinstance(block, Heading):
            text, level = f"{level} {_escaped(block.text)}", "##"
        elif block.lead:
            bullet = {"-": "- ", " ": "  - "}.get(block.lead, f"- **{block.lead}** ")
            text, gap = bullet + _escaped(block.text), "\n" if listing else gap
        else:
            text = _escaped(block.text)
        listing = bool(getattr(block, "lead", ""))
        parts += [gap, text]
    return "".join(parts[1:]) + "\n"


def _escaped(text: str) -> str:
    text = re.sub(r"[\\`*_\[\]|~$]|^[#+=-]|(?<= )#(?=#*$)", r"\\\g<0>", one_line(text).strip())
    text = re.sub(r"^(\d+)([.)])(?= |$)", r"\1\\\2", text)
    return re.sub(r"&(?=#?\w+;)", "&amp;", text).replace("<", "&lt;").replace(">", "&gt;")


def _markdown_table(table: Table) -> str:
    from tabulate import tabulate

    rows = [
        [str(value) if type(value) is int else _escaped(plain(value)) for value in row]
        for row in table.rows
    ]
    if not table.columns:
        return "\n".join(f"- **{label}**: {value}" for label, value in rows)
    heads = [_escaped(column.replace("_", " ")) for column in table.columns]
    return tabulate(rows, heads, "github", disable_numparse=True)


FORMATTERS: dict[str, Callable[[Page], str]] = {
    "markdown": as_markdown,
    "csv": as_csv,
    "json": as_json,
}
