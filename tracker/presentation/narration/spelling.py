"""A command as the line that would give it.

A reminder is left out, and so are dice that the tool rolled.
"""

import re
from collections.abc import Iterable

from tracker.domain.dice import Effect, Roll
from tracker.domain.events.disputes import ClueEntered, PlatformStated
from tracker.domain.fields import as_typed
from tracker.domain.ids import CharacterId, ids_in
from tracker.domain.names import DASHES
from tracker.domain.records import VERDICTS, Terms
from tracker.domain.rules import (
    argument,
    attacks,
    auto,
    characters,
    checks,
    commitments,
    debate,
    defences,
    disclosures,
    disputes,
    importing,
    platforms,
    reckoning,
    referee,
    register,
    scorn,
    trial,
    turns,
)
from tracker.domain.rules.draft import Command
from tracker.domain.rules.kinds import ORDINARY, kind_named
from tracker.presentation.narration.names import Names

_OPTION_LIKE = re.compile(rf"(?<!\w)[{DASHES}]+[^\W\d]|(?<!\S)[{DASHES}]{{2}}")
_SIGNS = {1: "bonus", -1: "penalty", 0: "clear"}


class Closing(str):
    """Text that ends a line as it stands, after every option."""


class Bare(str):
    """A word of the language itself, which is never quoted."""


Words = list[str | int]


def spell(command: Command, names: Names) -> str:
    given = [
        *words(command, names),
        *option("--reason", command.because),
        *option("--to", *map(names, command.to)),
        *option("--force", command.force),
    ]
    line = [_quoted(word) for word in given if not isinstance(word, Closing)]
    for text in given:
        if isinstance(text, Closing) and text:
            line += ["--", text] if _OPTION_LIKE.search(text) else [text]
    return " ".join(line)


def option(name: str, *values: str | int) -> Words:
    """The option once for each value that is filled in. For True it stands alone."""
    given = ([Bare(name)] if value is True else [Bare(name), value] for value in values if value)
    return [word for pair in given for word in pair]


def _quoted(word: str | int) -> str:
    if isinstance(word, int | Bare) or re.fullmatch(rf'[^{DASHES}\s"“”„‟]\S*', word):
        return str(word)
    return '"' + re.sub('["“”„‟]', r"\g<0>\g<0>", word) + '"'


def words(command: Command, names: Names) -> Words:
    """The verb and what follows it, without the options that any command may have."""
    for family in (_secret, _character, _roll, _dispute, _attack, _register):
        if found := family(command, names):
            return found
    raise NotImplementedError(type(command).__name__)


def _secret(command: Command, names: Names) -> Words:
    match command:
        case disclosures.AddUnseen():
            veil = option("--known-as", command.known_as) or option("--secret", True)
            return [*_add(command, names), *veil]
        case disclosures.Reveal():
            return ["reveal", command.on]
        case disclosures.Conceal():
            return ["conceal", command.on]
        case disclosures.RevealCharacter():
            return ["reveal", names(command.who), *option("--known-as", command.known_as)]
        case disclosures.ConcealCharacter():
            return ["conceal", names(command.who), *option("--known-as", command.known_as)]
        case disclosures.HideScores():
            whose = [names(command.who)] if command.who else []
            return ["conceal" if command.hidden else "reveal", *whose, *option("--scores", True)]
    return []


def _character(command: Command, names: Names) -> Words:
    match command:
        case characters.Add():
            return _add(command, names)
        case importing.UpdateCast():
            return ["import", Bare("…"), Bare("--update")]
        case characters.Promote():
            return ["promote", names(command.group), command.name]
        case characters.Rename():
            return ["rename", names(command.subject), command.name]
        case characters.Retire():
            return ["retire", names(command.who)]
        case characters.Learn():
            return ["learn", names(command.who), command.language]
        case characters.Modify():
            return ["modifier", names(command.who), _SIGNS[command.sign], command.reason]
        case characters.React():
            given = "modifier", names(command.who), _SIGNS[command.sign], command.reason
            return [*given, *option("--with", names(command.other))]
        case characters.Infamy():
            return ["infamy", names(command.who), command.change]
        case characters.Count(relative=False) if command.because or command.amount < 0:
            return ["set", names(command.who), command.counter, command.amount]
        case characters.Count():
            amount = Bare(f"{command.amount:+}") if command.relative else command.amount
            return ["counter", names(command.who), command.counter, amount]
        case referee.SetCharacter(field="reminder"):
            return ["set", names(command.who), "reminder", "…"]
        case referee.SetCharacter(field="follows", value=int(leader)):
            return ["set", names(command.who), "follows", names(leader)]
        case referee.SetCharacter():
            return ["set", names(command.who), command.field, as_typed(command.value)]
    return []


def _add(add: characters.Add, names: Names) -> Words:
    return [
        *("add", add.name, add.influence),
        *option("--as", add.kind),
        *option("--size", add.size),
        *option("--follows", *_named([add.follows], names)),
        *option("--speaks", *add.languages),
        *(word for skill, score in add.skills.items() for word in option(f"--{skill}", score)),
        *option("--resolve", add.resolve != characters.Add(add.name).resolve and add.resolve),
        *option("--no-grit", add.grit is False),
        *option("--impression", add.impression),
    ]


def _roll(command: Command, names: Names) -> Words:
    match command:
        case scorn.Scorn():
            return ["scorn", names(command.who), command.scorn]
        case scorn.Trouble():
            return ["trouble", names(command.who), *_check(command)]
        case scorn.Recover(ap=0):
            return ["loyalty", *map(names, command.who)]
        case scorn.Recover():
            return ["ap", *map(names, command.who), command.ap]
        case scorn.Focus():
            return ["focus", names(command.who)]
        case scorn.FocusTogether():
            return ["focus", *map(names, command.who)]
        case attacks.Waive():
            return ["drop", *_named([command.who], names), *_stated(command.platform, names)]
        case scorn.Court():
            return ["court", names(command.who), names(command.partner), *_check(command)]
        case scorn.Impress():
            return ["impress", names(command.who), names(command.audience), *_check(command)]
        case checks.Check():
            return [
                *("check", names(command.who), command.score, *_check(command)),
                *option("--against", *_named([command.against], names)),
                *option("--for", command.text),
                *option("--secret", command.secret),
            ]
        case checks.RollDice():
            return [
                *("roll", names(command.who), command.dice, *_dice(command.roll)),
                *option("--for", command.text),
                *option("--secret", command.secret),
            ]
        case reckoning.Resolve():
            return ["resolve", names(command.who), *_check(command)]
        case auto.Auto():
            return ["auto"]
    return []


def _check(check: checks.Checked) -> Words:
    modifiers = *option("--bonus", *check.bonus), *option("--penalty", *check.penalty)
    return [*_dice(check.roll), *modifiers]


def _dice(thrown: Roll | Effect | None) -> Words:
    if not thrown or thrown.by_tool:
        return []
    if thrown.faces:
        return [",".join(map(str, thrown.faces))]
    return [thrown.total if isinstance(thrown, Roll) else thrown.colours]


def _dispute(command: Command, names: Names) -> Words:
    match command:
        case disputes.Open():
            return _open(command, names)
        case disputes.Resume():
            return ["resume", names(command.dispute)]
        case disputes.Close():
            return ["close", *_named([command.dispute], names)]
        case disputes.Join():
            return ["join", names(command.who), *_stated(command.platform, names)]
        case disputes.JoinTogether():
            return ["join", *map(names, command.who), *_stated(command.platform, names)]
        case turns.GiveOrder():
            return ["order", *map(names, command.order)]
        case turns.Pass():
            return ["pass", names(command.who)]
        case commitments.Bind():
            intent = option("--intent", command.intent)
            return ["bind", command.course, *map(names, command.who), *intent]
        case disputes.Leave():
            return ["leave", names(command.who)]
        case turns.EndRound():
            return ["exchange" if command.exchange else "round"]
        case disputes.Interfere():
            return ["interference", names(command.who)]
        case disputes.CallTension():
            by = option("--by", *_named([command.who], names))
            return ["tension", command.points, *by, Closing(command.text)]
        case platforms.StatePlatform():
            return [
                *("platform", command.name, *map(names, command.supporters)),
                *(Bare(f"--{name}") for name in command.properties),
                *option("--intent", command.intent),
            ]
        case platforms.Steal():
            return ["steal", *_stated(command.platform, names), *command.properties]
        case reckoning.ResetTarget():
            return ["target", command.target] if command.target else ["target"]
        case commitments.Choose():
            return ["choose", names(command.who), "follow" if command.follow else "refuse"]
        case commitments.Damage():
            return ["damage", names(command.who)]
        case commitments.Complete():
            return ["complete", names(command.dispute)]
        case referee.SetDispute():
            return ["set", names(command.dispute), command.field, as_typed(command.value)]
        case referee.SetPlatform():
            subject = "/".join([names(command.dispute), *_stated(command.platform, names)])
            return ["set", subject, command.field, as_typed(command.value)]
    return []


def _open(opening: disputes.Open, names: Names) -> Words:
    kind, terms, threshold = kind_named(opening.kind), opening.terms or Terms(), opening.threshold
    flagged = kind is not ORDINARY and all(term.option != kind.name for term in kind.terms)
    given: Words = [
        *("dispute", opening.name, *map(names, opening.present)),
        *option("--intoxicants", opening.intoxicants),
        *option("--threshold", "" if threshold is None else str(threshold)),
        *option("--target", opening.target),
        *option(f"--{kind.name}", flagged),
    ]
    for term in kind.terms:
        value = terms.given(term.field)
        said = [value] if isinstance(value, str) else _named(ids_in(value, CharacterId), names)
        given += option(f"--{term.option}", *said)
    return given


def _attack(command: Command, names: Names) -> Words:
    match command:
        case attacks.MakeAttack(kind="deceive"):
            about = _stated(command.platform, names)
            return ["deceive", names(command.actor), *about, *_check(command)]
        case attacks.MakeAttack():
            return [
                *(command.kind, names(command.actor), names(command.target), *_check(command)),
                *option("--for", *_stated(command.platform, names)),
            ]
        case attacks.Hit():
            return ["hit", *_dice(command.effect)]
        case attacks.Drop():
            return ["drop"]
        case defences.Defend():
            return ["defend", names(command.who)]
        case defences.Defence():
            return [command.kind, names(command.who), *_check(command)]
        case argument.Argue():
            skill = command.skill != argument.Argue(command.who).skill and command.skill
            return ["argue", names(command.who), *_check(command), *option("--skill", skill)]
        case debate.NameSpeaker():
            return ["speaker", names(command.who)]
        case debate.Backlash():
            gainer = option("--for", *_stated(command.platform, names))
            return ["backlash", *_dice(command.roll), *gainer]
        case trial.EnterClue():
            return ["clue", *_stated(command.platform, names), command.name]
        case trial.ExposeFraud():
            return ["fraud", *_stated(command.clue, names)]
    return []


def _register(command: Command, names: Names) -> Words:
    match command:
        case register.StartNumberedSession():
            options = *option("--date", command.date), *option("--number", command.number)
            return ["session", "start", *options, Closing(command.title)]
        case register.StartSession():
            return ["session", "start", *option("--date", command.date), Closing(command.title)]
        case register.EndSession():
            return ["session", "end"]
        case register.SetRule():
            return ["rule", command.key, command.value]
        case register.Note():
            return ["note", *option("--secret", command.secret), Closing(command.text)]
        case register.Ruling():
            options = *option("--on", command.on), *option("--secret", command.secret)
            return ["ruling", *options, Closing(command.text)]
        case register.Challenge():
            return ["challenge", command.on, Closing(command.text)]
        case register.Uphold():
            return ["uphold", command.on, Closing(command.text)]
        case register.Overturn():
            return ["overturn", command.on, Closing(command.text)]
    return []


def _named(ids: Iterable[int], names: Names) -> list[str]:
    return [names(subject) for subject in ids if subject]


def _stated(stated: int, names: Names) -> list[str]:
    """The name of a platform or clue, if one is given. A command does not say in which dispute."""
    if stated <= 0:
        return [name for verdict, name in VERDICTS.items() if verdict == stated]
    if (current := names.view.state.current) and stated in current.platforms:
        return [current.platforms[stated].name]
    versions = reversed(names.view.versions(stated)) if stated <= names.view.last else ()
    events = (event for version in versions for event in version.events)
    given = (event.name for event in events if isinstance(event, PlatformStated | ClueEntered))
    return [next(given, f"#{stated}")]
