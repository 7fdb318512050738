// "What did I miss?": the recap of each missed evening until it is read, and any other on request.
/* global ask, block, byId, closeDialogs, fill, html, memory, present, remember, rows */
/* global showAnswer, source */
/* exported followSessions */

const MOST_ENTRIES = 12;
let evenings = [];
let sessionsListed = null;

const unreadEvenings = () =>
  evenings.filter(({ session, missed }) => missed && !memory.evenings.includes(session));

function showMissed() {
  const count = unreadEvenings().length;
  const evening = count > 1 ? `${count} evenings` : "1 evening";
  fill(byId("missed"), "What did I miss?", count > 0 && html("span.mark", evening));
}

async function listEvenings() {
  const sessions = String(present.sessions);
  evenings = await ask("evenings");
  sessionsListed = sessions;
  showMissed();
}

// Which evenings were missed changes when a session starts or ends. A failure waits for more news.
function followSessions() {
  if (sessionsListed !== String(present.sessions)) listEvenings().catch(() => {});
}

const recapOf = async ({ session }) => (await ask("recap", { session })).map(block);

async function missedEvenings(unread) {
  if (!unread.length) return [];
  const [corrections, ...recaps] = await Promise.all([
    ask("corrections", { session: unread[0].session }),
    ...unread.map(recapOf),
  ]);
  const sessions = unread.map(({ session }) => session).join(" ");
  return [
    ...unread.map(({ title }, index) => html("section", html("h3.evening", title), recaps[index])),
    corrections.length > 0 && html("h3.eyebrow", "Corrections that concern you"),
    corrections.length > 0 && rows(corrections),
    html("button.main-button.caught-up", { value: sessions }, "I have read this"),
  ];
}

// What was recorded tonight while the page was closed, hidden or cut off.
async function missedTonight() {
  const tonight = evenings.at(-1);
  if (source.lastRead === undefined || (tonight && !tonight.open)) return [];
  const after = Math.max(source.lastRead, tonight?.first ?? 0);
  const shown = Math.max(after, present.last - MOST_ENTRIES);
  const { frames } = await ask("stretch", { after: shown });
  if (!frames.length) return [];
  const earlier = shown > after && html("a.see", { href: `#${after}` }, "Read from where you were");
  return [html("h3.eyebrow", "Since you last looked"), earlier, rows(frames)];
}

function eveningButton({ session, title, open }) {
  const text = open ? `${title}, so far` : title;
  return html("li", html("button.link.recap", { value: session }, text));
}

async function whatWasMissed() {
  await listEvenings();
  const parts = await Promise.all([missedEvenings(unreadEvenings()), missedTonight()]);
  const news = parts.flat();
  return [
    "What did I miss?",
    ...(news.length ? news : [html("p.line", "Nothing is waiting to be read.")]),
    evenings.length > 0 && html("h3.eyebrow", "The recap of any evening"),
    html("ul", evenings.map(eveningButton).reverse()),
  ];
}

function onEveningButton({ target }) {
  if (target.matches(".recap")) {
    const evening = evenings.find(({ session }) => session === Number(target.value));
    showAnswer(async () => [evening.title, ...(await recapOf(evening))]);
  } else if (target.matches(".caught-up")) {
    remember({ evenings: [...memory.evenings, ...target.value.split(" ").map(Number)] });
    showMissed();
    closeDialogs();
  }
}

if (byId("seat")) {
  byId("missed").addEventListener("click", () => showAnswer(whatWasMissed));
  byId("info-body").addEventListener("click", onEveningButton);
}
