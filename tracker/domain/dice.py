"""Dice notation, what was rolled, and how likely it was."""

import re
from collections.abc import Callable
from functools import cache, lru_cache
from itertools import accumulate
from typing import Annotated

from msgspec import Struct

from tracker.domain import limits
from tracker.domain.errors import BadInput, quoted
from tracker.domain.names import normalise
from tracker.domain.values import DECIDED, Keyword

Roller = Callable[[int], int]
"""Rolls one die with the given number of sides."""

COLOURS = {"g": "green", "b": "blue", "r": "red"}
FACE_COLOURS = "gggbbr"

_NOTATION = r"(\d{0,18})d(\d{1,18})(?: ?([+-]) ?(\d{1,18}))?"


class Roll(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    total: int
    faces: tuple[int, ...] = ()
    by_tool: Annotated[bool, DECIDED] = False

    @classmethod
    @lru_cache(maxsize=1024)
    def parse(cls, typed: str) -> "Roll":
        parts = _parts(typed)
        if not parts or not all(re.fullmatch(r"-?\d{1,9}", part) for part in parts):
            raise BadInput(
                f"{quoted(typed)} is not a roll.",
                "Give a total (9) or faces (2,3,4). A name of two words needs double quotes.",
            )
        numbers = tuple(map(int, parts))
        return cls(sum(numbers), numbers if len(numbers) > 1 else ())


class Effect(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """Effect dice: one colour's initial for each, and the faces where they are known."""

    colours: Keyword
    faces: tuple[int, ...] = ()
    by_tool: Annotated[bool, DECIDED] = False

    @classmethod
    def showing(cls, faces: tuple[int, ...], by_tool: bool = False) -> "Effect":
        return cls("".join(FACE_COLOURS[face - 1] for face in faces), faces, by_tool)

    @classmethod
    def parse(cls, typed: str) -> "Effect":
        initials = {colour: initial for initial, colour in COLOURS.items()}
        dice = "".join(initials.get(part, part) for part in _parts(typed))
        if re.fullmatch("[gbr]+", dice):
            return cls(dice)
        if re.fullmatch("[1-6]+", dice):
            return cls.showing(tuple(map(int, dice)))
        raise BadInput(
            f"{quoted(typed)} is not a set of effect dice.",
            "Give faces from 1 to 6 (4,5,1) or colours (bbg).",
        )


class Dice(Struct, frozen=True):
    count: int
    sides: int
    plus: int = 0

    def __str__(self) -> str:
        return f"{self.count}d{self.sides}" + (f"{self.plus:+}" if self.plus else "")

    def roll(self, roller: Roller) -> Roll:
        faces = tuple(roller(self.sides) for _ in range(self.count))
        return Roll(sum(faces) + self.plus, faces, by_tool=True)

    def admit(self, roll: Roll) -> Roll:
        """Check that these dice can show a roll, and return it with their `plus` counted."""
        if not roll.faces:
            low = self.count + self.plus
            high = self.count * self.sides + self.plus
            if not low <= roll.total <= high:
                cause = f"{self} cannot total {quoted(str(roll.total))}."
                raise BadInput(cause, f"Give {low} to {high}, or the faces.")
            return roll
        if len(roll.faces) != self.count or not all(1 <= f <= self.sides for f in roll.faces):
            cause = f"{self} cannot show {quoted(','.join(map(str, roll.faces)))}."
            raise BadInput(cause, f"Give {self.count} of 1 to {self.sides}, or the total.")
        return Roll(sum(roll.faces) + self.plus, roll.faces, roll.by_tool)

    def ways(self) -> dict[int, int]:
        """For each total, how many throws give it."""
        ways = [1]
        for _ in range(self.count):
            sums = [0] * self.sides + list(accumulate(ways + [0] * (self.sides - 1)))
            ways = [high - low for low, high in zip(sums, sums[self.sides :], strict=False)]
        return dict(enumerate(ways, self.count + self.plus))


@cache
def parse_dice(typed: str) -> Dice:
    found = re.fullmatch(_NOTATION, normalise(typed))
    if not found:
        raise BadInput(f"{quoted(typed)} is not dice notation.", "Write it like 3d6 or 2d10+1.")
    count, sides, sign, plus = found.groups("")
    dice = Dice(int(count or 1), int(sides), int(sign + plus or 0))
    if not (1 <= dice.count <= limits.DICE and 1 <= dice.sides <= limits.SIDES):
        hint = f"Roll 1 to {limits.DICE} dice of 1 to {limits.SIDES} sides."
        raise BadInput(f"{quoted(typed)} cannot be rolled.", hint)
    if abs(dice.plus) > limits.NUMBER:
        raise BadInput(f"{quoted(typed)} adds too much.", f"The limit is {limits.NUMBER:,}.")
    return dice


def notation(typed: str) -> str:
    """Dice as they are stored."""
    return str(parse_dice(typed))


@cache
def chance_at_most(dice: str, total: int) -> float:
    ways = parse_dice(dice).ways()
    return sum(count for rolled, count in ways.items() if rolled <= total) / sum(ways.values())


def _parts(typed: str) -> list[str]:
    return normalise(typed).replace(",", " ").split()
