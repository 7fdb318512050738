"""File names that Windows, macOS, Git and Obsidian all take."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable

from projections.models.words import searchable

_FORBIDDEN = re.compile(r'[<>:"/\\|?*#^\[\]%;`]')
_DEVICE = re.compile(r"(con|prn|aux|nul|conin\$|conout\$|(com|lpt)[0-9¹²³]) *(\.|$)", re.IGNORECASE)
_MOST_BYTES = 100


def stem(name: str) -> str:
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
