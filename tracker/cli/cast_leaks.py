"""Refusing a cast file whose public text spells the name of one of its hidden rows.

Recording refuses such text only once that row is in, so an earlier row would give the name away.
"""

from collections.abc import Iterator

from projections.models.words import searchable, spells
from tracker.cli.cast_file import COUNTER, CastFile, Member
from tracker.domain.errors import LeakRefusal
from tracker.reading.view import View
from tracker.secrecy.true_names import parts_in, parts_of


def check_public_text(
    cast: CastFile, newcomers: list[Member], concealed: list[str], reason: str, table: View
) -> None:
    """Refuse the file if the reason or a newcomer's cell spells a name that the file hides.

    `concealed` are the names, public until now, of those who are here and whom it hides.
    """
    hidden = [*concealed, *(member.name for member in newcomers if member.is_unknown)]
    if not hidden:
        return
    shown = [member for member in newcomers if not member.fields.get("secret")]
    cells = [(member.row, *cell) for member in shown for cell in _texts(member)]
    public = [member.fields.get("known_as", member.name) for member in shown]
    # All the text is searched once, so that each cell is searched only for what was found.
    everything = " / ".join([reason, *(text for _, _, text in cells)])
    said = searchable(everything)
    parts = parts_in(everything, _parts(hidden) - _parts(public))
    wholes = {searchable(name) for name in hidden if " " in name and spells(said, name)}
    allowed = set(filter(table.is_public_name, parts | wholes))
    allowed -= {*_parts(concealed), *map(searchable, concealed)}
    parts -= allowed
    wholes -= allowed

    def gives_away(text: str) -> bool:
        return bool(parts_in(text, parts)) or any(spells(searchable(text), one) for one in wholes)

    if gives_away(reason):
        raise _refusal("The reason")
    if leaks := [(row, column) for row, column, text in cells if gives_away(text)]:
        for row, column in leaks:
            cast.reject(_refusal("That"), row, column)
        cast.raise_errors()


def _texts(member: Member) -> Iterator[tuple[str, str]]:
    """Each column of a row that puts text on the sheet for players to read, with that text."""
    for column, value in member.fields.items():
        if column == "impression":
            yield column, value
        elif column == "languages":
            yield column, ", ".join(value)
        elif column.startswith(COUNTER):
            yield column, column.removeprefix(COUNTER)


def _parts(names: list[str]) -> set[str]:
    return {part for name in names for part in parts_of(name)}


def _refusal(what: str) -> LeakRefusal:
    cause = f"{what} spells a name which players do not know."
    return LeakRefusal(cause, "Reword it, or add --force REASON to go ahead.")
