"""Every verb and type of event, played by twins whose villains differ in name and scores.

A new one fails here until TOUR has a line in which a villain takes part in it.
"""

import re

import pytest

from tests.corrections.views import RECORDINGS
from tests.secrets.twins import Twins
from tracker.domain.counters import IN_THE_RECORD
from tracker.domain.events import EVENTS, Weight, losses
from tracker.domain.events.entries import CorrectionEvent
from tracker.domain.events.register import RulingUnneeded
from tracker.domain.events.rolls import RefereeRolled
from tracker.domain.ids import CharacterId, annotations
from tracker.presentation.narration import sentence
from tracker.presentation.narration.names import Names

# Stranger and Shadow are typed by their true names. {5} is 5 in one twin and 7 in the other,
# as their scores differ by 2. {-1} is the number of the entry before.
TOUR = f"""
session start --date 2026-10-01 --number 0
session start --date 2026-10-02
dispute ball Stranger Shadow Pete Mara Crew Reeve --threshold 9 --target 6
platform dance Stranger --radical
platform leave Pete
join Shadow dance
order Stranger Pete
convince Stranger Crew {{5}}
retort Pete 18
allow
hit bbg
defend Pete
taunt Stranger Pete {{9}}
retort Pete 3
pass Pete
deceive Stranger leave {{5}}
insight Pete 18 --force whim
drop
round
exchange
defend Stranger
steal leave radical --force whim
interference Stranger
tension 1 --by Stranger rude
leave Shadow
set ball threshold 20
set ball intoxicants yes
target 4
rename ball gala
dispute debate Stranger Pete Crew --debate --threshold 3
platform aye Stranger
platform nay Pete
speaker Stranger
join Stranger
join Stranger aye
tension 3 --by Stranger
backlash 1
close
dispute row Stranger Pete Crew --argument --threshold 1
platform mine Stranger
platform yours Pete
argue Stranger {{5}}
dispute brawl Stranger Pete --threshold 1
tension 9
dispute case Stranger Pete Crew Shadow --trial Reeve --charge theft --juror Shadow --threshold 2
join Stranger guilty
join Pete innocent
clue guilty glove
fraud glove
tension 5
resume gala
convince Stranger Crew {{5}} --force haste
hit bbb
resolve Stranger {{5}} --force whim
choose Pete follow
choose Stranger refuse --after gala
auto
complete gala
bind oath Stranger Pete
damage Stranger
threaten Stranger Pete {{5}}
hit ggr
threaten Pete Stranger 3
hit gr
scorn Stranger 10
trouble Stranger {{16}}
focus Stranger
scorn Shadow 12
drop Shadow --force mercy
set Stranger sway {{5}}
set Stranger influence {{12}} --reason age
set Stranger perform {{11}}
ap Stranger 1
loyalty Stranger
court Stranger Mara {{4}}
court Mara Stranger 18
impress Stranger Mara {{4}}
check Stranger command {{4}} --for lock
roll Stranger 2d6 {{4}}
check Stranger {{11}} --against Shadow --for climb --ask
check Stranger {{11}} {{5}}
roll Stranger {{2}}d6 --ask
drop Stranger
set Stranger kind player
away Stranger --played-by Pete
away Stranger --back
impress players Mara --ask
impress Pete Mara 9
drop Ines
set Stranger kind personality
learn Stranger Norn
modifier Stranger bonus cloak
modifier Stranger clear cloak
modifier Stranger bonus --with Mara charm
modifier Stranger clear --with Mara charm
infamy Stranger {{1}}
{chr(10).join(f"counter Stranger coin{n} {{1}}" for n in range(IN_THE_RECORD + 1))}
set Stranger reminder plots
add Guards {{8}} --size 3 --known-as Watch
impress Stranger Watch 3
modifier Stranger bonus --with Watch bribes
modifier Watch penalty drunk
bind patrol Watch
promote Watch Sergeant
roll 2d6 7 --for weather
counter Stranger Pete fight 9
set Stranger fight {{9}}
dispute scuffle Stranger Pete --target 9
close
resume scuffle --force whim
fix {{-2}} --yes --strike
close
order Stranger Pete
check fight {{4}}
pass
pass
order --end
order Stranger Pete Stranger
rename Reeve Bailiff
rename Bailiff Reeve
scorn Stranger 1 --reason insult
note --on {{-1}} overheard
note --open debt
complete {{-1}} --reason paid
note --to Ines hush
reveal {{-1}} --to Mara
reveal {{-2}}
conceal {{-3}}
rule modifiers stack
ruling fair
challenge {{-1}} unfair
uphold {{-2}}
overturn {{-3}}
scorn Shadow 30
focus Shadow
scorn Shadow 30
trouble Shadow {{16}}
retire Sergeant
session end
"""
BY_A_RESCUE = losses.EntryLost, losses.CampaignRescued, losses.EntriesWithheld


def filled(line, twin):
    def number(found):
        n = int(found[1])
        return str(twin.sitting.entry + 1 + n if n < 0 else n + twin.edge)

    line = re.sub("Stranger|Shadow", lambda mask: f'"{twin.true[mask[0]]}"', line)
    return re.sub(r"{(-?\d+)}", number, line)


@pytest.fixture
def twins(sit, frozen_clock):
    twins = Twins(sit, 0)
    for line in TOUR.strip().splitlines():
        one, other = (twin.tries(filled(line, twin)) for twin in twins.pair)
        assert one.startswith("0\n"), (line, one)
        assert one.splitlines() == other.splitlines(), line
    return twins


def test_the_table_cannot_tell_the_twins_apart(twins):
    twins.assert_alike([*twins.views(), "log --all --format json", "recap"])


def test_the_tour_has_every_verb():
    typed = {line.split()[0] for line in TOUR.strip().splitlines()}
    assert {verb.verb for verb in RECORDINGS} - typed == set()


def test_the_tour_has_every_event_and_each_has_a_sentence(twins):
    truth, table, played = twins.pair[0].sitting.view, twins.table, set()
    for view in truth, table:
        events = [event for entry in view.corrected(1, view.last) for event in entry.events]
        assert all(sentence(event, Names(view)) for event in events)
    for entry in truth.corrected(1, truth.last):
        for event in entry.events:
            names_nobody = CharacterId not in annotations(type(event)).values() or isinstance(
                event, (RefereeRolled, RulingUnneeded)
            )
            if names_nobody or any(table.scores_hidden(n) for n in event.concerns() if n > 0):
                played.add(type(event))
    of_play = {
        kind
        for kind in EVENTS.values()
        if not issubclass(kind, (CorrectionEvent, *BY_A_RESCUE))
        if kind.weight is not Weight.INTERNAL
    }
    assert sorted(kind.tag for kind in of_play - played) == []
