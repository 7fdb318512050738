"""The four attacks, the hit that lands one, and dropping an attack or an owed roll."""

from tracker.domain.dice import FACE_COLOURS, Dice, Effect
from tracker.domain.errors import BadInput, Refusal, quoted
from tracker.domain.events.characters import HurtTallied
from tracker.domain.events.disputes import StanceTaken
from tracker.domain.events.rolls import AttackAllowed, AttackLanded, AttackLapsed, AttackSucceeded
from tracker.domain.ids import NO_PLATFORM, NOBODY, CharacterId, PlatformId
from tracker.domain.records import Attack, AttackKind, Character, Dispute, Owed, Platform
from tracker.domain.rules.checks import Attempt, Checked, roll_check
from tracker.domain.rules.draft import Command, Draft, answered
from tracker.domain.rules.kinds import kind_of
from tracker.domain.rules.platforms import change_platform, platform_modifiers, shift_sway
from tracker.domain.rules.reckoning import leader, reckon, start
from tracker.domain.rules.scorn import deal_scorn
from tracker.domain.rules.turns import close_round, reset_guards, take_turn
from tracker.domain.state import State
from tracker.domain.values import Answered

ATTACK_SKILLS = {
    "convince": "negotiate",
    "taunt": "perform",
    "threaten": "command",
    "deceive": "perform",
}


def waiting_attack(state: State, answers: int = 0) -> Attack:
    attack = state.scene.attack
    if answers and not (attack and attack.entry == answers):
        raise Refusal(f"The attack that it answered, in entry {answers}, is not waiting.")
    if not attack:
        raise Refusal("No attack is waiting.", "Record convince, taunt, threaten or deceive first.")
    return attack


def effect_dice(state: State, attack: Attack) -> int:
    return 0 if attack.kind == "deceive" else state.cast[attack.actor].wit


def sway_rolled(state: State, attack: Attack, colours: str) -> int:
    """How many of these effect dice count: as sway against a platform, or else as scorn."""
    faces = state.scene.rule("sway-faces") if attack.aimed_at else "blue"
    return sum(colours.count(colour[0]) for colour in faces.split("+"))


class MakeAttack(Checked, tag="attack"):
    """Makes one of the four attacks. `platform` is the one convinced for, or deceived about."""

    kind: AttackKind
    actor: CharacterId
    target: CharacterId = NOBODY
    platform: PlatformId = NO_PLATFORM

    def check(self) -> None:
        lie = self.kind == "deceive"
        if bool(self.target) == lie or (lie and not self.platform):
            wanted = "a platform, and no target" if lie else "a target"
            raise BadInput(f"`{self.kind}` takes {wanted}.", f"See `{self.kind} --help`.")
        if self.platform and self.kind in ("taunt", "threaten"):
            raise BadInput(f"`{self.kind}` takes no platform.", "Leave it out.")

    def decide(self, draft: Draft) -> None:
        if self.actor == self.target:
            raise BadInput("Nobody attacks themselves.", "Name another target.")
        actor = draft.able(self.actor)
        target = draft.in_play(self.target) if self.target else None
        self._lapse_waiting_attack(draft)
        attempt = Attempt(self.kind, actor, ATTACK_SKILLS[self.kind], target)
        attack = Attack(draft.number, self.kind, self.actor, 0, self.target)
        current = draft.state.current
        if self.kind in ("convince", "deceive") or (current and self.actor in current.seats):
            dispute = draft.dispute()
            self._enter(draft, dispute, actor, attack)
            attempt.dispute = dispute.id
            attempt.platform = self.platform
            attempt.situation = platform_modifiers(draft.state, dispute, attack.made_for)
        check = roll_check(draft, self, attempt)
        if check.success:
            attack.margin = check.margin
            draft.emit(AttackSucceeded(attack))

    def _lapse_waiting_attack(self, draft: Draft) -> None:
        if waiting := draft.state.scene.attack:
            if not draft.excuses_waiting:
                draft.forbid_while_waiting(waiting)
            draft.emit(AttackLapsed.of(waiting))
            close_round(draft)

    def _enter(self, draft: Draft, dispute: Dispute, actor: Character, attack: Attack) -> None:
        draft.present(dispute, actor.id)
        attack.dispute = dispute.id
        attack.made_for = dispute.side(actor.id)
        if not attack.made_for:
            cause = f"{actor.name} is only observing."
            draft.forbid("attacks/supporters", cause, "Use `join NAME PLATFORM`")
        kind_of(dispute).allow_action(draft, dispute, actor)
        take_turn(draft, dispute, actor)
        start(draft, dispute)
        if self.kind == "convince":
            self._aim_at_observer(draft, dispute, attack)
        elif self.kind == "deceive":
            _aim_at(draft, draft.platform(dispute, self.platform), attack)
        else:
            self._aim_at_opponent(draft, dispute, attack)
        reset_guards(draft, dispute, actor.id, "attack")

    def _aim_at_observer(self, draft: Draft, dispute: Dispute, attack: Attack) -> None:
        target = draft.character(self.target)
        if target.id not in dispute.seats or dispute.side(target.id):
            draft.forbid("attacks", f"{target.name} is not an observer in {dispute.name}.")
        kind_of(dispute).allow_convince(draft, dispute, target)
        if not (self.platform or attack.made_for):
            raise Refusal("The sway has no platform to go to.", "Add --for PLATFORM.")
        attack.made_for = draft.platform(dispute, self.platform or attack.made_for).side
        attack.aimed_at = attack.made_for

    def _aim_at_opponent(self, draft: Draft, dispute: Dispute, attack: Attack) -> None:
        side = dispute.side(self.target)
        if side in (NO_PLATFORM, attack.made_for):
            name = draft.character(self.target).name
            draft.forbid("attacks", f"{name} is not an opponent in {dispute.name}.")
        if side and self.kind == "taunt":
            _aim_at(draft, dispute.platforms[side], attack)


def _aim_at(draft: Draft, platform: Platform, attack: Attack) -> None:
    if not platform.counts:
        draft.forbid("late", f"{platform.name} does not count yet.")
    attack.aimed_at = platform.side


class Hit(Command, tag="hit"):
    effect: Effect | None = None
    answers: Answered = 0

    def check(self) -> None:
        if effect := self.effect:
            shown = Effect.parse(",".join(map(str, effect.faces)) or effect.colours)
            if (shown.colours, shown.faces) != (effect.colours, effect.faces):
                cause = f"{quoted(effect.colours)} is not what those dice show."
                raise BadInput(cause, "Use `Effect.parse`.")

    def decide(self, draft: Draft) -> None:
        attack = waiting_attack(draft.state, self.answers)
        self._roll_effect(draft, attack)
        self.answers = attack.entry
        draft.emit(AttackLanded.of(attack, other=attack.target, effect=self.effect))
        colours = self.effect.colours if self.effect else ""
        if "g" in colours or "r" in colours:
            draft.emit(HurtTallied(attack.target, colours.count("g"), colours.count("r")))
        sway = sway_rolled(draft.state, attack, colours)
        if attack.aimed_at:
            _hit_platform(draft, attack, sway)
        elif sway:
            deal_scorn(draft, draft.character(attack.target), sway, attack.actor)
        if attack.dispute:
            _win_or_add_tension(draft, draft.dispute(attack.dispute), attack)

    def _roll_effect(self, draft: Draft, attack: Attack) -> None:
        count = effect_dice(draft.state, attack)
        if count and not self.effect:
            faces = draft.throw(Dice(count, len(FACE_COLOURS)), None).faces
            self.effect = Effect.showing(faces, by_tool=True)
        if self.effect and (given := len(self.effect.colours)) != count:
            name = draft.character(attack.actor).name
            cause = f"{name}'s {attack.kind} takes {count} effect dice, not {given}."
            raise BadInput(cause, f"Try `hit {'b' * count}`." if count else "Try `hit` alone.")


def _hit_platform(draft: Draft, attack: Attack, sway: int) -> None:
    dispute = draft.dispute(attack.dispute)
    platform = dispute.platforms[attack.aimed_at]
    if attack.kind == "deceive":
        questionable = not platform.questionable
        change_platform(draft, dispute, platform, "questionable", questionable, attack.kind)
    else:
        shift_sway(draft, dispute, platform, -sway if attack.kind == "taunt" else sway, attack.kind)


def _win_or_add_tension(draft: Draft, dispute: Dispute, attack: Attack) -> None:
    kind = kind_of(dispute)
    wins = leader(dispute) is not None
    if wins and kind.on_the_brink(dispute):
        draft.cite("first")
        wins = draft.rule("first") == "reckoning"
    if wins:
        reckon(draft, dispute)
    else:
        side = dispute.attacking_side if draft.edition >= 4 else dispute.side(attack.actor)
        kind.add_tension(draft, dispute, 1, "hit", side)


class Allow(Command, tag="allow"):
    """Closes the waiting attack to further defences, so that a player may roll their own hit."""

    answers: Answered = 0

    def decide(self, draft: Draft) -> None:
        attack = waiting_attack(draft.state, self.answers)
        if attack.allowed:
            raise Refusal("That attack is allowed already.", "Record `hit`.")
        self.answers = attack.entry
        draft.emit(AttackAllowed(attack.entry, attack.actor, attack.dispute))


class Drop(Command, tag="drop"):
    answers: Answered = 0

    def decide(self, draft: Draft) -> None:
        attack = waiting_attack(draft.state, self.answers)
        self.answers = attack.entry
        draft.emit(AttackLapsed.of(attack))


class Waive(Command, tag="waive"):
    """Waives the oldest roll of a character or, for a backlash, of a platform.

    An asked roll needs no ruling to withdraw. So asked rolls go first without `force`, and last
    with it.
    """

    who: CharacterId = NOBODY
    platform: PlatformId = NO_PLATFORM
    answers: Answered = 0

    def check(self) -> None:
        if bool(self.who) == bool(self.platform):
            raise BadInput("A roll is owed by one character or one platform.", "Name one.")

    def rolls(self, state: State) -> list[Owed]:
        owing = state.owing(debtor=self.who or state.scene.current)
        rolls = [owed for owed in owing if owed.platform == self.platform]
        return sorted(rolls, key=lambda owed: bool(owed.asked) == bool(self.force))

    def decide(self, draft: Draft) -> None:
        if self.platform:
            name = draft.platform(draft.dispute(), self.platform).name
        else:
            name = draft.character(self.who).name
        if not (owed := answered(self.rolls(draft.state), self.answers)):
            raise Refusal(f"{name} owes no roll.", "`status` lists what is owed.")
        if not owed.asked:
            draft.forbid("waiver", f"{name} owes a {owed.kind} roll.", "Make it")
        self.answers = owed.entry
        draft.lapse([owed])
        if owed.kind == "resolve":
            draft.emit(StanceTaken(owed.dispute, self.who, "chooses", "waiver"))
