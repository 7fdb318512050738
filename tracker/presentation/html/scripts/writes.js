// Sending a move, a challenge or an undo, and telling the reader what became of it.
//
// A link has one write at a time, in `memory.write`, so it outlives a reload. Its `state` is
// "unknown" until the tracker answers, and then "recorded" or "not recorded" until it is dismissed.
/* global PATIENCE, RETRY, byId, diceRow, ended, fill, holdTaps, html, listen, memory, post */
/* global present, remember */
/* exported dismissReceipt, isUnanswered, refreshReceipt, write */

let sending = false;
let asking = null;
// The outcome is not stored, since the referee may conceal or change the entry.
let receipt = null;

const isUnanswered = () => memory.write?.state === "unknown";

// `crypto.randomUUID` needs HTTPS, which a table's own network lacks.
const newTicket = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

// `label` says what is being sent, in the reader's words.
async function write(path, fields, label) {
  if (isUnanswered()) return;
  const sent = { path, body: { ...fields, ticket: newTicket() }, label, state: "unknown" };
  sending = true;
  setWrite(sent);
  const { answer, reason } = await exchange(path, sent.body);
  if (answer) settle(sent, answer);
  // An error may be a proxy's, or the answer to a second copy of the request. So always ask.
  else await askOutcome({ ...sent, reason });
  sending = false;
  showWrite();
}

// Gives the tracker's `answer`, or any `reason` for a refusal, or neither.
async function exchange(path, body) {
  try {
    const response = await post(path, body);
    if (response.ok) {
      const answer = await response.json();
      return Number.isInteger(answer.entry) ? { answer } : {};
    }
    const isText = response.headers.get("Content-Type").startsWith("text/plain");
    return isText ? { reason: await response.text() } : {};
  } catch {
    return {};
  }
}

async function askOutcome(sent) {
  const { answer } = await exchange(`${sent.path}/outcome`, sent.body);
  if (answer) settle(sent, answer);
  else askAfter(RETRY);
}

function askAfter(delay) {
  clearTimeout(asking);
  asking = setTimeout(() => isUnanswered() && refreshReceipt(), delay);
}

function settle(sent, answer) {
  if (memory.write?.body.ticket !== sent.body.ticket) return;
  const state = answer.entry ? "recorded" : "not recorded";
  const isNews = isUnanswered();
  setWrite({ repeat: answer.repeat, ...sent, state }, answer);
  if (!(isNews && answer.entry)) return;
  document.dispatchEvent(new CustomEvent("recorded", { detail: sent.path }));
  // News should follow at once. If none does, the stream has died unnoticed.
  setTimeout(() => present.last < answer.entry && listen(), RETRY);
}

// "Not recorded" is final. The other states follow the present.
function refreshReceipt() {
  showWrite();
  if (memory.write && memory.write.state !== "not recorded" && !sending) askOutcome(memory.write);
}

function setWrite(sent, answer = null) {
  receipt = answer;
  remember({ write: sent });
  showWrite();
}

function dismissReceipt() {
  if (!isUnanswered()) setWrite(null);
}

function wording({ state, label, reason, repeat }) {
  if (state === "not recorded") return ["Not recorded: ", `${label}. ${reason ?? ""}`];
  if (state === "unknown" && sending) return ["Sending: ", `${label}…`];
  if (state === "unknown") {
    const teller = ended ? "The story on your new page" : "This page";
    return ["No answer yet: ", `${label}. ${teller} will tell you whether it was recorded.`];
  }
  if (!receipt) return ["Recorded: ", `${label}.`];
  if (repeat) return [`Already recorded as #${receipt.entry}, which stands: `, receipt.what];
  return [`Recorded as #${receipt.entry}: `, receipt.what];
}

// An open dialog covers the page, so the receipt goes there.
function showWrite() {
  const bar = byId("receipt");
  const dialog = document.querySelector("dialog[open]");
  const before = dialog?.querySelector(".dialog-head") ?? byId("panels");
  if (bar.previousElementSibling !== before) before.after(bar);
  const [head, text] = memory.write ? wording(memory.write) : [];
  if (bar.dataset.state !== (memory.write?.state ?? "")) holdTaps(bar);
  bar.dataset.state = memory.write?.state ?? "";
  fill(byId("receipt-text"), head && html("b", head), text, head && " ", diceRow(receipt?.dice));
  byId("receipt-seen").hidden = !memory.write || isUnanswered();
  document.dispatchEvent(new Event("write"));
}

// Another tab has sent a write, or learnt its end, or dismissed it.
function followOtherTab({ oldValue, newValue }) {
  const [was, now] = [oldValue, newValue].map((text) => JSON.stringify(JSON.parse(text)?.write));
  if (was === now) return;
  receipt = null;
  showWrite();
  // Asking at once would withdraw a write that is still on its way.
  if (isUnanswered()) askAfter(PATIENCE);
  else refreshReceipt();
}

if (byId("receipt")) {
  byId("receipt-seen").addEventListener("click", () => {
    dismissReceipt();
    holdTaps(document.querySelector("dialog[open]") ?? byId("seat"));
  });
  window.addEventListener("storage", followOtherTab);
  for (const dialog of document.querySelectorAll("dialog")) {
    new MutationObserver(showWrite).observe(dialog, { attributeFilter: ["open"] });
  }
}
