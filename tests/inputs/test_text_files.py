"""Bytes become the text that was saved, or a message says why not."""

import zipfile
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.inputs.reading import saved
from tracker.language.textfile import read_text

WESTERN = [
    *("a", "é", "add Zoë", "add £5\n", "name\nÅsa\n", "note ÉÀÈ ÞÐæ ñ¿¡", "note “go” – it’s…"),
    *("note ½ ±2 ×3 °§¶ ©™ †•€", "note $%^&*() <<>>|| !!!???", "note \x1b[31m +AGE- ~{ab~}"),
    "# coding: cp1252\nadd Renée",
    "# charset=utf-8\nadd Renée",
    "note a plain line\n" * 2000 + "add Renée",
]
WIDER = ["李", "add 李明", "note 🎲🎲🎲", "note ⚔→★ ●●○○ ┌─┐", "Иван محمد Nguyễn Rene\u0301e"]


def with_mark(text, encoding):
    return (text if encoding == "utf-8" else f"\ufeff{text}").encode(encoding.removesuffix("-bom"))


UNICODE = ["utf-8", "utf-8-bom", "utf-16-le", "utf-16-be"]


@pytest.mark.parametrize("encoding", UNICODE)
def test_unicode_is_read_as_saved(encoding):
    for text in WESTERN + WIDER:
        assert read_text(Path(saved(with_mark(text, encoding)))) == text


def test_windows_1252_is_read_as_saved():
    for text in WESTERN:
        assert read_text(Path(saved(text.encode("cp1252")))) == text


@settings(max_examples=300)
@given(
    st.text(st.characters(codec="utf-8", exclude_characters="\0\ufeff")), st.sampled_from(UNICODE)
)
def test_no_text_is_too_odd_to_be_read(text, encoding):
    plain = text.replace("\r\n", "\n").replace("\r", "\n")
    assert read_text(Path(saved(with_mark(text, encoding)))) == plain


@pytest.mark.parametrize("verb", ["run", "import"])
@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"{\\rtf1\\ansi\\ansicpg1252 add Mara 13\\par}", ".rtf"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(20), ".xls"),
        (b"%PDF-1.7\n", "PDF"),
        (b"\x89PNG\r\n\x1a\n" + bytes(range(256)), "not plain text"),
        ("add Mara".encode("utf-16-le"), "byte order mark"),
        ("add Mara".encode("utf-16")[:-1], "not plain text"),
    ],
)
def test_a_file_that_is_not_text_is_called_what_it_is(referee, verb, content, cause):
    error = referee.is_refused([verb, saved(content)], status=2)
    assert cause in error
    assert "Save a script as plain text, or a cast as CSV" in error


@pytest.mark.parametrize(("verb", "suffix"), [("run", ".docx"), ("import", ".xlsx")])
def test_an_office_file_is_recognised_under_any_name(referee, verb, suffix):
    with zipfile.ZipFile("renamed.txt", "w") as archive:
        archive.writestr("[Content_Types].xml", "<Types/>")
    assert suffix in referee.is_refused([verb, "renamed.txt"], status=2)


@pytest.mark.parametrize("verb", ["run", "import"])
@pytest.mark.parametrize(
    ("path", "cause"),
    [
        ("missing.txt", "missing.txt: No such file"),
        ("~$evening.txt", "No such file"),
        (".", "is a folder"),
        ("", "empty"),
        ("test.db", "a database"),
    ],
)
def test_a_wrong_path_names_its_cause(referee, verb, path, cause):
    assert cause in referee.is_refused([verb, path], status=2)
