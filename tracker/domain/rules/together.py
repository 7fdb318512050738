"""One command for several characters or courses, as one entry."""

from typing import Annotated

from msgspec.structs import astuple

from tracker.domain.errors import BadInput
from tracker.domain.ids import NO_PLATFORM, PlatformId
from tracker.domain.rules.characters import Count
from tracker.domain.rules.commitments import Choose, Complete
from tracker.domain.rules.disputes import Join
from tracker.domain.rules.draft import Command, Draft
from tracker.domain.rules.scorn import Focus
from tracker.domain.values import SOME, Characters


class Together(Command, tag="together"):
    """The steps differ only in their first field, which says whom or what each is for."""

    steps: Annotated[list[Choose | Complete | Count | Focus | Join], SOME]

    def check(self) -> None:
        first = self.steps[0]
        for step in self.steps:
            step.check()
            if type(step) is not type(first) or astuple(step)[1:] != astuple(first)[1:]:
                raise BadInput("Those steps are not alike.", "Record them one by one.")

    def decide(self, draft: Draft) -> None:
        for step in self.steps:
            step.decide(draft)


# Releases before 3 stored these.


class FocusTogether(Command, tag="focus-together"):
    who: Characters

    def decide(self, draft: Draft) -> None:
        Together([Focus(who) for who in dict.fromkeys(self.who)]).decide(draft)


class JoinTogether(Command, tag="join-together"):
    who: Characters
    platform: PlatformId = NO_PLATFORM

    def decide(self, draft: Draft) -> None:
        Together([Join(who, self.platform) for who in dict.fromkeys(self.who)]).decide(draft)
