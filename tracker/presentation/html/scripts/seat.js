// The present, drawn apart from the story: a player's or the referee's seat.
/* global ask, byId, data, drawDispute, fill, followSessions, holdTaps, html, isNew, ledger */
/* global markSeen, memory, pushAddress, readings, remember, sheetCard, showAnswer, showCalls */
/* global showGlance, showMoves, showPad, showTab, source, storyRow, verdicts */
/* exported showPresent */

let present = data.present;
const seated = Boolean(byId("seat"));
const rows = (told) => html("ul.rows", ...told.map((one) => storyRow(one)));

function showSecrets(secrets) {
  byId("told").hidden = !secrets.length;
  const latest = secrets.slice(0, 3).map((one) => storyRow(one, isNew(one) ? "new" : ""));
  fill(byId("secrets"), latest);
}

// After a gap, `source.lastRead` is the last entry that the reader had before it.
let away = true;

function noteRead() {
  if (document.hidden) return;
  if (away && memory.read < present.last) source.lastRead = memory.read;
  away = false;
  remember({ read: present.last });
}

// Whatever changes this also moves the buttons, or changes what they do.
const aboveTheButtons = () =>
  ["calls", "moves", "other-moves"].map((id) => byId(id).textContent).join();

function showPresent(now) {
  const before = seated && aboveTheButtons();
  present = now;
  noteRead();
  fill(byId("reader"), now.reader);
  showCalls();
  showGlance(now.dispute);
  if (!seated) return;
  showMoves();
  if (aboveTheButtons() !== before) holdTaps(byId("seat"));
  showPad();
  showSecrets(now.secrets);
  const side = now.dispute?.seats[data.seat];
  fill(byId("own"), now.sheet ? sheetCard("div", "h2", now.sheet, { side }) : null);
  fill(byId("recent"), ...now.latest.map((one) => storyRow(one)));
  fill(byId("facts"), ledger(now.facts));
  byId("quarrel").hidden = !now.dispute;
  if (now.dispute) drawDispute(byId("quarrel"), now.dispute, readings(now.dispute));
  followSessions();
}

// The entries are picked again each time, since one may be concealed while it is being read.
function readMarked() {
  const marked = () => [...present.secrets, ...verdicts()];
  const unread = marked().filter(isNew);
  const wanted = ({ entry }) => unread.some((one) => one.entry === entry);
  showAnswer(() => ["New for you", rows(marked().filter(wanted))]);
  markSeen(unread);
  showPresent(present);
}

async function everySecret() {
  const secrets = await ask("secrets");
  markSeen(secrets.filter(isNew));
  showPresent(present);
  return ["Told in secret", rows(secrets)];
}

// With no entry in its address, a reload comes back to the seat.
function toSeat() {
  pushAddress("#");
  showTab("seat");
  byId("seat").scrollTop = 0;
  holdTaps(byId("seat"));
}

document.addEventListener("visibilitychange", () => (away = true));
if (seated) {
  byId("yours").addEventListener("click", toSeat);
  byId("tabs").firstElementChild.addEventListener("click", toSeat);
  byId("unread").addEventListener("click", readMarked);
  byId("all-secrets").addEventListener("click", () => showAnswer(everySecret));
}
