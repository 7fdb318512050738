"""The lists that the state keeps, so that nothing is found by reading every record."""

from enum import StrEnum


class Roster(StrEnum):
    PLAYERS = "players"
    FOLLOWERS = "followers"
    TROUBLED = "troubled"
    UNFINISHED = "unfinished"
    BINDING = "binding"
    CHOOSING = "choosing"
    OWED = "owed"
    CHALLENGED = "challenged"


class OwnRoster(StrEnum):
    """Each character has one of these."""

    BOUND = "bound"
    ACCEPTS = "accepts"  # The verdicts and spectacles whose winner they follow.
    HAS_MET = "met"
    CHOICES = "choices"
    OWED = "owed"
    REMEMBERED_BY = "remember"
    REMEMBERS = "remembers"
    REACTS_TO = "reacts"

    def of(self, who: int) -> str:
        return f"{self} {who}"
