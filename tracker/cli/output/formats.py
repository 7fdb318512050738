"""A page as Markdown, CSV or JSON. In each of them, users' text stays text."""

import csv
import io
import re
from collections.abc import Callable

import msgspec

from tracker.presentation.markdown import markdown
from tracker.presentation.page import UNSAFE, Page, defused, plain

FORMULA = re.compile(r"'*\s*[=+\-@＝＋－＠]")
"""Text that a spreadsheet would run. An apostrophe before it prevents that, and `import` takes
one apostrophe off again."""


def as_json(page: Page) -> str:
    text = msgspec.json.format(msgspec.json.encode(page.data), indent=2).decode()
    return re.sub(UNSAFE, lambda code: f"\\u{ord(code[0]):04x}", text) + "\n"


def as_csv(page: Page) -> str:
    out = io.StringIO()
    columns = list(page.rows[0] if page.rows else page.columns)
    writer = csv.writer(out, lineterminator="\n")
    writer.writerow(map(_csv_cell, columns))
    writer.writerows([_csv_cell(row.get(column)) for column in columns] for row in page.rows)
    return out.getvalue()


def _csv_cell(value: object) -> str:
    text = defused(plain(value))
    return f"'{text}" if not isinstance(value, int | float) and FORMULA.match(text) else text


def as_markdown(page: Page) -> str:
    return markdown(page.blocks)


FORMATTERS: dict[str, Callable[[Page], str]] = {
    "markdown": as_markdown,
    "csv": as_csv,
    "json": as_json,
}
