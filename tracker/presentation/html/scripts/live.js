// A live page holds a few stretches, asks the server for others, and hears what is new.

const RETRY = 2000;
const RETRY_AT_MOST = 15000;
const PATIENCE = 8000;
// The server says something at least this often, so a longer silence is a dead connection.
const SILENCE = 2.5 * data.heartbeat * 1000;
// A stream begins with a heartbeat. One that takes longer is held up by a proxy.
const FIRST_HEARTBEAT = 2000;
// A hidden page holds no stream, and asks this often whether it is the reader's turn.
const GLANCE = 3000;
const CUT_OFF = "Not connected, so this may be out of date. Trying again…";
const ENDED = "This link ended when the tracker stopped. Start it again, and open the new link.";
const NO_ANSWER = "The referee’s computer did not answer.";
let stream = null;
let polling = false;
let ended = false;
let upToDate = true;
let watchdog = null;
let retry = RETRY;
let extending = false;
let asked = 0;
let hearing = Promise.resolve();

function request(path, options) {
  const deadline = new AbortController();
  setTimeout(() => deadline.abort(), PATIENCE);
  const answer = fetch(path, { ...options, signal: deadline.signal });
  return answer.catch(() => Promise.reject(NO_ANSWER));
}

async function ask(path, query = {}) {
  const answer = await request(`${path}?${new URLSearchParams(query)}`);
  if (!answer.ok) throw NO_ANSWER;
  return answer.json().catch(() => Promise.reject(NO_ANSWER));
}

const post = (path, body) =>
  request(path, {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(body),
    // Under the page's own policy, some browsers would not say where the request comes from.
    referrerPolicy: "strict-origin",
  });

// Of several requests for another part of the story, only the latest counts.
async function load(queries, followed = 0) {
  const mine = ++asked;
  const stretches = await Promise.all(
    queries.map((q) => ask("stretch", { ...q, character: followed })),
  );
  if (mine !== asked) return;
  // Whoever was being followed may have been concealed.
  if (followed && !stretches[0].sheets[followed]) return load([{}]).then(toEnd);
  retell(new Story(stretches, followed));
}

const source = {
  live: true,
  first: 1,
  last: story.last,

  start() {
    showPresent(data.present);
    if (seated) refreshReceipt();
    listen(source.last);
  },

  async reach(entry) {
    if (!story.frameOf.has(entry)) await load([{ around: clamp(entry, 1, source.last) }]);
  },

  // Add the stretch before or after those that are held.
  async extend(side) {
    const [held, edge] = [story, side === "before" ? story.first : story.last];
    if (extending || (side === "before" ? edge <= source.first : edge >= source.last)) return;
    extending = true;
    const query = { [side]: edge, character: held.followed };
    const stretch = await ask("stretch", query).finally(() => (extending = false));
    if (story !== held || (side === "after" && held.last !== edge)) return;
    const stretches =
      side === "before" ? [stretch, ...held.stretches] : [...held.stretches, stretch];
    retell(new Story(stretches, held.followed));
  },

  follow: (who) => load([who ? {} : { around: current?.entry ?? source.last }], who),
  why: (entry) => ask(`why/${entry}`),
  sheet: (character, at) => ask("sheet", { character, at }),
  landmarks: () => ask("landmarks"),
  characters: (query) => ask("characters", { query, at: current?.entry ?? 0 }),
  matches: (query, before) => ask("matches", before ? { query, before } : { query }),
};

const seatAlone = () => onSeat() && !scroller.clientHeight;
const atEdge = () => story.last >= source.last && current === story.frames.at(-1);

// Fetch again all from the entry in sight to the current one, which may be far apart.
function reload() {
  if (story.followed) return load([{}], story.followed);
  const read = currentInSight() ? current : frameIn.get(itemBeingRead());
  const places = [read, current].map((frame) => Math.min(frame?.place ?? Infinity, source.last));
  const [first, last] = [Math.max(0, Math.min(...places) - 60), Math.max(...places) + 60];
  const count = Math.ceil((Math.min(last, source.last) - first) / data.stretch) || 1;
  return load(Array.from({ length: count }, (_, n) => ({ after: first + n * data.stretch })));
}

// News that is `whole` may have changed the past, so nothing that is held can be kept.
async function hear({ stretch, whole }) {
  const keepingUp = atEdge();
  const watching = keepingUp && currentInSight();
  const carriesOn = !whole && stretch.first === story.last + 1;
  source.last = stretch.last;
  if (carriesOn) story.add(stretch);
  else if (whole && watching && !story.followed) {
    asked++;
    retell(new Story([stretch]));
  } else if (whole || keepingUp) await reload();
  if (keepingUp) current = story.frames.at(-1);
  if (carriesOn && seatAlone()) {
    showPlace(); // The other tabs are drawn when they are shown.
  } else {
    show(current, !watching);
    drawTimeline();
  }
  if (whole && seated) refreshReceipt();
  // Only news that is whole can change an entry's why, or the older matches of a long search.
  if (whole) await Promise.all([refreshWhy(), refreshSearch()]);
  else if (searching?.wanted === MATCHES_AT_ONCE) refreshSearch();
  await Promise.all([refreshContents(), refreshAnswer()]);
}

function showConnection(lost) {
  const back = !lost && document.body.classList.contains("cut-off");
  fill(byId("connection"), lost && (ended ? ENDED : CUT_OFF));
  document.body.classList.toggle("cut-off", lost);
  if (back) notify();
  showNow();
}

// The seat is always the present. The story and the table are so only at their end.
function showNow() {
  const behind = !(atEdge() && !story.followed) && !seatAlone();
  const stale = byId("connection").textContent ? "offline" : !upToDate && "updating";
  const state = stale || (behind ? "behind" : "live");
  const label = { offline: "Offline", updating: "Updating", behind: "To now", live: "Live" }[state];
  fill(dress(byId("now"), { "data-state": state }), label);
}

async function toNow() {
  if (story.followed) await source.follow(0);
  await toEnd();
}

function hangUp() {
  stream?.close();
  clearTimeout(watchdog);
}

// Without `after`, the server begins with news that is whole.
function listen(after) {
  hangUp();
  upToDate = given(after) && !document.hidden;
  showNow();
  if (document.hidden) return glanceLater();
  const query = { history: data.history, once: polling, ...(given(after) && { after }) };
  const alive = () => {
    clearTimeout(watchdog);
    watchdog = setTimeout(lose, SILENCE);
    retry = RETRY;
    upToDate = true;
    ended = false;
    showConnection(false);
    if (polling) listen(after);
  };
  const poll = () => {
    polling = true;
    listen();
  };
  watchdog = polling ? setTimeout(lose, SILENCE) : setTimeout(poll, FIRST_HEARTBEAT);
  stream = new EventSource(`news?${new URLSearchParams(query)}`);
  stream.addEventListener("heartbeat", alive);
  stream.addEventListener("error", lose);
  stream.addEventListener("revoked", withdraw);
  stream.addEventListener("message", (event) => {
    const news = JSON.parse(event.data);
    [after, data.history] = [news.present.last, event.lastEventId];
    if (polling) alive();
    showPresent(news.present);
    hearing = hearing.then(() => hear(news)).catch(lose);
  });
}

function glanceLater() {
  clearTimeout(watchdog);
  watchdog = setTimeout(glance, GLANCE);
}

async function glance() {
  const now = await ask("present", { after: present.last }).catch(() => null);
  if (!document.hidden) return;
  if (now) showPresent(now);
  glanceLater();
}

// An EventSource does not say why it failed, and a revoked link must not be tried for ever.
function lose() {
  hangUp();
  away = true;
  showConnection(true);
  watchdog = setTimeout(() => listen(), retry);
  retry = Math.min(retry * 1.25, RETRY_AT_MOST);
  fetch("./", { method: "HEAD" }).then(
    (answer) => answer.status === 403 && withdraw(),
    () => {
      // The referee's page is on the tracker's own computer, so no network can be at fault.
      ended = data.referee;
      if (document.body.classList.contains("cut-off")) showConnection(true);
    },
  );
}

// The server answers the reload with a refusal, and nothing of the campaign stays on screen.
function withdraw() {
  hangUp();
  location.reload();
}

function explainNumber(button) {
  const at = placeOf(button);
  showAnswer(async () => titled(await ask("number", `${button.value}&at=${at}`)));
}

// A browser allows one server six connections, so a page that nobody sees gives its own up.
document.addEventListener("visibilitychange", () => listen());
window.addEventListener("online", () => listen());
window.addEventListener("offline", lose);
window.addEventListener("unhandledrejection", (event) => {
  if (event.reason !== NO_ANSWER) return;
  event.preventDefault();
  notify(NO_ANSWER);
});
document.addEventListener("shown", showNow);
byId("now").addEventListener("click", toNow);
