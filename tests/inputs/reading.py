"""What a campaign holds, as these tests compare it."""

from pathlib import Path


def names(referee):
    return [row["name"] for row in referee.reads("cast")]


def events(referee):
    return [entry["events"] for entry in referee.reads("log --all --referee")]


def last_text(referee):
    return events(referee)[-1][0]["text"]


def saved(content, name="file.txt"):
    Path(name).write_bytes(content.encode() if isinstance(content, str) else content)
    return name
