"""One page of the wiki: its file's name, its front matter, and text in which names become links."""

import json
import posixpath
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Mapping
from urllib.parse import quote

from projections.models.words import searchable
from tracker.presentation.markdown import markdown, markdown_text
from tracker.presentation.page import Block, Heading, Line, Table, one_line

_URL = r"<https?://[^>]*>"
_FORBIDDEN = re.compile(r'[<>:"/\\|?*#^\[\]%;`]')
_DEVICE = re.compile(r"(con|prn|aux|nul|conin\$|conout\$|(com|lpt)[0-9¹²³]) *(\.|$)", re.IGNORECASE)
_MOST_BYTES = 100


class PageWriter:
    """Builds the Markdown of one page. `facts` go into its front matter.

    `paths` holds where each page is, by key. Links are given as the key for each name.
    """

    def __init__(self, paths: Mapping[str, str], key: str, title: str, **facts: object) -> None:
        self.key = key
        self.title = one_line(title)
        self._paths = paths
        self._linked = {key}
        self._listing = False
        matter = (f"{field}: {_yaml(fact)}\n" for field, fact in ({"title": title} | facts).items())
        self._text = ["---\n", *matter, "---\n\n", markdown([Heading(title)])]

    def __str__(self) -> str:
        return "".join(self._text)

    def add(self, block: Block, links: Mapping[str, str] | None = None) -> None:
        """Add a block, in which the names in `links` become links, once under each heading."""
        text = markdown([block])
        if isinstance(block, Heading):
            text = f"#{text}"
            self._linked = {self.key}
        if links and not isinstance(block, Table):
            text = self._with_links(text, links)
        self._append(text, listing=isinstance(block, Line) and bool(block.lead))

    def link(self, name: str, key: str) -> str:
        """A Markdown link to the page with this key, or only the name if there is no such page."""
        return self._link(markdown_text(one_line(name)), key)

    def add_links(self, *pieces: str, lead: str = "") -> None:
        """Add a line of pieces that are Markdown already."""
        self._append(lead + " · ".join(filter(None, pieces)) + "\n", listing=bool(lead))

    def _append(self, text: str, listing: bool) -> None:
        self._text += ["" if listing and self._listing else "\n", text]
        self._listing = listing

    def _link(self, text: str, key: str) -> str:
        if key not in self._paths:
            return text
        here = posixpath.dirname(self._paths[self.key])
        path = posixpath.relpath(f"/{self._paths[key]}", f"/{here}")
        # Obsidian does not decode the marks that a URL reserves.
        return f"[{text}]({quote(path, safe='/,&=+@$')})"

    def _with_links(self, text: str, links: Mapping[str, str]) -> str:
        keys = {markdown_text(name): key for name, key in links.items()}
        spans = [url.span() for url in re.finditer(_URL, text)]
        found = []
        for name in sorted(keys, key=len, reverse=True):
            for start in _linkable_starts(name, text):
                end = start + len(name)
                if not any(start < last and first < end for first, last in spans):
                    spans.append((start, end))
                    if keys[name] not in self._linked:
                        self._linked.add(keys[name])
                        found.append((start, end, self._link(name, keys[name])))
        for start, end, link in sorted(found, reverse=True):
            text = text[:start] + link + text[end:]
        return text


def _linkable_starts(name: str, text: str) -> list[int]:
    """The positions at which a name stands as a whole word and can become a link.

    After `!` a link would be an image, and after `&` or a backslash it would not be a link.
    """
    starts = []
    at = text.find(name)
    while at >= 0:
        before = text[at - 1 : at]
        after = text[at + len(name) : at + len(name) + 1]
        if not (before.isalnum() or after.isalnum() or before in ("!", "&", "\\")):
            starts.append(at)
        at = text.find(name, at + 1)
    return starts


def _yaml(value: object) -> str:
    """A value for the front matter. It is written as JSON, which is valid YAML."""
    return json.dumps(one_line(value) if isinstance(value, str) else value, ensure_ascii=False)


def stem(name: str) -> str:
    """A file name that Windows, macOS, Git and Obsidian all take."""
    printable = "".join(filter(str.isprintable, " ".join(name.split())))
    safe = " ".join(_FORBIDDEN.sub(" ", unicodedata.normalize("NFC", printable)).split())
    safe = safe.encode()[:_MOST_BYTES].decode(errors="ignore").strip(". ") or "unnamed"
    return f"_{safe}" if _DEVICE.match(safe) else safe


class FileNames:
    """Gives out paths that differ from all others by more than case or accents."""

    def __init__(self, taken: Iterable[str]) -> None:
        self._taken = set(map(searchable, taken))
        self._tries = Counter[str]()

    def new(self, folder: str, name: str) -> str:
        base = f"{folder}/{stem(name)}".lstrip("/")
        while True:
            self._tries[base] += 1
            path = f"{base} ({self._tries[base]}).md" if self._tries[base] > 1 else f"{base}.md"
            if searchable(path) not in self._taken:
                self._taken.add(searchable(path))
                return path
