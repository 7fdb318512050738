// The story. A short one is drawn whole; of a long one, only the entries near the reader.

const DRAWN_WHOLE = 1000;
const REACH = 40;
const NEAR_THE_END = 400;
const scroller = byId("scroll");
const feed = byId("feed");
const drawn = new Map();
const frameIn = new WeakMap();

function diceRow(dice) {
  if (!dice) return null;
  const label = dice.map(([look, shown]) => (look === "face" ? shown : `${look} ${shown}`));
  return html(
    "span.dice",
    { role: "img", "aria-label": `Dice: ${label.join(", ")}` },
    dice.map(([look, shown]) => html(`span.die.${look}`, shown)),
  );
}

// On a phone the sheets are on another tab, so those that an entry shook come along with it.
function shaken(frame) {
  return frame.who.map((who) => {
    const track = story.sheets.get(who);
    const [was, sheet] = [track.before(frame), track.after(frame)];
    if (!sheet.full || !was.full) return null;
    if (was.sway === sheet.sway && was.trouble === sheet.trouble) return null;
    return html(
      "div.shaken",
      html("bdi", sheet.name),
      bubbles(sheet, was.sway),
      sheet.condition && html("span.tag.hot", sheet.condition),
      score(sheet.sway, was.sway, sheet.full),
    );
  });
}

function entryBody(frame) {
  const { entry, dice, marks = [], links = [] } = frame;
  const always = dice || marks.length || links.length;
  return html(
    `div.entry.${frame.tone ?? ""}`,
    html("a.number", { href: `#${entry}`, "aria-label": `Entry ${entry}` }, entry),
    html("p.what", frame.what),
    html(
      `div.extras.${always ? "" : "spare"}`,
      html("button.why", { type: "button", value: entry }, diceRow(dice), "Why?"),
      marks.map((mark) => linkTo(mark, "mark")),
      links.map((link) => linkTo(link, "see")),
    ),
    shaken(frame),
  );
}

const asides = (links = []) =>
  links.length > 0 && html("p.asides", ...links.map((link) => linkTo(link, "see")));

function entryItem(frame) {
  const session = frame.landmarks?.find(({ kind }) => kind === "session");
  const item = html(
    "li",
    session && html("h2.chapter", html("span", session.text), html("time", session.date)),
    entryBody(frame),
    asides(frame.asides),
    frame.entry === source.lastRead && html("p.unread.eyebrow", "You had read to here"),
  );
  frameIn.set(item, frame);
  return allowTab(item, false);
}

// Tab stops at the current entry alone, so that it leaves a long story as soon as a short one.
function allowTab(item, allowed) {
  for (const control of item.querySelectorAll("a, button")) control.tabIndex = allowed ? 0 : -1;
  return item;
}

const drawsWhole = () => story.frames.length <= DRAWN_WHOLE;

// Items that stay are left in place, and so keep the focus and any selection.
function drawAround(centre) {
  const reach = drawsWhole() ? DRAWN_WHOLE : REACH;
  const wanted = story.frames.slice(Math.max(0, centre - reach), centre + reach + 1);
  const kept = new Set(wanted);
  for (const [frame, item] of drawn) {
    if (kept.has(frame)) continue;
    item.remove();
    drawn.delete(frame);
  }
  let next = null;
  for (const frame of wanted.reverse()) {
    if (!drawn.has(frame)) drawn.set(frame, feed.insertBefore(entryItem(frame), next));
    next = drawn.get(frame);
  }
  for (const [frame, item] of drawn) {
    item.classList.toggle("ahead", frame.index > current.index);
    if (item.hasAttribute("aria-current") === (frame === current)) continue;
    allowTab(item, frame === current);
    if (frame === current) item.setAttribute("aria-current", "step");
    else item.removeAttribute("aria-current");
  }
}

function itemBeingRead() {
  const middle = scroller.scrollTop + scroller.clientHeight / 2;
  return [...feed.children].findLast((item) => item.offsetTop <= middle);
}

// Draw anew, and keep what is being read where it is.
function redrawInPlace() {
  const anchor = itemBeingRead();
  const read = anchor && story.frameOf.get(frameIn.get(anchor).entry);
  if (!read) return showInFeed();
  const offset = anchor.offsetTop - scroller.scrollTop;
  drawAround(read.index);
  const top = drawn.get(read).offsetTop - offset;
  // Setting it, even to what it is, would stop a flick on a phone.
  if (Math.abs(top - scroller.scrollTop) > 1) scroller.scrollTop = top;
}

function showInFeed() {
  drawAround(current?.index ?? 0);
  const item = drawn.get(current);
  if (!item) return;
  scroller.scrollTop =
    item.offsetTop - Math.max(0, (scroller.clientHeight - item.offsetHeight) * 0.6);
}

function currentInSight() {
  const item = drawn.get(current);
  if (!current || !scroller.clientHeight) return true;
  return Boolean(item) && item.offsetTop < scroller.scrollTop + scroller.clientHeight;
}

// Near either end of what is drawn, draw on. Near either end of what is held, ask for more.
function followScroll() {
  if (!scroller.clientHeight) return;
  const above = scroller.scrollTop;
  const below = scroller.scrollHeight - scroller.clientHeight - above;
  for (const [room, side, end] of [
    [above, "before", story.frames[0]],
    [below, "after", story.frames.at(-1)],
  ]) {
    if (room > NEAR_THE_END) continue;
    if (end && !drawn.has(end)) redrawInPlace();
    else source.extend(side);
  }
}
