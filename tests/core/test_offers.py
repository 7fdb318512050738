"""On random play, a player is offered exactly what the rules would accept from them.

The commands here are listed blindly, from every verb and name, and only the rules sort them out.
What stays with the referee is written out again from docs/rules.md.
"""

from contextlib import closing, suppress
from itertools import product
from random import Random

import pytest

from tests.corrections.play import seeds
from tests.corrections.sitting import Sitting
from tracker import TrackerError
from tracker.domain.events import disputes as events
from tracker.domain.events.rolls import CheckRolled, RollPaid
from tracker.domain.records import BROKEN, SKILLS
from tracker.domain.rehearsing import rehearse
from tracker.domain.rules.argument import Argue
from tracker.domain.rules.attacks import Hit, MakeAttack
from tracker.domain.rules.checks import Check
from tracker.domain.rules.commitments import Choose, ChooseAfter
from tracker.domain.rules.debate import Backlash
from tracker.domain.rules.defences import Defence, Defend
from tracker.domain.rules.disputes import Join, Leave
from tracker.domain.rules.platforms import Steal
from tracker.domain.rules.reckoning import Resolve
from tracker.domain.rules.scorn import Court, Trouble
from tracker.domain.rules.turns import Pass
from tracker.domain.turns import turns
from tracker.presentation.reports.moves import offers

CAST = """
rule phones dice
add Ann 13 --as player --negotiate 12 --perform 11
add Bob 10 --as player --command 11
add Tam 10 --follows Ann --no-grit
add Voss 13 --negotiate 11 --command 11 --perform 11
add Kim 11
add Crew 8 --size 4
counter Ann Bob fight 11
counter Ann Bob coin 40
"""
NAMES = ["Ann", "Bob", "Tam", "Voss", "Kim", "Crew"]
KINDS = ["", "--debate", "--argument", "--trial Tam --charge theft --judge Kim", "--spectacle"]
REFEREEING = """
order {a} {b} {c}|order Ann Bob Tam Voss|round|round|speaker {a}|join {a} {side}|join {a}|leave {a}
platform raft {a}|set d{n}/raft sway 1|set d{n}/{side} sway 3|scorn {a} 9|set {a} trouble 3
focus {a}|focus {a}|court Kim {a} 9|check {a} fight 9|interference {a}|taunt Voss {a} 7|damage {a}
threaten Voss {a} 7|convince Voss Crew 7|deceive Voss {side} 7|complete d{earlier}|undo --yes
"""


def every_command(state, who):
    """Each verb that a character could use, with each name that could stand in it."""
    cast = list(state.cast.scan())
    sides = list(state.current.platforms) if state.current else []
    yield from (Hit(), Defend(who), Pass(who), Leave(who), Trouble(who), Resolve(who), Join(who))
    yield from (Defence("retort", who), Defence("insight", who), Backlash())
    yield from (Argue(who, skill) for skill in SKILLS)
    for score in ("influence", "resolve", *SKILLS, *state.cast[who].counters):
        yield Check(who, score)
    for other in cast:
        yield Court(who, other)
        yield from (MakeAttack(kind, who, other) for kind in ("convince", "taunt", "threaten"))
    for other, side in product(cast, sides):
        if side != state.current.side(who):  # Naming one's own says no more than leaving it out.
            yield MakeAttack("convince", who, other, side)
    for side in sides:
        yield from (Join(who, side), Backlash(platform=side), MakeAttack("deceive", who, 0, side))
        yield from (Steal(side, ["conventional"]), Steal(side, ["radical"]))
    for follow in (True, False):
        yield Choose(who, follow)
        yield from (ChooseAfter(who, follow, dispute) for dispute in state.disputes.scan())


def is_theirs(state, story, who, command, happened):
    """Whether an accepted command is this character's to give, and changes anything."""
    attack = state.scene.attack
    dispute = state.current
    stage = dispute or state.scene
    match command:
        case MakeAttack() if not (dispute and who in dispute.seats):
            return False
        case MakeAttack() | Argue() | Defend() | Pass():
            early = (stage.order and turns(state).up != who) or (dispute and attack)
            return not early
        case Hit():
            return attack.actor == who and attack.allowed
        case Defence():
            return not attack.allowed
        case Join() if who in dispute.seats:
            return not attack and command.platform != dispute.side(who)
        case Join():
            return not attack and events.DisputeLeft(dispute.id, who) not in story
        case Leave():
            return not attack
        case Steal():
            return not attack and dispute.side(who) == command.platform
        case Backlash():
            return happened[0].platform == dispute.side(who)
        case Court():
            return any(isinstance(event, RollPaid) for event in happened)
        case Choose():
            return happened[0].stance != state.disputes[happened[0].dispute].seats[who].stance
        case Check():
            checked = {(e.who, e.score) for e in story if isinstance(e, CheckRolled)}
            untried = (
                command.score in state.cast[who].counters and (who, command.score) not in checked
            )
            return state.cast[who].trouble < BROKEN and not untried
    return True


def accepted(truth, player):
    """By what each would do, the commands that a player has a right to."""
    state = truth.state
    story = [event for entry in truth.corrected(1, truth.last) for event in entry.events]
    party = [c.id for c in state.cast.scan().values() if player in (c.id, c.follows) and c.in_play]
    found = {}
    for who in party:
        for command in list(every_command(state, who)):
            with suppress(TrackerError):
                happened = rehearse(state, command)
                if is_theirs(state, story, who, command, happened):
                    found[repr(happened)] = command
    return found


def referees_lines(rng, state):
    opened = len(state.disputes.scan())
    if state.scene.attack and rng.random() < 0.6:
        return [rng.choice(["allow", "allow", "hit"])]
    if not state.current and rng.random() < 0.4:
        present = " ".join(rng.sample(NAMES, 5))
        return [
            f"dispute d{opened + 1} {present} --target 3 --threshold 9 {rng.choice(KINDS)}",
            "platform guilty Ann --radical",
            "platform innocent Voss --conventional",
            "join Ann guilty",
            "join Voss innocent",
        ]
    a, b, c = rng.sample(NAMES, 3)
    line = rng.choice(REFEREEING.strip().replace("\n", "|").split("|"))
    side = rng.choice(["guilty", "innocent"])
    return [line.format(a=a, b=b, c=c, side=side, n=opened, earlier=rng.randint(0, opened))]


@pytest.mark.parametrize("seed", seeds(3))
def test_the_moves_on_offer_are_those_that_the_rules_accept(tmp_path, seed):
    rng = Random(seed)
    with closing(Sitting(tmp_path / "play.db")) as sitting:
        sitting.shell.runs(CAST)
        campaign = sitting.console.campaign
        campaign.roller = lambda sides: rng.randint(1, min(sides, 5))
        verbs = set()
        for _ in range(100):
            truth = sitting.view
            name = rng.choice(["Ann", "Bob"])
            offered = list(offers(campaign.view(audience=name)))
            # A rehearsal that the rules refuse raises.
            outcomes = {repr(rehearse(truth.state, one.command)): one.command for one in offered}
            rightful = accepted(truth, truth.find(name))
            assert [outcomes[key] for key in outcomes.keys() - rightful.keys()] == []
            assert [rightful[key] for key in rightful.keys() - outcomes.keys()] == []
            assert len(outcomes) == len(offered) == len({one.move.id for one in offered})

            moves = [one.move for one in offered if one.move.verb != "check"]
            verbs.update(move.verb for move in moves)
            if moves and rng.random() < 0.5:
                move = rng.choice([move for move in moves if move.urgent] or moves)
                assert campaign.move(name, move.id) == truth.last + 1
                continue
            for line in referees_lines(rng, truth.state):
                with suppress(TrackerError):
                    sitting.does(line, luck=rng.random())
        assert len(verbs) >= 8 and sitting.is_sound()
