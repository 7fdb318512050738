"""Each rule that a refusal or a consequence can cite: where it comes from, and what it says."""

from typing import Literal

from msgspec import Struct

BOOK, WIKI, OURS = "book", "wiki", "our reading"
BOOK_OURS, BOOK_WIKI, WIKI_OURS = f"{BOOK}; {OURS}", f"{BOOK}; {WIKI}", f"{WIKI}; {OURS}"
ALL_THREE = f"{BOOK_WIKI}; {OURS}"


class Rule(Struct, frozen=True):
    source: str
    text: str


Breakable = Literal[
    "kinds",
    "influence",
    "skills",
    "languages",
    "sway",
    "scorn",
    "waiver",
    "broken",
    "eliminated",
    "retired",
    "impress",
    "reactions",
    "attacks",
    "waiting",
    "defences",
    "insight",
    "guards",
    "outside",
    "presence",
    "platforms",
    "late",
    "turns",
    "rounds",
    "tension",
    "stances",
    "commitment",
    "referee",
]
"""The rules below that a refusal may cite, so that mypy catches one that has no text."""

RULES: dict[str, Rule] = {
    "check": Rule(ALL_THREE, "A check succeeds at or under its target; the margin is the gap."),
    "modifiers": Rule(WIKI, "A bonus is +2 and a penalty -2, and only the majority counts, once."),
    "effect": Rule(ALL_THREE, "Effect dice: 1-3 is doubt, 4-5 sway or scorn, 6 agony."),
    "tally": Rule(OURS, "Doubt and agony are only counted, on the target of the hit."),
    "kinds": Rule(BOOK, "A character is a player, a player's follower, a personality or a group."),
    "promotion": Rule(BOOK_OURS, "A group's member can step out as a personality with its scores."),
    "influence": Rule(BOOK_WIKI, "Influence is 7 to 16, and 16 is reached only from 15."),
    "skills": Rule(BOOK, "A skill is 5, plus control, plus what was bought."),
    "standing": Rule(
        BOOK, "A standing modifier counts on influence and skill checks until cleared."
    ),
    "languages": Rule(BOOK_OURS, "Control is the number of languages that a character can hold."),
    "sway": Rule(BOOK_OURS, "Sway never exceeds influence, and a group has none."),
    "scorn": Rule(BOOK, "Scorn takes sway; once none is left, the excess risks trouble."),
    "trouble": Rule(
        BOOK, "Each full 10 of excess scorn is a marker; the rest is a margin to make."
    ),
    "owed": Rule(OURS, "Owed rolls wait their turn, oldest first, and hold nothing up."),
    "waiver": Rule(OURS, "Only a ruling lets anyone off a roll that is owed."),
    "broken": Rule(BOOK_OURS, "At 3 markers nobody attacks, defends, argues, courts or impresses."),
    "eliminated": Rule(BOOK_OURS, "At 4 markers a character is out of play and owes nothing."),
    "retired": Rule(OURS, "A retired character keeps their history and takes no part."),
    "recovery": Rule(BOOK, "AP restores as much sway and loyalty all, but not while troubled."),
    "focus": Rule(BOOK_OURS, "Focus clears markers, and nothing else."),
    "court": Rule(BOOK, "Both partners check influence, and a failure costs 1 scorn."),
    "impress": Rule(BOOK_OURS, "There is one first impression on each audience."),
    "reactions": Rule(
        ALL_THREE, "A reaction counts against its giver; a bonus needs their memory."
    ),
    "attacks": Rule(BOOK_OURS, "Supporters convince observers, and taunt or threaten opponents."),
    "waiting": Rule(WIKI, "One successful attack at a time waits for defences, then hits."),
    "defences": Rule(ALL_THREE, "A defence must succeed and match the attack's margin."),
    "insight": Rule(
        BOOK_WIKI, "Insight is for whoever a perform attack is aimed at, and bares it."
    ),
    "guards": Rule(ALL_THREE, "A defence spends a guard. A turn restores it, or else a new round."),
    "outside": Rule(BOOK_OURS, "Outside a dispute an attack deals scorn; its target defends once."),
    "presence": Rule(
        BOOK, "Only those present take part; anyone may arrive, change sides or leave."
    ),
    "platforms": Rule(BOOK_OURS, "A dispute starts with two platforms that have supporters."),
    "late": Rule(BOOK_OURS, "A late platform counts once convinced for, and may then steal."),
    "target": Rule(BOOK_OURS, "The target is half the heads or the best wit, fixed at the start."),
    "order": Rule(BOOK_OURS, "The table deals reflex, and may do so again at any time."),
    "turns": Rule(WIKI_OURS, "Each in the order has one action a round, and may take it early."),
    "rounds": Rule(WIKI_OURS, "A round ends when all have acted, or sooner once anyone has."),
    "tension": Rule(BOOK_WIKI, "Hits, interference and exchanges add tension; too much breaks it."),
    "reckoning": Rule(BOOK_OURS, "A platform that reaches the target wins."),
    "stances": Rule(BOOK_OURS, "After a win all present follow, unless grit or resolve holds."),
    "commitment": Rule(BOOK_OURS, "Following binds until the course is done or damage is taken."),
    "referee": Rule(OURS, "The referee has the last word."),
}
