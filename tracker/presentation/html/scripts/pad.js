// The pad on which a move or an undo is confirmed, and its dice are given.
/* global ask, byId, closeDialogs, dismissReceipt, fill, holdTaps, html, isUnanswered, notify */
/* global openDialog, present, write */
/* exported openMove, showPad */

const COLOURS = "1–3 is green, 4–5 blue and 6 red.";
const TOTAL = "Tap the total.";

// What the pad is open for: a `move` and the entry at which it was `opened`, or an `undo`.
let chosen = null;
let controlsTop = 0;

const titleOf = ({ owner, action, option }) =>
  `${owner ? `${owner}: ` : ""}${action} ${option}`.trim();
const asOffered = () => present.moves.find(({ id }) => id === chosen.move?.id);
const keyed = () => byId("dice").value.split(/[\s,]+/).filter(Boolean);

function openPad(choice) {
  chosen = choice;
  dismissReceipt();
  byId("rolling").reset();
  openDialog("pad");
  showPad();
}

const openMove = (move) => openPad({ move, opened: present.last });

async function openUndo() {
  const after = present.last;
  const { entries, told } = await ask("undoable");
  if (!entries.length) return notify("There is nothing to undo.");
  openPad({ undo: { entries, after }, told });
}

// Why the pad can record nothing just now, if that is so. It stays open, with the dice as keyed.
function obstacle() {
  if (chosen.undo) {
    const movedOn = present.last > chosen.undo.after;
    return movedOn ? "Something was recorded meanwhile. Close this, and look again." : "";
  }
  const made = present.rolled[chosen.move.roll];
  if (made > chosen.opened) {
    const what = present.latest.find(({ entry }) => entry === made)?.what ?? "";
    return `This roll has been made, as #${made}. ${what}`;
  }
  if (asOffered()) return "";
  return `Play has moved on, so this is not open to you now. ${present.latest[0]?.what ?? ""}`;
}

// A bonus and a penalty together cancel out.
function oddsOf({ odds }) {
  const [plain, withBonus, withPenalty] = odds ?? [];
  const bonus = byId("bonus").checked;
  if (bonus === byId("penalty").checked) return plain;
  return bonus ? withBonus : withPenalty;
}

function hintFor(move) {
  const odds = oddsOf(move);
  const roll = move.dice && `Roll ${move.dice}${odds ? `: ${odds}` : ""}.`;
  const how = move.effect ? COLOURS : move.keys?.length && TOTAL;
  return [roll, move.assumes, how].filter(Boolean).join(" ");
}

// It is drawn again at each change, from the move as it is offered now.
function showPad() {
  if (!byId("pad").open) return;
  chosen.move = asOffered() ?? chosen.move;
  const move = chosen.move ?? { owner: "", action: "Undo", option: "", does: chosen.told };
  const { keys = [] } = move;
  const stopped = isUnanswered() ? "" : obstacle();
  fill(byId("pad-title"), chosen.undo ? "Take this back?" : titleOf(move));
  fill(byId("pad-does"), move.does);
  fill(byId("pad-hint"), stopped ? null : hintFor(move));
  fill(byId("pad-obstacle"), stopped);
  fill(byId("pad-keys"), ...keys.map((key) => html(`button.die.${key}`, { type: "button" }, key)));
  fill(byId("tool-dice"), move.dice ? "Roll for me" : `${move.action} ${move.option}`.trim());
  byId("called").hidden = !move.modifiable;
  byId("own-dice").hidden = !move.keys;
  // Where there are keys, a phone's own keyboard would cover them.
  byId("dice").inputMode = keys.length ? "none" : "text";
  byId("pad-controls").disabled = Boolean(stopped) || isUnanswered();
  byId("record-dice").disabled = !keyed().length;
  // Once dice are keyed, a tap here would be a slip for Record.
  byId("tool-dice").disabled = Boolean(move.keys) && keyed().length > 0;
  holdIfMoved();
}

// A longer or shorter message above the controls may move them under a finger.
function holdIfMoved() {
  const scrolled = byId("pad").querySelector(".dialog-body").scrollTop;
  const top = Math.round(byId("pad-controls").getBoundingClientRect().top + scrolled);
  if (top !== controlsTop) holdTaps(byId("pad"));
  controlsTop = top;
}

// A total replaces the one before. Effect dice are added one by one, until there are enough.
function pressKey({ target }) {
  if (!target.matches("button")) return;
  const { effect, presses } = chosen.move;
  const dice = effect ? [...keyed(), target.textContent].slice(0, presses) : [target.textContent];
  setDice(dice);
}

function setDice(dice) {
  byId("dice").value = dice.join(" ");
  showPad();
}

// Without `dice`, the tool rolls.
function send(dice) {
  if (obstacle()) return;
  if (chosen.undo) return write("undo", chosen.undo, "The undo");
  const { move } = chosen;
  const called = (id) => move.modifiable && byId(id).checked;
  const fields = { id: move.id, dice, bonus: called("bonus"), penalty: called("penalty") };
  write("move", fields, titleOf(move) + (dice ? `, with ${dice}` : ""));
}

function sendOwnDice(event) {
  event.preventDefault();
  if (keyed().length) send(byId("dice").value.trim());
}

// On a keyboard, dice can be typed wherever the focus is. Enter never makes the tool roll unasked.
function onPadKey(event) {
  const { key, target } = event;
  const typing = Boolean(chosen.move?.keys);
  if (key === "Enter" && event.repeat) event.preventDefault();
  else if (key === "Enter" && !target.matches("button")) {
    if (typing) sendOwnDice(event);
    else if (!chosen.move?.dice) send();
  } else if (typing && /^(\w|Backspace)$/.test(key)) byId("dice").focus();
}

if (byId("pad")) {
  byId("pad").addEventListener("keydown", onPadKey);
  byId("pad-keys").addEventListener("click", pressKey);
  // A key that is clicked leaves the focus alone, so that Enter then records.
  byId("pad-keys").addEventListener("mousedown", (event) => event.preventDefault());
  byId("delete-die").addEventListener("click", () => setDice(keyed().slice(0, -1)));
  byId("tool-dice").addEventListener("click", () => send());
  byId("rolling").addEventListener("input", showPad);
  byId("rolling").addEventListener("submit", sendOwnDice);
  byId("undo")?.addEventListener("click", openUndo);
  document.addEventListener("write", showPad);
  document.addEventListener("recorded", () => byId("pad").open && closeDialogs());
}
