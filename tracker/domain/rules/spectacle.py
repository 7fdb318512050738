"""The spectacle: an ordinary dispute between acts."""

from tracker.domain.rules.kinds import Kind, Term, enter
from tracker.domain.sources import BOOK, Rule


class Spectacle(Kind):
    name = "spectacle"
    help = "A contest between acts."
    rule = Rule(BOOK, "Acts compete as platforms do, perhaps for a reward.")
    terms = (Term("reward", "reward", "What the winner of a spectacle gets."),)


enter(Spectacle())
