// Keys, buttons and the slider; and the start.

const KEYS = {
  ArrowLeft: (event) => stepBy(event.shiftKey ? -10 : -1),
  ArrowRight: (event) => stepBy(event.shiftKey ? 10 : 1),
  k: () => stepBy(-1),
  j: () => stepBy(1),
  Home: () => toPlace(story.followed ? story.first : source.first),
  End: toEnd,
  "[": () => toLandmark("dispute", -1),
  "]": () => toLandmark("dispute", 1),
  PageUp: () => toLandmark("session", -1),
  PageDown: () => toLandmark("session", 1),
  " ": playOrPause,
  w: () => current && explain(current.entry),
  "/": openSearch,
  c: openContents,
  "?": () => openDialog("keys"),
};

const BUTTONS = {
  first: KEYS.Home,
  back: KEYS.k,
  play: playOrPause,
  next: KEYS.j,
  last: toEnd,
  find: openSearch,
  "open-search": openSearch,
  "open-contents": openContents,
  "open-keys": KEYS["?"],
  unfollow: () => follow(0),
  glance: () => {
    showTab(byId("seat") ? "seat" : "stage");
    (byId("quarrel") ?? byId("dispute")).scrollIntoView({ block: "nearest" });
  },
  chart: (event) => toPlace(frameUnder(event).place),
  fortunes: (event) => step(frameUnder(event)),
};

let tabbing = false;

function onKey(event) {
  const { key, ctrlKey, metaKey, altKey, target } = event;
  tabbing ||= key === "Tab";
  if (document.querySelector("dialog[open]")) return;
  // The browser's own Find sees only what is drawn.
  const finds = key === "f" && (ctrlKey || metaKey) && (source.live || !drawsWhole());
  // Many keyboards type a bracket with AltGr or Option.
  const shortcut = (ctrlKey || metaKey || altKey) && !("[]".includes(key) && altKey);
  // Space presses a button that Tab has reached, but not one that a click left in focus.
  const presses = key === " " && tabbing && target.closest("button, summary");
  const action = finds ? openSearch : !shortcut && !presses && KEYS[key];
  if (!action) return;
  event.preventDefault();
  if (key === " ") target.closest("button")?.blur();
  action(event);
}

function onClick(event) {
  const within = (selector) => event.target.closest(selector);
  const [link, item, whole] = [within("a"), within("#feed > li"), within(".whole")];
  if (link) {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    const entry = Number(link.hash.slice(1));
    if (within("#seat") || (link.matches(".mark") && story.frameOf.has(entry))) explain(entry);
    else jump(entry);
  } else if (within(".follow")) follow(Number(within(".follow").value));
  else if (whole) showWholeSheet(whole);
  else if (within(".ask")) explainNumber(within(".ask"));
  else if (within("#tabs button")) showTab(within("button").value);
  else if (within(".close") || event.target.matches("dialog")) closeDialogs();
  else {
    if (item) step(frameIn.get(item), true);
    if (within(".why")) explain(Number(within(".why").value));
  }
}

// Dragging moves through what is held. Letting go fetches what is not.
function onSlide({ type }) {
  const place = slider.valueAsNumber;
  if (type === "change" || (story.first <= place && place <= story.last)) toPlace(place);
  else fill(byId("place"), `#${place}`);
}

let width = window.innerWidth;

// A turned phone folds the text anew. Its address bar changes only the height.
function onResize() {
  show(current, width === window.innerWidth);
  width = window.innerWidth;
}

for (const [id, action] of Object.entries(BUTTONS)) byId(id).addEventListener("click", action);
for (const type of ["input", "change"]) slider.addEventListener(type, onSlide);
document.addEventListener("pointerdown", () => (tabbing = false));
document.addEventListener("keydown", onKey);
document.addEventListener("click", onClick);
scroller.addEventListener("scroll", followScroll);
window.addEventListener("hashchange", followAddress);
window.addEventListener("popstate", onHistoryMove);
window.addEventListener("resize", onResize);

history.scrollRestoration = "manual";
byId("plain").remove();
current = story.frames.at(source.live ? -1 : 0);
showTab(location.hash.length > 1 ? "story" : document.body.dataset.tab);
document.activeElement.blur();
source.start();
followAddress();
