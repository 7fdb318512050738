// The buttons for the moves that the tracker offers, and the pad on which their dice are given.
/* global NO_ANSWER ask byId closeDialogs fill html listen notify openDialog post present */
/* exported showMoves */

// The move on the pad: what to `post` to which `path`, and whether it `stands` still.
let chosen = null;
let sending = false;
let made = 0; // the entry of the reader's last move, until its outcome has come

// One row for each character and verb, with a button for each target.
function moveRows(moves) {
  const byVerb = new Map();
  for (const move of moves) {
    const label = move.who ? `\u2068${move.who}\u2069: ${move.verb}` : move.verb;
    byVerb.set(label, [...(byVerb.get(label) ?? []), move]);
  }
  // A button holds no id, which changes each turn, so that it need not be drawn again.
  const button = (move, text) =>
    html(
      "button.move",
      { value: present.moves.indexOf(move), title: move.line },
      html("b", move.target || text),
      html("small", move.odds || move.dice),
    );
  return [...byVerb].map(([label, some]) =>
    some[0].target
      ? html("div.verb", html("h2.eyebrow", label), ...some.map((move) => button(move, label)))
      : button(some[0], label),
  );
}

function showMoves({ moves, latest }) {
  const others = moves.filter((move) => !move.prominent);
  fill(byId("moves"), moveRows(moves.filter((move) => move.prominent)));
  fill(byId("other-moves"), moveRows(others)).parentElement.hidden = !others.length;
  if (byId("pad").open && !sending && !chosen.stands()) {
    closeDialogs();
    notify(chosen.unanswered ? "" : "Play has moved on, so that is no longer open.");
  }
  const outcome = latest.find(({ entry }) => entry === made);
  if (!outcome) return;
  made = 0;
  // A crowd's buttons can push it off the screen.
  if (byId("recent").getBoundingClientRect().top > byId("seat").getBoundingClientRect().bottom) {
    notify(outcome.what);
  }
}

function openPad(choice, { title, hint, keys = [], typed, dice, modifiable, confirm }) {
  chosen = choice;
  byId("rolling").reset();
  fill(byId("pad-title"), title);
  fill(byId("pad-hint"), hint);
  fill(byId("pad-keys"), ...keys.map((key) => html(`button.die.${key}`, { type: "button" }, key)));
  byId("called").hidden = !modifiable;
  byId("own-dice").hidden = !typed;
  // Where there are keys, a phone's own keyboard would cover them.
  byId("dice").inputMode = keys.length ? "none" : "numeric";
  fill(byId("tool-dice"), dice ? "Roll for me" : confirm);
  openDialog("pad");
}

function chooseMove({ target }) {
  const move = present.moves[target.closest(".move")?.value];
  if (!move) return;
  const { id, line, odds, dice, effect, presses } = move;
  const stands = () => present.moves.some((offered) => offered.id === id);
  const hint = [dice, effect ? "1–3 is green, 4–5 blue and 6 red" : odds]
    .filter(Boolean)
    .join(": ");
  const choice = { path: "move", body: { id }, stands, presses };
  openPad(choice, { ...move, title: line, hint, confirm: "Do it" });
}

async function chooseUndo() {
  const { entries, told } = await ask("undoable");
  if (!entries.length) return notify("There is nothing to undo.");
  const choice = { path: "undo", body: { entries }, stands: () => true };
  openPad(choice, { title: "Take this back?", hint: told.join("\n"), confirm: "Undo" });
}

// A total replaces the one before. Effect dice are added one by one, and then begin again.
function pressKey({ target }) {
  if (!target.matches("button")) return;
  const pressed = byId("dice").value.split(" ").filter(Boolean);
  const kept = pressed.length < chosen.presses ? pressed : [];
  byId("dice").value = [...kept, target.textContent].join(" ");
}

// The tracker records a move once, however often it is sent.
async function send(dice) {
  if (sending) return;
  const ticked = [...byId("called").querySelectorAll(":checked")].map(({ id }) => [id, true]);
  const [choice, before] = [chosen, present];
  sending = true;
  notify("Sending…");
  try {
    const answer = await post(choice.path, { ...choice.body, ...Object.fromEntries(ticked), dice });
    const refusal = answer.ok ? "" : await answer.text();
    if (answer.ok) made = (await answer.json()).entry;
    if (answer.ok || answer.status === 409) closeDialogs();
    notify(refusal);
    // News should follow at once. If none does, the stream has died unnoticed.
    setTimeout(() => present === before && listen(), 2000);
  } catch {
    choice.unanswered = true;
    notify(`${NO_ANSWER} Send it again: it will count only once.`);
  }
  sending = false;
  showMoves(present);
}

if (byId("pad")) {
  byId("seat").addEventListener("click", chooseMove);
  byId("pad-keys").addEventListener("click", pressKey);
  byId("tool-dice").addEventListener("click", () => send());
  byId("undo")?.addEventListener("click", chooseUndo);
  byId("rolling").addEventListener("submit", (event) => {
    event.preventDefault();
    send(byId("dice").value);
  });
}
