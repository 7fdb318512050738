"""A page on disk: generated text, a marked line, and then the user's own text.

The marked line says what the page is, and has a short hash of each generated line. So the user's
edits above it can be told from outdated text, which may have been concealed since.
"""

import re
import unicodedata
from base64 import b64encode
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

_MARK = "<!-- Write below this line, and `tracker wiki` keeps it. {} -->"
_MARKED = re.compile(b"^" + re.escape(_MARK).replace(r"\{\}", r"([\w .-]+?)").encode(), re.M)
_FRONT_MATTER = re.compile(r"\A\ufeff?---\n(.*?)^---\n", re.DOTALL | re.MULTILINE)
_PROPERTY = re.compile(r"^\S.*\n(?:(?:[ \t-].*)?\n)*", re.MULTILINE)
_OLD_PROPERTIES = ("title:", "type:", "kind:", "session:", "date:")
_HASH_SIZE = 4


class PageMark(NamedTuple):
    """The fields of a page's marked line.

    `place` is a digest of the page's path, so that a copy of a page counts as the user's own file.
    `title` and `lines` are hashes, which releases before 3 did not write.
    """

    key: str
    edition: str
    campaign: str
    place: str
    title: str = ""
    lines: str = ""


class Found(NamedTuple):
    """A wiki page as it was read from disk.

    `top` is all up to the end of the mark. `properties`, `edits` and `below` are what the user
    wrote: in the front matter, above the mark and below it.
    """

    path: str
    mark: PageMark
    top: str
    properties: list[str]
    edits: list[str]
    below: bytes


def digest(text: str) -> str:
    return sha256(unicodedata.normalize("NFC", text).encode()).hexdigest()[:6]


def title_hash(title: str) -> str:
    return _hash(f"title: {title}")


def _hash(line: str) -> str:
    """A short hash of a line.

    It ignores quotes and spacing, which Obsidian changes in front matter.
    """
    bare = re.sub(r"""["'\\\s]""", "", line).encode(errors="replace")
    return b64encode(sha256(bare).digest(), b"._")[:_HASH_SIZE].decode()


def _split(text: str) -> tuple[list[str], str]:
    """The properties of the front matter, and the rest."""
    matter = _FRONT_MATTER.match(text)
    return (_PROPERTY.findall(matter[1]), text[matter.end() :]) if matter else ([], text)


def read_page(root: Path, path: str) -> Found | None:
    """The wiki page at a path, or None if the file is not one."""
    file = root / path
    if file.suffix != ".md" or file.is_symlink() or not file.is_file():
        return None
    data = file.read_bytes()
    found = _MARKED.search(data)
    if not found:
        return None
    fields = found[1].decode().split()
    if len(fields) not in (4, 6):
        return None
    mark = PageMark(*fields)
    if mark.place != digest(path):
        return None
    # Git may have changed the line ends.
    top = data[: found.end()].decode(errors="surrogateescape").replace("\r\n", "\n")
    properties, body = _split(top[: -len(found[0])])
    if mark.lines:
        generated = set(re.findall("." * _HASH_SIZE, mark.lines))
        own = [text for text in properties if _hash(text) not in generated]
        edits = [line for line in body.split("\n") if _hash(line) not in generated]
    else:
        own = [text for text in properties if not text.startswith(_OLD_PROPERTIES)]
        edits = []
        titles = (_hash(text) for text in properties if text.startswith("title:"))
        mark = mark._replace(title=next(titles, ""))
    return Found(path, mark, top, own, edits, data[found.end() :])


def page_top(text: str, mark: PageMark, own: list[str]) -> tuple[str, list[str]]:
    """A page up to the end of its mark, and the user's properties that clash with others in it."""
    generated, body = _split(text)
    body += "\n---\n\n"
    hashes = "".join(dict.fromkeys(map(_hash, [*generated, *body.split("\n")])))
    by_key: dict[str, str] = {}
    for one in (*generated, *own):
        by_key.setdefault(one.partition(":")[0], one)
    matter = f"---\n{''.join(by_key.values())}---\n" if by_key else ""
    marked = _MARK.format(" ".join(mark._replace(lines=hashes)))
    return matter + body + marked, [one.rstrip() for one in own if one not in by_key.values()]
