"""Who knows what."""

import re

from tracker.cli.arguments import CHARACTER, NEW_NAME, TO
from tracker.cli.recording import FORCE, Recording
from tracker.cli.request import Request
from tracker.domain.errors import BadInput
from tracker.domain.events.secrets import VeilChanged
from tracker.domain.ids import NOBODY, CharacterId
from tracker.domain.rules import disclosures as rules
from tracker.domain.rules.draft import Command
from tracker.language.params import Argument, Option, Value
from tracker.presentation.page import Line, plain
from tracker.presentation.reports.search import spelling_out
from tracker.secrecy.audience import REFEREE

_SUBJECT = Argument(
    "typed", Value("ENTRY|NAME", lambda request, typed: typed, CHARACTER.offer), optional=True
)
_KNOWN_AS = Option("--known-as", NEW_NAME, "The only name by which players know them.")
_SCORES = Option("--scores", None, "Only the scores. Without a NAME: every denizen's.")
_LISTED = 10


def _is_entry(typed: str) -> bool:
    return bool(re.fullmatch(r"#?\d+|last", typed, re.IGNORECASE))


def _character(request: Request, typed: str, known_as: str, scores: bool) -> CharacterId:
    if known_as and scores:
        raise BadInput("That is two things at once.", "Give --known-as or --scores.")
    if _is_entry(typed):
        raise BadInput("--known-as and --scores are for a character.", "Give a NAME.")
    if not (typed or scores):
        raise BadInput("ENTRY or NAME is missing.", "With --scores alone, it is every denizen.")
    return CharacterId(request.look_up(typed)) if typed else NOBODY


def reveal(request: Request, typed: str = "", known_as: str = "", scores: bool = False) -> Command:
    """Make a secret entry, a true name or hidden scores public.

    A name is known from this entry on, and the scores stay hidden. With --known-as, a secret
    character steps on stage in a mask.
    """
    if _is_entry(typed) and not (known_as or scores):
        return rules.Reveal(request.entry(typed))
    who = _character(request, typed, known_as, scores)
    return rules.HideScores(False, who) if scores else rules.RevealCharacter(who, known_as)


def conceal(request: Request, typed: str = "", known_as: str = "", scores: bool = False) -> Command:
    """Make an entry, a character or their scores secret, in the past too.

    It mends a forgotten --secret or --known-as.
    """
    if _is_entry(typed) and not (known_as or scores):
        return rules.Conceal(request.entry(typed))
    who = _character(request, typed, known_as, scores)
    return rules.HideScores(True, who) if scores else rules.ConcealCharacter(who, known_as)


class _Concealing(Recording):
    """It goes on to say which public text still spells the name."""

    def carry_out(self, request: Request) -> None:
        super().carry_out(request)
        table = request.campaign.view()
        truth = table.seen_by(REFEREE)
        for event in truth.entry(truth.last).events:
            if isinstance(event, VeilChanged) and event.change == "concealed":
                found = spelling_out(table, truth.name(event.who, truth.last))
                listed = plain([f"#{n}" for n in found[-_LISTED:]]) + ", …" * (len(found) > _LISTED)
                advice = (
                    f"Public text still spells the name: {listed}. `fix` each, or `conceal` a note."
                )
                request.console.say([Line(advice, " ", "alert")] * bool(found))


Recording(reveal, "reveal 12", (_SUBJECT, _KNOWN_AS, _SCORES, TO, FORCE))
_Concealing(
    conceal, 'conceal Duke --known-as "The Stranger"', (_SUBJECT, _KNOWN_AS, _SCORES, FORCE)
)
