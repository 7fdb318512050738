"""Stores a character's counters past the first 32 as records of their own, called "shelved".

So an entry costs the same however many counters a character has.
"""

from collections.abc import Iterator, Mapping
from copy import deepcopy
from typing import cast

from msgspec.structs import replace

from tracker.domain.names import normalise
from tracker.domain.records import Character, Counter, Record
from tracker.domain.tables import RecordTable

IN_THE_RECORD = 32
"""How many counters a character's own record holds. Stored entries depend on this number."""


class ShelvedCounter(Record):
    """`position` is its place among the character's shelved counters."""

    name: str
    position: int
    counter: Counter


def _key(who: int, name: str) -> str:
    return f"{who}/{normalise(name)}"


class _Counters(Mapping[str, Counter]):
    """A character's own counters and then the shelved ones, which are read only when asked for."""

    def __init__(self, character: Character, table: RecordTable[str, ShelvedCounter]) -> None:
        self.own: dict[str, Counter] = _own(character)
        self._who = character.id
        self._shelved = character.shelved_counters
        self._table = table

    def __getitem__(self, name: str) -> Counter:
        if name in self.own:
            return self.own[name]
        return self._table[_key(self._who, name)].counter

    def __setitem__(self, name: str, counter: Counter) -> None:
        self.own[name] = counter

    def __iter__(self) -> Iterator[str]:
        yield from self.own
        shelved = self._table.scan(_key(self._who, "")).values()
        yield from (one.name for one in sorted(shelved, key=lambda one: one.position))

    def __len__(self) -> int:
        return len(self.own) + self._shelved

    def __deepcopy__(self, memo: object) -> dict[str, Counter]:
        return deepcopy(dict(self))


def _own(character: Character) -> dict[str, Counter]:
    counters = character.counters
    return counters.own if isinstance(counters, _Counters) else counters


class Cast(RecordTable[int, Character]):
    """The table of characters. It adds their shelved counters on reading, and not on `commit`."""

    def __init__(self) -> None:
        super().__init__("character", int, Character)
        self.counters = RecordTable("counter", str, ShelvedCounter)

    def __missing__(self, key: int) -> Character:
        return self._whole(super().__missing__(key))

    def scan(self, prefix: str = "") -> dict[int, Character]:
        return {who: self._whole(character) for who, character in super().scan(prefix).items()}

    def commit(self) -> None:
        for who, character in self.items():
            if character.shelved_counters:
                self[who] = replace(character, counters=_own(character))
        super().commit()

    def _whole(self, character: Character) -> Character:
        if character.shelved_counters:
            character.counters = cast(dict[str, Counter], _Counters(character, self.counters))
        return character

    def counter_called(self, character: Character, typed: str) -> str:
        """The name of the counter that this spelling means, if they have one."""
        if shelved := self.shelved(character, typed):
            return shelved.name
        normal = normalise(typed)
        return next((name for name in _own(character) if normalise(name) == normal), "")

    def shelved(self, character: Character, name: str) -> ShelvedCounter | None:
        return self.counters.find(_key(character.id, name)) if character.shelved_counters else None

    def has_room_for(self, character: Character, name: str) -> bool:
        return name in _own(character) or len(_own(character)) < IN_THE_RECORD

    def shelve(self, character: Character, name: str, counter: Counter) -> None:
        if shelved := self.shelved(character, name):
            shelved.counter = counter
            return
        position = character.shelved_counters
        self.counters[_key(character.id, name)] = ShelvedCounter(name, position, counter)
        character.shelved_counters += 1
        self._whole(character)
