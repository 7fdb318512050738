// Moving through the replay: keys, buttons, the slider, and the address of each entry.

const slider = byId("slider");
const sessionStarts = Object.values(reel.sessions).map((session) => session.first);
const disputeStarts = [...disputes.values()].map((track) => track.frames[0]).sort((a, b) => a - b);
let current = 0;
let playing = null;
let addressing = null;
let byPointer = false;

function show(at, stay = false) {
  current = clamp(at, 0, lastAt);
  const [number, session] = [reel.numbers[current], read("session", current)];
  showDispute(current);
  showCast(current);
  slider.value = current;
  dress(slider, { "aria-valuetext": `Entry ${number}`, "--done": current / Math.max(1, lastAt) });
  fill(
    byId("place"),
    html("b", `#${number}`),
    html("span", `${(current + 1).toLocaleString("en")} of ${(lastAt + 1).toLocaleString("en")}`),
  );
  fill(byId("spoken"), `${number}. ${read("what", current)}`);
  fill(byId("notice"));
  byId("sessions").value = reel.sessions[session]?.first ?? "";
  byId("disputes").value = inView[current]?.frames[0] ?? "";
  for (const id of ["first", "back"]) dress(byId(id), { "aria-disabled": String(current === 0) });
  for (const id of ["next", "last"])
    dress(byId(id), { "aria-disabled": String(current === lastAt) });
  showInFeed(current, stay);
}

function writeAddress() {
  if (addressing) history.replaceState(null, "", `#${reel.numbers[current]}`);
  clearTimeout(addressing);
  addressing = null;
}

// A step leaves no trail in the history. The address waits, as browsers ration changes to it.
function step(at, stay) {
  pause();
  show(at, stay);
  clearTimeout(addressing);
  addressing = setTimeout(writeAddress, 150);
}

// A jump can be taken back with the browser's Back.
function jump(at) {
  if (at === undefined) return;
  writeAddress();
  if (at !== current) history.pushState(null, "", `#${reel.numbers[at]}`);
  step(at);
}

// A fix's number leads to what it corrected, and any other stray one to the nearest entry before it.
function followAddress() {
  pause();
  clearTimeout(addressing);
  addressing = null;
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  const number = Number(location.hash.match(/^#(\d+)$/)?.[1]);
  if (!number) return show(0);
  const at = frameOf.get(number) ?? reel.numbers.findIndex((_, at) => read("fix", at) === number);
  if (at >= 0) return show(at);
  show(reel.numbers.findLastIndex((other) => other < number));
  fill(byId("notice"), `Entry #${number} is not on this page.`);
}

function setPlaying(timer) {
  clearTimeout(playing);
  playing = timer;
  const label = timer ? "Pause" : "Play";
  dress(byId("play"), { "aria-label": label, title: label });
}

const pause = () => setPlaying(null);

// Each entry stays for as long as it takes to read.
function playFrom(at) {
  step(at);
  const wait = clamp(read("what", current).length * 35, 1200, 8000);
  if (current < lastAt) setPlaying(setTimeout(() => playFrom(current + 1), wait));
}

const playOrPause = () => (playing ? pause() : playFrom(current < lastAt ? current + 1 : 0));
const jumpBack = (starts) => jump(starts[latest(starts, current - 1)]);
const jumpOn = (starts) => jump(starts[latest(starts, current) + 1]);

function explain() {
  pause();
  showWhy(current);
}

const KEYS = {
  ArrowLeft: (event) => step(current - (event.shiftKey ? 10 : 1)),
  ArrowRight: (event) => step(current + (event.shiftKey ? 10 : 1)),
  k: () => step(current - 1),
  j: () => step(current + 1),
  Home: () => jump(0),
  End: () => jump(lastAt),
  "[": () => jumpBack(disputeStarts),
  "]": () => jumpOn(disputeStarts),
  PageUp: () => jumpBack(sessionStarts),
  PageDown: () => jumpOn(sessionStarts),
  " ": playOrPause,
  w: explain,
  "?": () => byId("keys").showModal(),
};

function onKey(event) {
  // Many keyboards type a bracket with AltGr or Option.
  const bracket = "[]".includes(event.key) && event.altKey;
  const shortcut = !bracket && (event.ctrlKey || event.metaKey || event.altKey);
  const owner = event.target.closest(event.key === " " ? "button, select, #find" : "select, #find");
  if (shortcut || owner || document.querySelector("dialog[open]") || !KEYS[event.key]) return;
  event.preventDefault();
  KEYS[event.key](event);
}

function onClick(event) {
  const [link, item, dialog] = ["a", "#feed > li", "dialog"].map((kind) =>
    event.target.closest(kind),
  );
  if (link) {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    dialog?.close();
    jump(frameOf.get(Number(link.hash.slice(1))));
  } else if (item) {
    step(Number(item.dataset.at), true);
    if (event.target.closest(".why")) explain();
  } else if (event.target === dialog || event.target.closest(".close")) {
    dialog.close();
  }
}

function offer(select, choices) {
  select.hidden = !choices.some(([at]) => at > 0);
  for (const [at, label] of choices) select.append(html("option", { value: at }, label));
  select.addEventListener("change", () => {
    if (select.value) jump(Number(select.value));
    // After a choice by pointer, the arrows should step again and not choose anew.
    if (byPointer) select.blur();
  });
}

// Under the slider: a band for each dispute, and a tick where each session starts.
function drawTimeline() {
  const bands = [];
  for (let at = 0, start = 0; at <= lastAt; at++) {
    if (at < lastAt && read("dispute", at + 1) === read("dispute", at)) continue;
    if (read("dispute", at)) bands.push(`M${start - 0.4},7H${at + 0.4}v1H${start - 0.4}z`);
    start = at + 1;
  }
  fill(
    dress(byId("timeline"), { viewBox: `0 0 ${Math.max(1, lastAt)} 10` }),
    svg("path.bands", { d: bands.join("") }),
    svg("path.ticks", { d: sessionStarts.map((at) => `M${at},1.5v2.5`).join("") }),
  );
}

const CLICKS = {
  first: KEYS.Home,
  back: KEYS.k,
  play: playOrPause,
  next: KEYS.j,
  last: KEYS.End,
  help: KEYS["?"],
  chart: (event) => step(plotted.frameAt(event.clientX - chart.getBoundingClientRect().left)),
  more: () => {
    sheetsWanted += 4 * FIRST_SHEETS;
    showCast(current);
  },
};

for (const type of ["pointerdown", "keydown"]) {
  document.addEventListener(type, () => (byPointer = type === "pointerdown"), true);
}
for (const [id, action] of Object.entries(CLICKS)) byId(id).addEventListener("click", action);
document.addEventListener("keydown", onKey);
document.addEventListener("click", onClick);
slider.addEventListener("input", () => step(slider.valueAsNumber));
story.addEventListener("scroll", () => followScroll(current));
byId("find").addEventListener("input", () => showCast(current));
window.addEventListener("hashchange", followAddress);
let width = window.innerWidth;
window.addEventListener("resize", () => {
  showDispute(current);
  // A turned phone folds the text anew. Its address bar changes only the height.
  if (width !== window.innerWidth) showInFeed(current);
  width = window.innerWidth;
});

history.scrollRestoration = "manual";
byId("find").hidden = cast.size <= FIRST_SHEETS;
offer(
  byId("sessions"),
  Object.entries(reel.sessions).map(([number, { first }]) => [first, sessionName(number)]),
);
offer(
  byId("disputes"),
  disputeStarts.map((at) => [at, inView[at].at(at).name]),
);
drawTimeline();
followAddress();
