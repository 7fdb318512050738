"""`restore --catch-up --tail`: the script of another copy's entries, and the answer about it."""

from collections.abc import Iterator
from pathlib import Path

from tracker import REFEREE, Campaign, copies
from tracker.cli.joining.shown import may_tell_entries
from tracker.cli.joining.tail import Carried, LeftOut, already_carried, try_tail
from tracker.cli.request import Request
from tracker.cli.script import origin_comment
from tracker.domain.errors import Refusal
from tracker.language.words import spelled
from tracker.presentation.narration.script import only_after
from tracker.presentation.page import Line, entries, one_line

_OUTCOMES_SHOWN = 10
_BY_HAND = "# These are not carried. To record one all the same, take the # from its command."


def write_tail(request: Request, other: Campaign, shared: int, path: Path) -> None:
    console = request.console
    theirs = other.view(audience=REFEREE)
    earlier = already_carried(other, request.campaign, shared)
    if len(earlier) == theirs.last - shared:
        hint = "Give this copy to the other referee, for `restore --catch-up --overwrite`."
        console.say([Line(f"That tail has already been run here. {hint}")])
        return
    # Release 3 marked a whole tail by its last seal, so which entries it carried is unknown.
    own = theirs.recorded(shared + 1, theirs.last)
    if any(request.campaign.ran(entry.head.seal[:32]) for entry in own):
        hint = "Enter any later entries by hand, and send this copy back for --overwrite."
        raise Refusal("A tail that an earlier release wrote of that copy was run here.", hint)
    if path.exists():
        raise Refusal(f"{path} already exists.", "Pick another name.")
    ours = request.latest()
    carried, left_out = try_tail(console.locate(), theirs, shared, earlier)
    lines = [f"{only_after(ours.last)}, sealed {ours.seal(ours.last)[:16]}"]
    lines += _commands(carried)
    # They come last, so that taking one in changes no number that a line above it names.
    lines += _comments(left_out)
    with copies.output_file(console.locate(), path) as draft:
        draft.write_text("".join(f"{line}\n" for line in lines), encoding="utf-8")
    wrote = (
        f"Wrote {entries(len(carried))} to {path}, with dice and secrets."
        f" `run {spelled(str(path))}` records them here, at the present time."
    )
    if not carried:
        wrote = f"Nothing can be carried as it is. {path} has it all as comments, with secrets."
    console.say([Line(wrote)])
    if left_out:
        numbers = ", ".join(f"#{one.entry.number}" for one in left_out)
        console.say([Line(f"Not carried: {numbers}. The file says why.", tone="alert")])
        if may_tell_entries(request, other, shared):
            console.say(_outcomes(left_out, request.referee))


def _commands(carried: list[Carried]) -> Iterator[str]:
    for entry, lines, after in carried:
        if entry.is_correction or entry.refers_to:
            yield only_after(after)
        yield origin_comment(entry)
        yield from lines


def _comments(left_out: list[LeftOut]) -> Iterator[str]:
    if left_out:
        yield from ("", _BY_HAND)
    for one in left_out:
        yield ""
        yield one_line(f"# NOT CARRIED, #{one.entry.number}: {one.why}")
        yield one_line(f"#   There: {one.there}")
        yield one_line(f"#   Here: {one.here}")
        if one.in_our_terms:
            yield origin_comment(one.entry)
            yield from (f"# {line}" for line in one.lines)
        else:
            yield from (f"#   In the other's names and numbers: {line}" for line in one.lines)


def _outcomes(left_out: list[LeftOut], referee: bool) -> Iterator[Line]:
    """How each came out in both copies. Players are not shown why, or any secret outcome."""
    for one in [one for one in left_out if referee or one.public][:_OUTCOMES_SHOWN]:
        yield Line(f"There: {one.there}", f"#{one.entry.number}")
        yield Line(f"Here: {one.here}", " ")
        if referee:
            yield Line(one.why, " ", "quiet")
