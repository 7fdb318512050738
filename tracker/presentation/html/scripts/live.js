// A live page holds a few stretches, asks the server for others, and hears what is new.

const RETRY = 2000;
const RETRY_AT_MOST = 15000;
// The server says something at least this often, so a longer silence is a dead connection.
const SILENCE = 2.5 * data.heartbeat * 1000;
let stream = null;
let watchdog = null;
let retry = RETRY;
let extending = false;
let asked = 0;
let hearing = Promise.resolve();

async function ask(path, query = {}) {
  const answer = await fetch(`${path}?${new URLSearchParams(query)}`);
  if (!answer.ok) throw new Error(answer.statusText);
  return answer.json();
}

// Of several requests for another part of the story, only the latest counts.
async function load(query, followed = 0) {
  const mine = ++asked;
  const stretch = await ask("stretch", { ...query, character: followed });
  if (stretch && mine === asked) retell(new Story([stretch], followed));
}

const source = {
  live: true,
  first: 1,
  last: story.last,

  start() {
    showPresent(data.present);
    listen({ after: source.last });
  },

  async reach(entry) {
    if (!story.frameOf.has(entry)) await load({ around: clamp(entry, 1, source.last) });
  },

  // Add the stretch before or after those that are held.
  async extend(side) {
    const [held, edge] = [story, side === "before" ? story.first : story.last];
    if (extending || (side === "before" ? edge <= source.first : edge >= source.last)) return;
    extending = true;
    const query = { [side]: edge, character: held.followed };
    const stretch = await ask("stretch", query).finally(() => (extending = false));
    if (!stretch || story !== held || (side === "after" && held.last !== edge)) return;
    const stretches =
      side === "before" ? [stretch, ...held.stretches] : [...held.stretches, stretch];
    retell(new Story(stretches, held.followed));
  },

  follow: (who) => (who ? load({}, who) : load({ around: current?.entry ?? source.last })),
  why: (entry) => ask(`why/${entry}`),
  landmarks: () => ask("landmarks"),
  characters: (query) => ask("characters", { query, at: current?.entry ?? 0 }),
  matches: (query, before) => ask("matches", before ? { query, before } : { query }),
};

const atEdge = () => story.last >= source.last && current === story.frames.at(-1);

function reload() {
  const read = currentInSight() ? current : frameIn.get(itemBeingRead());
  return story.followed ? load({}, story.followed) : load({ around: read?.entry ?? source.last });
}

// News that is `whole` may have changed the past, so nothing that is held can be kept.
async function hear({ stretch, whole, present }) {
  const keepingUp = atEdge();
  const watching = keepingUp && currentInSight();
  const carriesOn = !whole && stretch.first === story.last + 1;
  source.last = stretch.last;
  showPresent(present);
  if (carriesOn) story.add(stretch);
  else if (whole && watching && !story.followed) {
    asked++;
    retell(new Story([stretch]));
  } else if (whole || keepingUp) await reload();
  show(keepingUp ? story.frames.at(-1) : current, !watching);
  drawTimeline();
  if (whole) await Promise.all([refreshWhy(), refreshSearch(), refreshContents()]);
}

function showConnection(trouble) {
  fill(byId("connection"), trouble && phrase(trouble));
  document.body.classList.toggle("cut-off", Boolean(trouble));
  showNow();
}

function showNow() {
  const state = byId("connection").textContent ? "offline" : atEdge() ? "live" : "behind";
  fill(dress(byId("now"), { "data-state": state }), phrase(state));
}

function hangUp() {
  stream?.close();
  clearTimeout(watchdog);
}

// Without `after`, the server begins with news that is whole.
function listen(query = {}) {
  hangUp();
  if (document.hidden) return;
  const alive = () => {
    clearTimeout(watchdog);
    watchdog = setTimeout(lose, SILENCE);
    retry = RETRY;
    showConnection(null);
  };
  watchdog = setTimeout(lose, SILENCE);
  stream = new EventSource(`news?${new URLSearchParams(query)}`);
  stream.addEventListener("heartbeat", alive);
  stream.addEventListener("error", lose);
  stream.addEventListener("revoked", withdraw);
  stream.addEventListener("message", (event) => {
    alive();
    hearing = hearing.then(() => hear(JSON.parse(event.data))).catch(lose);
  });
}

// An EventSource does not say why it failed, and a revoked link must not be tried for ever.
function lose() {
  hangUp();
  showConnection("disconnected");
  watchdog = setTimeout(listen, retry);
  retry = Math.min(retry * 1.25, RETRY_AT_MOST);
  fetch("./", { method: "HEAD" }).then(
    (answer) => answer.status === 403 && withdraw(),
    () => {},
  );
}

// The server answers the reload with a refusal, and nothing of the campaign stays on screen.
function withdraw() {
  hangUp();
  location.reload();
}

async function sendChallenge(event) {
  event.preventDefault();
  const button = byId("challenge").querySelector("button");
  button.disabled = true;
  try {
    const answer = await fetch("challenge", {
      method: "POST",
      headers: { "Content-Type": "application/json" },
      body: JSON.stringify({ on: explained, text: byId("objection").value }),
      // Under the page's own policy, some browsers would not say where the request comes from.
      referrerPolicy: "strict-origin",
    });
    fill(byId("answer"), await answer.text());
    if (answer.ok) clearChallenge();
  } catch {
    fill(byId("answer"), phrase("unsent"));
  }
  button.disabled = false;
}

function clearChallenge() {
  byId("challenge").reset();
  byId("challenging").open = false;
}

// A browser allows one server six connections, so a page that nobody sees gives its own up.
document.addEventListener("visibilitychange", () => listen());
window.addEventListener("online", () => listen());
window.addEventListener("offline", lose);
window.addEventListener("unhandledrejection", () => fill(byId("notice"), phrase("unanswered")));
document.addEventListener("shown", showNow);
byId("now").addEventListener("click", () => toEnd());
if (data.seat) {
  byId("challenge").addEventListener("submit", sendChallenge);
  byId("challenging").addEventListener("toggle", () => byId("objection").focus());
  document.addEventListener("explaining", () => {
    clearChallenge();
    fill(byId("answer"));
  });
}
