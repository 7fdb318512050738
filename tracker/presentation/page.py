"""The pages that reports return, and helpers for English wording and for escaping."""

import re
from collections.abc import Iterable, Sequence
from fractions import Fraction
from itertools import islice
from typing import Any, TypeVar

from msgspec import Struct

from tracker.domain.entry import Secrecy

Row = dict[str, Any]
T = TypeVar("T")
# Control codes, and the marks that would make text run backwards.
UNSAFE = "[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]"


class Heading(Struct):
    text: str


class Line(Struct):
    """A paragraph. `lead` is printed to its left: a label, "-" for a bullet, or " " to indent."""

    text: str
    lead: str = ""
    tone: str = ""  # "quiet" or "alert"


class Table(Struct):
    columns: Sequence[str]
    rows: Sequence[Sequence[Any]]


Block = Heading | Line | Table


class Page(Struct):
    """A report in every form: `data` for JSON, `rows` for CSV, and `blocks` for people."""

    data: Any
    blocks: list[Block]
    rows: list[Row]
    columns: Sequence[str] = ()


def marked(text: str, secrecy: Secrecy) -> str:
    """The text, after a mark such as "(secret)" or "(hidden: name, dice)" unless it is public."""
    if not secrecy:
        return text
    mark = "secret" if Secrecy.WHOLE in secrecy else f"hidden: {hidden_parts(secrecy)}"
    return f"({mark}) {text}".rstrip()


def hidden_parts(secrecy: Secrecy) -> str:
    return ", ".join(str(part.name).lower() for part in secrecy)


def table(rows: Iterable[Row], *columns: str) -> Table:
    return Table(columns, [[row[column] for column in columns] for row in rows])


def listing(rows: list[Row], *columns: str, empty: str, latest: int = 0) -> Page:
    """A plain list. People see these columns of the latest rows; programs get everything."""
    shown = rows[-latest:]
    blocks: list[Block] = [table(shown, *columns) if rows else Line(empty)]
    if len(shown) < len(rows):
        blocks.append(Line("There are earlier ones: add --all.", tone="quiet"))
    return Page(rows, blocks, rows, columns)


def newest(rows: Iterable[T], latest: int) -> list[T]:
    """The `latest` of some rows that come newest first, put oldest first. With 0, all of them.

    It takes one more than asked, so that `listing` can say that there are others.
    """
    return list(islice(rows, latest + 1 if latest else None))[::-1]


def section(title: str, *blocks: Block) -> list[Block]:
    """A heading and its blocks, or nothing if they are empty."""
    filled = [block for block in blocks if not isinstance(block, Table) or block.rows]
    return [Heading(title), *filled] if filled else []


def unlisted(number: int) -> str:
    """A remark that so many earlier items are left out, or "" if none are."""
    return f" (and {number:,} earlier: add --all)" if number else ""


def plain(value: Any) -> str:
    """A value as text for people: yes or no, a list with commas, and nothing for None."""
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, list | tuple):
        return ", ".join(map(plain, value))
    return "" if value is None else str(value)


def count(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def entries(number: int) -> str:
    return count(number, "entry", "entries")


def percent(chance: Fraction | float) -> str:
    """A chance as a percentage. It reads as 0 or 100 only if it is exactly that."""
    text = f"{float(chance):.1%}"
    return {"0.0%": "<0.1%", "100.0%": ">99.9%"}.get(text, text) if 0 < chance < 1 else text


def defused(text: str) -> str:
    """The text with its control codes written as escapes. Tabs and line ends stay."""
    return re.sub(UNSAFE, lambda code: ascii(code[0])[1:-1], text)


def one_line(text: str) -> str:
    return text if text.isprintable() else defused(re.sub(r"\r?\n|\t", " ", text))


def lines_of(text: str) -> list[str]:
    """A text's own lines, each safe to print."""
    if text.isprintable():
        return [text]
    return [one_line(line).rstrip() for line in re.split(r"\r?\n", text.strip("\r\n"))]


def possessive(name: str) -> str:
    return f"{name}'" if name[-1:] in "sS" else f"{name}'s"


def joined(parts: Sequence[str]) -> str:
    """The parts as an English list, like "a, b and c"."""
    return " and ".join(filter(None, [", ".join(parts[:-1]), *parts[-1:]]))
