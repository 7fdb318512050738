// The present, drawn apart from the story: the calls on every tab, and a player's or referee's seat.
/* global ask, block, byId, data, drawDispute, fill, html, ledger, readings, sheetCard */
/* global pushAddress, showAnswer, showGlance, showMoves, showTab, source, storyRow */
/* exported showPresent */

let present = data.present;
const seated = Boolean(byId("seat"));
const title = document.querySelector("h1").textContent;

// What this reader has seen. Where the browser refuses to store it, it lasts until a reload.
const MEMORY = `seat ${location.pathname.slice(-9)}`; // too little of the link to open it
const memory = { read: present.last, seen: present.verdicts?.map(({ entry }) => entry) ?? [] };
withStorage((storage) => Object.assign(memory, JSON.parse(storage.getItem(MEMORY))));

function withStorage(use) {
  try {
    use(localStorage);
  } catch {
    // It is blocked or full.
  }
}

function remember(changes) {
  Object.assign(memory, changes);
  withStorage((storage) => storage.setItem(MEMORY, JSON.stringify(memory)));
}

const isNew = ({ entry }) => data.seat && !memory.seen.includes(entry);
const markSeen = (told) => remember({ seen: [...memory.seen, ...told.map(({ entry }) => entry)] });
const rows = (told) => html("ul.rows", ...told.map((one) => storyRow(one)));

function showCalls() {
  const [secrets, verdicts] = [present.secrets?.filter(isNew), present.verdicts?.filter(isNew)];
  const marks = [
    secrets?.length > 0 && (secrets[1] ? `${secrets.length} secrets for you` : "A secret for you"),
    verdicts?.length > 0 && "A verdict",
  ].filter(Boolean);
  fill(byId("yours"), ...present.yours.map((call) => html("span", call))).hidden =
    !present.yours[0];
  fill(byId("unread"), `${marks.join(" · ")}: tap to read`).hidden = !marks.length;
  fill(byId("waiting"), present.waiting.join(" "));
  const count = marks.length + present.yours.length;
  const secretive = data.referee ? "Holds secrets: " : "";
  document.title = `${count ? `(${count}) ` : ""}${secretive}${title} · ${present.reader}`;
}

function showSecrets(secrets) {
  byId("told").hidden = !secrets.length;
  const latest = secrets.slice(0, 3).map((one) => storyRow(one, isNew(one) ? "new" : ""));
  fill(byId("secrets"), latest);
}

// After a gap, `source.lastRead` is the last entry that the reader had before it.
let away = true;

function showPresent(now) {
  present = now;
  if (away && memory.read < now.last) source.lastRead = memory.read;
  away = document.hidden;
  remember({ read: now.last });
  fill(byId("reader"), now.reader);
  showCalls();
  showGlance(now.dispute);
  if (!seated) return;
  showMoves(now);
  showSecrets(now.secrets);
  const side = now.dispute?.seats[data.seat];
  fill(byId("own"), now.sheet ? sheetCard("div", "h2", now.sheet, { side }) : null);
  fill(byId("recent"), ...now.latest.map((one) => storyRow(one)));
  fill(byId("facts"), ledger(now.facts));
  byId("quarrel").hidden = !now.dispute;
  if (now.dispute) drawDispute(byId("quarrel"), now.dispute, readings(now.dispute));
}

// The entries are picked again each time, since one may be concealed while it is being read.
function readMarked() {
  const marked = () => [...present.secrets, ...present.verdicts];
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

async function whatWasMissed() {
  const after = source.lastRead ?? present.last;
  const [{ frames, last }, recap] = await Promise.all([ask("stretch", { after }), ask("recap")]);
  const more = last < present.last && html("a.main-button", { href: `#${last}` }, "Read on");
  const since = frames.length ? "Since you last looked" : "Nothing since you last looked";
  return ["What did I miss?", html("h3.eyebrow", since), rows(frames), more, ...recap.map(block)];
}

// With no entry in its address, a reload comes back to the seat.
function toSeat() {
  pushAddress("#");
  showTab("seat");
  byId("seat").scrollTop = 0;
}

document.addEventListener("visibilitychange", () => (away = true));
if (seated) {
  byId("yours").addEventListener("click", toSeat);
  byId("tabs").firstElementChild.addEventListener("click", toSeat);
  byId("unread").addEventListener("click", readMarked);
  byId("all-secrets").addEventListener("click", () => showAnswer(everySecret));
  byId("missed").addEventListener("click", () => showAnswer(whatWasMissed));
}
