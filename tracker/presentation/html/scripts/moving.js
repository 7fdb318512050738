// Moving through the story: steps, jumps, playing, and the address of each entry.

const slider = byId("slider");
let playing = null;
let addressing = null;

// With `stay`, the story is not scrolled.
function show(frame, stay = false) {
  current = frame;
  showCast();
  showPlace();
  byId("nothing").hidden = Boolean(current) || (source.live && story.first > source.first);
  fill(byId("latest"), current && entryBody(current));
  // These measure the page, which is then laid out at once: so they come last.
  showPortrait();
  showDispute();
  if (stay) redrawInPlace();
  else showInFeed();
  document.dispatchEvent(new Event("shown"));
  if (!current || current.index < 10) source.extend("before");
  if (!current || current.index > story.frames.length - 10) source.extend("after");
}

// Take another story in place of this one, and stay at the same entry or near it.
function retell(another) {
  const place = current?.place ?? Infinity;
  story = another;
  show(story.frameOf.get(current?.entry) ?? story.nearest(place), true);
  drawTimeline();
}

function showPlace() {
  const [entry, index] = [current?.entry, current?.index ?? 0];
  Object.assign(slider, { min: source.first, max: source.last, value: current?.place });
  dress(slider, { "aria-valuetext": entry && `Entry ${entry}` });
  fill(byId("place"), entry && `#${entry}`);
  fill(byId("spoken"), current?.what);
  const atStart = index === 0 && story.first <= source.first;
  const atEnd = index >= story.frames.length - 1 && story.last >= source.last;
  for (const id of ["first", "back"]) dress(byId(id), { "aria-disabled": String(atStart) });
  for (const id of ["next", "last"]) dress(byId(id), { "aria-disabled": String(atEnd) });
}

// The first and last place of each run of frames that follow one another.
function runsOf(frames) {
  const runs = [];
  frames.forEach(({ moment, place }, index) => {
    if (frames[index - 1]?.moment === moment - 1) runs.at(-1).last = place;
    else runs.push({ first: place, last: place });
  });
  return runs;
}

// Under the slider: a band for each dispute or fight, and a tick where each session starts.
function drawTimeline() {
  const bands = [...story.disputes.values()]
    .flatMap(({ steps }) => runsOf(steps))
    .map(({ first, last }) => `M${first - 0.4},7H${last + 0.4}v1H${first - 0.4}z`);
  const ticks = story.frames
    .filter(({ landmarks }) => landmarks?.some(({ kind }) => kind === "session"))
    .map(({ place }) => `M${place},1.5v2.5`);
  const length = Math.max(1, source.last - source.first);
  fill(
    dress(byId("timeline"), { viewBox: `${source.first} 0 ${length} 10` }),
    svg("path.bands", { d: bands.join("") }),
    svg("path.ticks", { d: ticks.join("") }),
  );
}

const address = (entry, followed) => `#${entry || ""}${followed ? `-follow-${followed}` : ""}`;

function cancelAddress() {
  clearTimeout(addressing);
  addressing = null;
}

// A live page that is keeping up has no entry in its address, so that a reload keeps up too.
function writeAddress() {
  const hash = address(!(source.live && atEdge()) && current?.entry, story.followed);
  if (addressing && hash !== location.hash) history.replaceState(history.state, "", hash);
  cancelAddress();
}

// Whatever a dialog leads to takes the dialog's place in the history.
function pushAddress(hash) {
  writeAddress();
  const replaces = history.state?.dialog || hash === location.hash;
  history[replaces ? "replaceState" : "pushState"](null, "", hash);
  atDialog = false;
}

// A step leaves no trail in the history. The address waits, as browsers ration changes to it.
function step(frame, stay) {
  pause();
  notify();
  show(frame, stay);
  cancelAddress();
  addressing = setTimeout(writeAddress, 150);
}

const stepBy = (count) =>
  current && step(story.frames[clamp(current.index + count, 0, story.frames.length - 1)]);

async function hold(entry) {
  if (story.followed && !story.frameOf.has(entry)) await source.follow(0);
  await source.reach(entry);
}

// An entry that is no part of the story, such as a fix or an undone one, opens its why.
async function goTo(entry) {
  pause();
  closeDialogs();
  await hold(entry);
  if (story.frameOf.has(entry)) return step(story.frameOf.get(entry));
  const why = await source.why(entry);
  step(story.frameOf.get(why?.beside) ?? story.nearest(entry));
  cancelAddress(); // It goes on naming the entry that was asked for.
  if (why) showWhy(entry, why);
  else notify(`Entry #${entry} is not on this page.`);
}

// A jump can be taken back with the browser's Back.
async function jump(entry) {
  pushAddress(address(entry, story.frameOf.has(entry) && story.followed));
  const fromElsewhere = document.querySelector("dialog[open]") || onSeat();
  await goTo(entry);
  if (fromElsewhere && !byId("why").open) showTab("story");
}

async function toPlace(place) {
  if (place < story.first || place > story.last) await hold(place);
  step(story.nearest(place));
}

async function toEnd() {
  if (story.last < source.last) await hold(source.last);
  step(story.frames.at(-1));
}

async function toLandmark(kind, direction) {
  if (!current) return;
  const lead = ({ entry, place }) =>
    place - current.place || story.frameOf.get(entry)?.index - current.index;
  const beyond = (landmark) => landmark.kind === kind && direction * lead(landmark) > 0;
  const nearest = (all) => (direction > 0 ? all.find(beyond) : all.findLast(beyond));
  const held = story.followed ? [] : story.frames.flatMap((frame) => frame.landmarks ?? []);
  const found = nearest(held) ?? nearest(await source.landmarks());
  if (found) await jump(found.entry);
}

async function follow(who) {
  pause();
  closeDialogs();
  pushAddress(address(current?.entry, who));
  await source.follow(who);
  step(current);
  byId("stage").scrollTop = 0;
  showTab(who ? "stage" : "story");
}

// The event holds the address, since a step's own may have replaced it already.
async function followAddress(event) {
  cancelAddress();
  const named = (event?.newURL ?? location.href).match(/#(\d{0,12})(?:-follow-(\d{1,12}))?$/);
  const [entry, who] = [Number(named?.[1] ?? 0), Number(named?.[2] ?? 0)];
  if (who !== story.followed) await source.follow(who);
  if (entry) return goTo(entry);
  closeDialogs();
  return source.live ? toEnd() : show(story.frames[0]);
}

function setPlaying(timer) {
  clearTimeout(playing);
  playing = timer;
  const label = timer ? "Pause" : "Play";
  const icon = dress(byId("play"), { "aria-label": label, title: label }).querySelector("path");
  dress(icon, { d: timer ? "M8 6h2v12H8zM14 6h2v12h-2z" : "M8 5.5v13l11-6.5z" });
}

const pause = () => setPlaying(null);

// Each entry stays for as long as it takes to read.
function playOn() {
  step(story.frames[current.index + 1] ?? story.frames[0]);
  const wait = clamp(current.what.length * 35, 1200, 8000);
  if (current !== story.frames.at(-1)) setPlaying(setTimeout(playOn, wait));
}

const playOrPause = () => (playing ? pause() : current && playOn());

// A phone shows one panel at a time, and one that was hidden has not been measured.
function showTab(name) {
  document.body.dataset.tab = name;
  for (const tab of byId("tabs").children) {
    dress(tab, { "aria-pressed": String(tab.value === name) });
  }
  show(current);
  drawTimeline();
  byId(name === "story" ? "scroll" : name).focus({ preventScroll: true });
}

const onSeat = () => document.body.dataset.tab === "seat";
